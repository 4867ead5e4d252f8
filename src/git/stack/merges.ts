// Follows the work of a merged pull request to wherever it is now.
import type { PullRequest } from '../../core/facts.js';
import type { Ref } from '../../core/refs.js';
import type { Commit } from '../commits.js';
import { likenessOf } from './history.js';
import { pullRequestsOf, type Scene } from './scene.js';

export type Fate =
  /** Whatever contains `commit` has the work. */
  | { kind: 'landed'; commit: string }
  | { kind: 'carried'; by: Ref }
  /** It went into a branch that no pull request will take any further. */
  | { kind: 'stranded' };

export function fateOf(scene: Scene, merged: PullRequest, via: readonly PullRequest[] = []): Fate {
  const { history } = scene;
  const result = merged.mergeCommit ?? merged.head;
  if (merged.baseBranch === scene.defaultBranch || history.isLanded(result)) {
    // After a merge commit the head itself has landed, so what was built on it needs no replay.
    return { kind: 'landed', commit: history.isLanded(merged.head) ? merged.head : result };
  }

  const owner = scene.owners.get(merged.baseBranch);
  const candidates = owner ? pullRequestsOf(owner).filter(({ headBranch }) => headBranch === merged.baseBranch) : [];
  const first = candidates.findIndex((candidate) => carries(scene, candidate, result));
  if (!owner || first < 0 || via.includes(merged)) return { kind: 'stranded' };

  const onward = candidates
    .slice(first)
    .filter(({ state }) => state === 'merged')
    .map((next) => fateOf(scene, next, [...via, merged]));
  return onward.find(({ kind }) => kind !== 'stranded') ?? { kind: 'carried', by: owner.ref };
}

function carries({ history, tips }: Scene, pullRequest: PullRequest, commit: string): boolean {
  const { state, closedWithItsBase, head, formerHeads, headBranch } = pullRequest;
  if (state === 'closed' && !closedWithItsBase) return false;
  const heads = [head, ...formerHeads, state === 'open' ? tips.get(headBranch) : undefined];
  return history.between(heads, commit).length === 0 && history.find(commit) !== undefined;
}

/** The commits that merging put on the base branch, by whichever of the three methods. */
export function commitsMergedBy({ history }: Scene, merged: PullRequest): Commit[] {
  const result = history.find(merged.mergeCommit);
  if (!result) return [];
  if (result.parents.length > 1) return history.between([result.parents[0]], result.id);

  const originals = new Set(history.between([result.id], merged.head).map(likenessOf));
  const copies = history.between([merged.head], result.id).filter((commit) => originals.has(likenessOf(commit)));
  return [...copies, result];
}
