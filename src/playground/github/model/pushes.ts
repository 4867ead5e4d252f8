// What follows when branches move, whether by a push, a merge or the API. All of it runs in the repository's turn.
import { type Caller, requireWrite } from './access.js';
import { closeAsCompleted, issuesClosedBy } from './closing.js';
import { commitAt } from './commits.js';
import type { SimulatedPush } from './happenings.js';
import { catchUp, closePull, markMerged, openPulls, retarget } from './pulls.js';
import { unprocessable } from './refusal.js';
import { setDefaultBranch } from './repositories.js';
import { changed } from './topics.js';
import type { SimulatedPullRequest, SimulatedRepository } from './types.js';
import type { World } from './world.js';

/** Reads where git's branches are now, and acts on each difference. `firstPushed` may become the default branch. */
export async function absorbPushes(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  { firstPushed, before = repository.branches }: { firstPushed?: string; before?: Map<string, string> } = {},
): Promise<void> {
  const after = await repository.git.branches();
  const moved = [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name) !== after.get(name),
  );
  if (moved[0] === undefined) return;
  if (before.size === 0) await setDefaultBranch(repository, moved.find((name) => name === firstPushed) ?? moved[0]);
  const pushes = await Promise.all(moved.map((name) => describe(repository, name, before.get(name), after.get(name))));
  repository.branches = after;
  repository.pushedAt = world.now();

  for (const push of pushes) world.announce({ event: 'push', sender: caller.actor, repository, push });
  for (const pull of openPulls(repository)) {
    const head = pushes.find((push) => push.branch === pull.headRefName);
    const base = pushes.find((push) => push.branch === pull.baseRefName);
    if (head || base) await follow(world, caller, pull, head, base);
  }
  for (const { oid, message } of pushes.find((push) => push.branch === repository.defaultBranch)?.commits ?? []) {
    closeAsCompleted(world, caller, issuesClosedBy(world, repository, message), commitAt(repository, oid));
  }
}

async function describe(
  repository: SimulatedRepository,
  branch: string,
  before?: string,
  after?: string,
): Promise<SimulatedPush> {
  const { git } = repository;
  if (!after) return { branch, before, after, forced: false, commits: [] };
  const known = before ?? repository.branches.get(repository.defaultBranch);
  const commits = await git.log(known ? `${known}..${after}` : after);
  const forced = before !== undefined && !commits.some(({ parents }) => parents.includes(before));
  return { branch, before, after, forced, commits };
}

async function follow(
  world: World,
  caller: Caller,
  pull: SimulatedPullRequest,
  head?: SimulatedPush,
  base?: SimulatedPush,
): Promise<void> {
  const { actor } = caller;
  const { repository } = pull;
  const headTip = repository.branches.get(pull.headRefName);
  const baseTip = repository.branches.get(pull.baseRefName);
  if (!headTip) {
    closePull(world, actor, pull);
    world.record(pull, 'HeadRefDeletedEvent', actor, { headRefName: pull.headRefName });
    return;
  }
  if (!baseTip) {
    world.record(pull, 'BaseRefDeletedEvent', actor, { baseRefName: pull.baseRefName });
    closePull(world, actor, pull);
    return;
  }

  const contained = await repository.git.isAncestor(headTip, baseTip);
  const before = pull.headRefOid;
  if (head || !contained) await refresh(pull, baseTip, Boolean(head || base?.forced));
  if (head?.forced) {
    const commits = { beforeCommit: commitAt(repository, before), afterCommit: commitAt(repository, headTip) };
    world.record(pull, 'HeadRefForcePushedEvent', actor, commits);
  }
  if (head) changed(world, actor, pull, 'synchronize', { extra: { before, after: headTip } });
  if (!contained) return;
  // A base that took the commits in has merged them. A head that was reset to its base has merely nothing left.
  if (base) markMerged(world, caller, pull, baseTip);
  else closePull(world, actor, pull);
}

async function refresh(pull: SimulatedPullRequest, baseTip: string, rewritten: boolean): Promise<void> {
  if (rewritten) await catchUp(pull);
  else pull.summary = await pull.repository.git.summarize(baseTip, pull.headRefOid);
}

/** Without a commit, deletes the branch. */
export async function moveBranch(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  branch: string,
  oid: string | undefined,
): Promise<void> {
  await repository.git.setRef(`refs/heads/${branch}`, oid);
  await absorbPushes(world, caller, repository);
}

/** Hands the pull requests that sit on a merged one's branch to its base, so that they outlive the branch. */
export async function retargetAbove(world: World, { actor }: Caller, merged: SimulatedPullRequest): Promise<void> {
  const { repository, headRefName: oldBase, baseRefName: newBase } = merged;
  if (!repository.branches.has(newBase)) return;
  for (const pull of openPulls(repository).filter((each) => each.baseRefName === oldBase)) {
    world.record(pull, 'AutomaticBaseChangeSucceededEvent', actor, { oldBase, newBase });
    await retarget(world, actor, pull, newBase);
  }
}

export function deleteBranch(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  branch: string,
): Promise<void> {
  requireWrite(caller, repository, 'contents');
  return repository.git.exclusively(async () => {
    if (!repository.branches.has(branch)) unprocessable('Reference does not exist');
    if (branch === repository.defaultBranch) unprocessable('Cannot delete the default branch');
    const merged = repository.pulls.findLast((pull) => pull.headRefName === branch && pull.state === 'MERGED');
    if (merged && world.settings.retargetOnApiDeletion) await retargetAbove(world, caller, merged);
    await moveBranch(world, caller, repository, branch, undefined);
  });
}
