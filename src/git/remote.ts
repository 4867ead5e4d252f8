// Everything that reaches the network: fetches, and the one way to push.
import { BRANCH_PREFIX } from '../core/branches.js';
import { LostRace, NeedsPerson } from '../core/errors.js';
import type { RepoName } from '../core/refs.js';
import type { Push } from '../core/stack/layout.js';
import type { Bare } from './bare.js';
import { missingCommits } from './commits.js';
import { asLines, fieldsOf, type Git, type GitOptions, objectId } from './git.js';

export interface Remote {
  name: RepoName;
  cloneUrl: string;
  /** Asked at each network call, since a token can expire while an agent works. */
  token: () => Promise<string>;
}

export interface Tips {
  defaultTip: string;
  /** Every `armature/*` branch, by its full name. */
  branches: Map<string, string>;
}

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-auto-gc', '--no-recurse-submodules'];
const PLAIN_BRANCH = /^[\w-]+([./][\w-]+)*$/;
const NOT_SERVED = /not our ref|unadvertised object/;
const RACED = /stale info|cannot lock ref|failed to update ref|incorrect old value|added to a merge queue/;
const FORBIDDEN = /declined|refusing to allow|returned error: 403/;

export function fetchBranches({ git, exclusively }: Bare, remote: Remote, defaultBranch: string): Promise<Tips> {
  const [trunk, ours] = [`refs/heads/${defaultBranch}`, `refs/heads/${BRANCH_PREFIX}`];
  return exclusively(async () => {
    const refspecs = [`+${trunk}:${trunk}`, `+${ours}*:${ours}*`];
    await git.run([...FETCH, '--prune', '--', remote.cloneUrl, ...refspecs], await authorised(remote));
    const listing = await git.text(['for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', trunk, ours]);
    const branches = new Map(fieldsOf(listing, '\n').map((line) => [line.slice(41), line.slice(0, 40)]));
    const defaultTip = branches.get(defaultBranch);
    if (defaultTip === undefined) throw new Error(`${remote.name} has no branch ${defaultBranch}.`);
    branches.delete(defaultBranch);
    return { defaultTip, branches };
  });
}

/** Answers those that the remote no longer has. Any other failure is an error. */
export async function fetchIfServed(git: Git, remote: Remote, commits: readonly string[]): Promise<string[]> {
  const wanted = await missingCommits(git, [...new Set(commits)]);
  if (wanted.length === 0) return [];
  const options = { ...(await authorised(remote)), input: asLines(wanted), answers: [1, 128] };
  const { exitCode, stderr } = await git.run([...FETCH, '--stdin', '--', remote.cloneUrl], options);
  if (exitCode === 0) return [];
  if (!NOT_SERVED.test(stderr)) throw new Error(`git fetch failed: ${stderr.trim()}`);
  if (wanted.length === 1) return wanted;

  // One absent commit fails the whole request.
  const gone: string[] = [];
  for (const commit of wanted) gone.push(...(await fetchIfServed(git, remote, [commit])));
  return gone;
}

export async function push(git: Git, remote: Remote, pushes: readonly Push[]): Promise<void> {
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
  const { exitCode, stderr } = await git.run(args, { ...(await authorised(remote)), answers: [1, 128] });
  if (exitCode !== 0) throw refusal(remote, stderr);
}

function refusal({ name }: Remote, stderr: string): Error {
  const words = fieldsOf(stderr, '\n')
    .filter((line) => /^(remote:| ! |fatal:)/.test(line) && !line.includes('(atomic push fail'))
    .map((line) => line.replace(/^remote:/, '').trim())
    .filter((line) => line !== '')
    .join('\n');
  if (RACED.test(words)) return new LostRace(`A branch of ${name} changed before the push:\n${words}`);
  if (FORBIDDEN.test(words)) return new NeedsPerson(`${name} refused the push:\n${words}`);
  return new Error(`git push failed: ${stderr.trim()}`);
}

async function authorised(remote: Remote): Promise<GitOptions> {
  const credentials = Buffer.from(`x-access-token:${await remote.token()}`).toString('base64');
  return {
    config: {
      'http.extraHeader': `Authorization: Basic ${credentials}`,
      // Git would send the header on to wherever a redirect led.
      'http.followRedirects': 'false',
      'http.lowSpeedLimit': '1',
      'http.lowSpeedTime': '120',
    },
  };
}
