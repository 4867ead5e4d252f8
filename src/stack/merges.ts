// Follows the work of a merged pull request to wherever it is now.
import type { PullRequest } from '../core/facts.js';
import type { Ref } from '../core/refs.js';
import { type Commit, commitFingerprint } from '../git/commits.js';
import { pullRequestsOf, type StackSnapshot } from './snapshot.js';

export type MergeOutcome =
  /** Whatever contains `commit` has the work. */
  | { kind: 'landed'; commit: string }
  | { kind: 'carried'; by: Ref }
  /** It went into a branch that no pull request will take any further. */
  | { kind: 'stranded' };

export function mergeOutcomeOf(
  snapshot: StackSnapshot,
  merged: PullRequest,
  via: readonly PullRequest[] = [],
): MergeOutcome {
  const { history } = snapshot;
  const result = merged.mergeCommit ?? merged.head;
  if (merged.baseBranch === snapshot.defaultBranch || history.isLanded(result)) {
    // After a merge commit the head itself has landed, so what was built on it needs no replay.
    return { kind: 'landed', commit: history.isLanded(merged.head) ? merged.head : result };
  }

  const owner = snapshot.owners.get(merged.baseBranch);
  const candidates = owner ? pullRequestsOf(owner).filter(({ headBranch }) => headBranch === merged.baseBranch) : [];
  const first = candidates.findIndex((candidate) => carries(snapshot, candidate, result));
  if (!owner || first < 0 || via.includes(merged)) return { kind: 'stranded' };

  const onward = candidates
    .slice(first)
    .filter(({ state }) => state === 'merged')
    .map((next) => mergeOutcomeOf(snapshot, next, [...via, merged]));
  return onward.find(({ kind }) => kind !== 'stranded') ?? { kind: 'carried', by: owner.ref };
}

function carries({ history, tips }: StackSnapshot, pullRequest: PullRequest, commit: string): boolean {
  const { state, closedWithItsBase, head, formerHeads, headBranch } = pullRequest;
  if (state === 'closed' && !closedWithItsBase) return false;
  const heads = [head, ...formerHeads, state === 'open' ? tips.get(headBranch) : undefined];
  return history.between(heads, commit).length === 0 && history.find(commit) !== undefined;
}

/** The commits that merging put on the base branch, by whichever of the three methods. */
export function commitsMergedBy({ history }: StackSnapshot, merged: PullRequest): Commit[] {
  const result = history.find(merged.mergeCommit);
  if (!result) return [];
  if (result.parents.length > 1) return history.between([result.parents[0]], result.id);

  const originals = new Set(history.between([result.id], merged.head).map(commitFingerprint));
  const copies = history.between([merged.head], result.id).filter((commit) => originals.has(commitFingerprint(commit)));
  return [...copies, result];
}
