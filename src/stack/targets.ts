// Where an open pull request may point. Its base and its head cannot be changed in one write, and a person can merge
// between the two, so it is given a base only when merging it there would do no harm.
import type { Target } from '../core/stack-layout.js';
import type { Commit } from '../git/commits.js';
import type { StackNode } from './nodes.js';
import type { StackSnapshot } from './snapshot.js';

/** `line` is what the item is meant to sit on, lowest first. With `isPushed`, this pass puts its branch there. */
export async function targetOf(
  snapshot: StackSnapshot,
  node: StackNode,
  line: StackNode[],
  isPushed: boolean,
): Promise<Target> {
  const { defaultBranch } = snapshot;
  const { activity, pullRequest } = node.item;
  const wanted = line.at(-1)?.item.branch ?? defaultBranch;
  if (pullRequest?.state !== 'open') return { target: wanted };
  if (pullRequest.inMergeQueue || activity === 'paused' || !(await canTarget(snapshot, node, line)))
    return currentTarget(snapshot, node);

  // It leaves the default branch before the push that puts another's work into it.
  const leavesDefault = pullRequest.baseBranch === defaultBranch && wanted !== defaultBranch;
  if (leavesDefault || foreignTo(snapshot, node, wanted).length === 0) return { target: wanted };
  // A draft cannot be merged, so it may be retargeted just before its push. Only a push starts CI on the new base.
  const goesAhead = isPushed && (pullRequest.draft || pullRequest.baseBranch === wanted);
  return goesAhead ? { target: wanted, showsOthers: true } : currentTarget(snapshot, node);
}

/** Returns its current base, unless GitHub or a person has pointed it at the default branch with another's work in it. */
export function currentTarget(snapshot: StackSnapshot, node: StackNode): Target {
  const { defaultBranch } = snapshot;
  const { pullRequest } = node.item;
  const target = pullRequest?.baseBranch ?? defaultBranch;
  const isExposed =
    pullRequest?.state === 'open' && target === defaultBranch && foreignTo(snapshot, node, target).length > 0;
  if (!isExposed) return { target };
  const origin = pullRequest.inMergeQueue ? undefined : originOf(snapshot, node);
  return origin ? { target: origin } : { target, showsOthers: true };
}

/**
 * A pull request cannot point at a branch that is not there, and counts as merged into one that has its head. So when
 * two items change places, the one that ends up lower moves first.
 */
export async function canTarget(
  { history }: StackSnapshot,
  { item, tip }: StackNode,
  line: StackNode[],
): Promise<boolean> {
  const parent = line.at(-1);
  if (!parent || item.pullRequest?.state !== 'open' || !tip) return true;
  if (line.some(({ item: { pullRequest } }) => pullRequest?.state === 'open' && pullRequest.baseBranch === item.branch))
    return false;
  return parent.tip !== undefined && !(await history.contains(parent.tip, tip));
}

/** Returns the other branch that contains the most of the foreign commits in this one. */
function originOf(snapshot: StackSnapshot, node: StackNode): string | undefined {
  const { history, tips, owners, defaultBranch } = snapshot;
  const left = (branch: string): number => foreignTo(snapshot, node, branch).length;
  const lacksHead = (branch: string): boolean => !!node.tip && history.between([tips.get(branch)], node.tip).length > 0;
  return [...owners.keys()]
    .filter((branch) => lacksHead(branch) && left(branch) < left(defaultBranch))
    .sort((one, other) => left(one) - left(other))[0];
}

/** The commits that are not the item's own, among those that its branch, as it is now, shows against `base`. */
function foreignTo({ history, tips }: StackSnapshot, { tip, published }: StackNode, base: string): Commit[] {
  return tip ? history.between([tips.get(base)], tip).filter(({ id }) => !published.has(id)) : [];
}
