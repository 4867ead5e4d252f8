// Everything that reaches the network: fetches, and the one way to push.
import { BRANCH_PREFIX } from '../core/branches.js';
import { LostRace, NeedsPerson } from '../core/errors.js';
import type { RepoName } from '../core/refs.js';
import type { Push } from '../core/stack-layout.js';
import type { BareRepo, Tips } from './bare.js';
import { missingCommits } from './commits.js';
import { asLines, fieldsOf, type Git, type GitResult, objectId } from './git.js';

export interface Remote {
  name: RepoName;
  cloneUrl: string;
  /** Called for each network call, since a token can expire while an agent works. It replaces a `rejected` one. */
  token: (rejected?: string) => Promise<string>;
}

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-auto-gc', '--no-recurse-submodules'];
const PLAIN_BRANCH = /^[\w-]+([./][\w-]+)*$/;
const NOT_SERVED = /not our ref|unadvertised object/;
/** How git reports a 401 when it has no terminal to prompt on. */
const UNAUTHORISED = /could not read Username|Authentication failed/;
const RACED = /stale info|cannot lock ref|failed to update ref|incorrect old value/;
const IN_MERGE_QUEUE = /added to a merge queue/;
/** Push protection and other rules. Their messages quote paths, which could match the other patterns. */
const RULE_VIOLATED = /^error: GH013:/m;
const IN_THE_WAY = /exists; cannot create|directory file conflict/;
const FORBIDDEN = /declined|refusing to allow|returned error: 403/;

export function fetchBranches(
  { git, tips, exclusively }: BareRepo,
  remote: Remote,
  defaultBranch: string,
): Promise<Tips> {
  const [defaultRef, ours] = [`refs/heads/${defaultBranch}`, `refs/heads/${BRANCH_PREFIX}`];
  return exclusively(async () => {
    const refspecs = [`+${defaultRef}:${defaultRef}`, `+${ours}*:${ours}*`];
    const { exitCode, stderr } = await send(git, remote, [...FETCH, '--prune', '--', remote.cloneUrl, ...refspecs]);
    if (exitCode !== 0) throw new Error(`git fetch failed: ${stderr.trim()}`);
    const listing = await git.text(['for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', defaultRef, ours]);
    const branches = new Map(fieldsOf(listing, '\n').map((line) => [line.slice(41), line.slice(0, 40)]));
    const defaultTip = branches.get(defaultBranch);
    if (defaultTip === undefined) throw new Error(`${remote.name} has no branch ${defaultBranch}.`);
    branches.delete(defaultBranch);
    tips.set('last', { defaultTip, branches });
    return { defaultTip, branches };
  });
}

/** Returns the remote's branches that start with `prefix`, as they are now, with their tips. */
export async function listBranches(git: Git, remote: Remote, prefix: string): Promise<Map<string, string>> {
  const args = ['ls-remote', '--heads', '--', remote.cloneUrl, `refs/heads/${prefix}*`];
  const { exitCode, stdout, stderr } = await send(git, remote, args);
  if (exitCode !== 0) throw new Error(`git ls-remote failed: ${stderr.trim()}`);
  const lines = [...stdout.toString().matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)];
  return new Map(lines.map(([, tip = '', branch = '']) => [branch, tip]));
}

/** Returns the commits that the remote no longer has. Any other failure is an error. */
export async function fetchIfServed(git: Git, remote: Remote, commits: readonly string[]): Promise<string[]> {
  const wanted = await missingCommits(git, [...new Set(commits)]);
  if (wanted.length === 0) return [];
  const { exitCode, stderr } = await send(git, remote, [...FETCH, '--stdin', '--', remote.cloneUrl], asLines(wanted));
  if (exitCode === 0) return [];
  if (!NOT_SERVED.test(stderr)) throw new Error(`git fetch failed: ${stderr.trim()}`);
  if (wanted.length === 1) return wanted;

  // One absent commit fails the whole request.
  const gone: string[] = [];
  for (const commit of wanted) gone.push(...(await fetchIfServed(git, remote, [commit])));
  return gone;
}

export async function push({ git, tips }: BareRepo, remote: Remote, pushes: readonly Push[]): Promise<void> {
  if (pushes.length === 0) return;
  for (const { branch } of pushes) {
    if (!branch.startsWith(BRANCH_PREFIX) || !PLAIN_BRANCH.test(branch)) {
      throw new Error(`Armature pushes only to ${BRANCH_PREFIX}* branches, not to ${JSON.stringify(branch)}.`);
    }
  }
  // The lease alone allows the overwrite: a `+` on the refspec would defeat it.
  const leases = pushes.map(
    ({ branch, from }) => `--force-with-lease=refs/heads/${branch}:${from ? objectId(from) : ''}`,
  );
  const refspecs = pushes.map(({ branch, to }) => `${objectId(to)}:refs/heads/${branch}`);
  const args = ['push', '--atomic', ...leases, '--', remote.cloneUrl, ...refspecs];
  const last = tips.get('last');
  tips.clear();
  const { exitCode, stderr } = await send(git, remote, args);
  if (exitCode !== 0) throw refusal(remote, stderr);
  const moved = pushes.map(({ branch, to }) => [branch, to] as const);
  if (last) tips.set('last', { ...last, branches: new Map([...last.branches, ...moved]) });
}

function refusal({ name }: Remote, stderr: string): Error {
  const text = fieldsOf(stderr, '\n')
    .filter((line) => /^(remote:| ! |fatal:)/.test(line) && !line.includes('(atomic push fail'))
    .map((line) => line.replace(/^remote:/, '').trim())
    .filter((line) => line !== '')
    .join('\n');
  const refused = new NeedsPerson(`${name} refused the push:\n${text}`);
  if (RULE_VIOLATED.test(text) && !IN_MERGE_QUEUE.test(text)) return refused;
  if (IN_THE_WAY.test(text)) {
    return new NeedsPerson(`A branch of ${name} is in the way of \`${BRANCH_PREFIX}*\`. Rename or delete it:\n${text}`);
  }
  if (RACED.test(text) || IN_MERGE_QUEUE.test(text))
    return new LostRace(`A branch of ${name} changed before the push:\n${text}`);
  if (FORBIDDEN.test(text)) return refused;
  return new Error(`git push failed: ${stderr.trim()}`);
}

/** A token can be revoked before it expires, so one that is refused is replaced, once. */
async function send(git: Git, remote: Remote, args: string[], input?: string): Promise<GitResult> {
  const run = (token: string): Promise<GitResult> =>
    git.run(args, { config: httpConfig(token), input, okExits: [1, 128] });
  const token = await remote.token();
  const result = await run(token);
  return result.exitCode !== 0 && UNAUTHORISED.test(result.stderr) ? run(await remote.token(token)) : result;
}

function httpConfig(token: string): Record<string, string> {
  const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
  return {
    'http.extraHeader': `Authorization: Basic ${credentials}`,
    // Git would send the header on to wherever a redirect led.
    'http.followRedirects': 'false',
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': '120',
  };
}
