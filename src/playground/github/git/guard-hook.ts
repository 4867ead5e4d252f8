// GitHub's reasons for turning down a pushed branch, as git's `update` hook.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Caller, canWrite } from '../model/access.js';
import { NO_COMMIT } from '../model/commits.js';
import { openPulls } from '../model/pulls.js';
import { requiresSignatures, UNSIGNED } from '../model/rules.js';
import type { SimulatedRepository } from '../model/types.js';
import type { World } from '../model/world.js';
import { runGit } from './run-git.js';
import { VERIFIED_LIST } from './signatures.js';

const REFUSED = /^refused (\S+) (.*)\n/gm;

// Signatures are asked of every commit that a branch gains, and on a new branch of those that no other has.
// A workflow file may be pushed without the permission if some branch already has it, byte for byte.
const HOOK = `#!/bin/sh
ref=$1 old=$2 new=$3
refuse() { echo "refused $ref $1" >&2; exit 1; }

case " $QUEUED_REFS " in *" $ref "*) refuse 'protected branch hook declined' ;; esac
case $new in *[!0]*) ;; *) exit 0 ;; esac

case " $SIGNED_REFS " in *" $ref "*)
  case $old in *[!0]*) known=$old ;; *) known=--branches ;; esac
  touch "$GIT_DIR/${VERIFIED_LIST}"
  unsigned=$(git rev-list "$new" --not "$known" | grep -vxFf "$GIT_DIR/${VERIFIED_LIST}") && {
    printf 'error: GH013: Repository rule violations found for %s.\\n\\n- ${UNSIGNED}\\n' "$ref"
    set -- $unsigned
    [ $# = 1 ] && echo '  Found 1 violation:' || echo "  Found $# violations:"
    printf '  %s\\n' '' "$@" ''
    refuse 'push declined due to repository rule violations'
  } ;;
esac

[ -z "$MAY_CHANGE_WORKFLOWS" ] || exit 0

refuse_workflow() {
  refuse "refusing to allow a GitHub App to create or update workflow \\\`$1\\\` without \\\`workflows\\\` permission"
}
if [ -n "$CURRENT_WORKFLOWS" ]; then
  stale=$(git diff --name-only "$CURRENT_WORKFLOWS" "$new" -- .github/workflows | head -n 1)
  [ -z "$stale" ] || refuse_workflow "$stale"
fi
git log --format= --name-only -c "$new" --not --branches -- .github/workflows | while IFS= read -r path; do
  [ -n "$path" ] || continue
  blob=$(git rev-parse -q --verify "$new:$path") &&
    git for-each-ref --format='%(objectname)' refs/heads |
    while read -r tip; do git rev-parse -q --verify "$tip:$path"; done | grep -q "$blob" ||
    refuse_workflow "$path"
done
`;

function hooksPath(directory: string): string {
  return join(directory, 'hooks');
}

export async function installHook(directory: string): Promise<void> {
  await mkdir(hooksPath(directory), { recursive: true });
  await writeFile(join(hooksPath(directory), 'update'), HOOK, { mode: 0o755 });
}

/** What git needs to run the hook on a caller's changes to some branches. */
export function guarded(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  branches: string[],
): { options: string[]; env: Record<string, string> } {
  const refs = (names: string[]): string => names.map((name) => `refs/heads/${name}`).join(' ');
  const queued = openPulls(repository).filter((pull) => pull.isInMergeQueue);
  const env = {
    MAY_CHANGE_WORKFLOWS: canWrite(caller, repository, 'workflows', 'write') ? 'yes' : '',
    CURRENT_WORKFLOWS: (world.settings.refuseStaleWorkflows && repository.branches.get(repository.defaultBranch)) || '',
    QUEUED_REFS: refs(queued.map((pull) => pull.headRefName)),
    SIGNED_REFS: refs(branches.filter((branch) => requiresSignatures(repository, branch))),
  };
  return { options: ['-c', `core.hooksPath=${hooksPath(world.directory)}`], env };
}

/** Asks the hook about a change that comes by the API. `rule` is the rule that it breaks, if that is the reason. */
export async function refusalOfUpdate(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  branch: string,
  oid: string,
): Promise<{ reason: string; rule: string | undefined } | undefined> {
  const { options, env } = guarded(world, caller, repository, [branch]);
  const update = [`refs/heads/${branch}`, repository.branches.get(branch) ?? NO_COMMIT, oid];
  const args = [...options, 'hook', 'run', 'update', '--', ...update];
  const { ok, errors } = await runGit(repository.git.directory, args, { env, tolerate: [1] });
  const [[, , reason = errors] = []] = errors.matchAll(REFUSED);
  return ok ? undefined : { reason, rule: /^- (.*)/m.exec(errors)?.[1] };
}

/** The branches that a push names, in its order. */
export function pushedBranches(request: Buffer): string[] {
  const end = request.indexOf('0000PACK');
  const commands = unpack(request.toString('latin1', 0, end < 0 ? undefined : end));
  return commands.flatMap((line) => / refs\/heads\/([^\0\s]+)/.exec(Buffer.from(line, 'latin1').toString())?.[1] ?? []);
}

function unpack(stream: string): string[] {
  const packets: string[] = [];
  for (let at = 0; at < stream.length; ) {
    const length = Math.max(4, Number.parseInt(stream.slice(at, at + 4), 16));
    packets.push(stream.slice(at + 4, at + length));
    at += length;
  }
  return packets;
}

function pack(packet: string): string {
  return packet ? (packet.length + 4).toString(16).padStart(4, '0') + packet : '0000';
}

/**
 * Git reports only "hook declined" for a ref, where GitHub gives the reason. This moves each reason from the hook's
 * output (side band 2) into the report (side band 1).
 */
export function withReasons(result: Buffer): Buffer {
  const text = result.toString('latin1');
  if (!text.includes('hook declined')) return result;
  const band = (mark: string): string =>
    unpack(text)
      .flatMap((packet) => (packet.startsWith(mark) ? [packet.slice(1)] : []))
      .join('');
  const reasons = new Map([...band('\x02').matchAll(REFUSED)].map(([, ref, reason]) => [ref, reason]));
  if (reasons.size === 0) return result;
  const report = unpack(band('\x01')).map((line) =>
    line.replace(/^ng (\S+) hook declined/, (whole, ref) =>
      reasons.has(ref) ? `ng ${ref} ${reasons.get(ref)}` : whole,
    ),
  );
  const remarks =
    band('\x02')
      .replace(REFUSED, '')
      .replace(/^error: hook declined.*\n/gm, '')
      .match(/.*\n/g) ?? [];
  return Buffer.from(
    [...remarks.map((line) => `\x02${line}`), ...report.map((line) => `\x01${pack(line)}`), ''].map(pack).join(''),
    'latin1',
  );
}
