// What one pass knows: the question, the branches as they were fetched, and their history.
import type { PullRequest } from '../core/facts.js';
import type { StackItem, StackQuestion } from '../core/stack-layout.js';
import type { Tips } from '../git/bare.js';
import type { Mirror } from '../git/mirror.js';
import { CommitGraph } from './commit-graph.js';

export interface StackSnapshot extends StackQuestion {
  history: CommitGraph;
  tips: ReadonlyMap<string, string>;
  /** Items by every branch that they have had. */
  owners: ReadonlyMap<string, StackItem>;
}

export async function readSnapshot(
  mirror: Mirror,
  question: StackQuestion,
  remoteTip?: string,
): Promise<StackSnapshot> {
  const last = mirror.lastTips();
  const isUpToDate = last && last.defaultTip === remoteTip && question.items.every((item) => matchesMirror(last, item));
  const { defaultTip, branches: tips } = isUpToDate ? last : await mirror.fetch(question.defaultBranch);
  const mentioned = question.items.flatMap((item) => [
    ...tipsEver(tips, item),
    // Before the first push, the recorded base may be a planned commit that only another machine has.
    ...(tips.has(item.branch) || item.pullRequest ? [item.place?.base] : []),
    ...[item.unpushed?.base, item.unpushed?.head, item.unpushed?.from],
    ...pullRequestsOf(item).map(({ state, mergeCommit }) => (state === 'merged' ? mergeCommit : undefined)),
  ]);
  const owners = question.items.flatMap((item) =>
    [item.branch, ...pullRequestsOf(item).map(({ headBranch }) => headBranch)].map((branch) => [branch, item] as const),
  );
  const history = await CommitGraph.load(mirror, defaultTip, mentioned.filter(isDefined));
  return { ...question, history, tips, owners: new Map(owners) };
}

/**
 * Whether GitHub's API has the item's branches where the mirror has them. The API shows only the branches of open pull
 * requests. A branch that never had one is assumed to be absent, and the lease of its first push checks that.
 */
function matchesMirror({ branches }: Tips, item: StackItem): boolean {
  // A start's base is checked in git alone.
  if (item.activity === 'starting') return false;
  const pullRequests = pullRequestsOf(item);
  if (pullRequests.length === 0) return !branches.has(item.branch) && !item.place?.head;
  // The API can lag behind another worker's push just as this mirror does, and then only the record shows the push.
  if (!item.unpushed && item.place?.head && item.place.head !== branches.get(item.branch)) return false;
  return pullRequests.every(({ state, headBranch, head }) => state === 'open' && branches.get(headBranch) === head);
}

/** Oldest first, those of earlier attempts included. */
export function pullRequestsOf({ formerPullRequests, pullRequest }: StackItem): PullRequest[] {
  return pullRequest ? [...formerPullRequests, pullRequest] : formerPullRequests;
}

/** The pull requests of this attempt that were merged, into whichever branch. */
export function mergesOf(item: StackItem): PullRequest[] {
  return pullRequestsOf(item).filter(({ state, headBranch }) => state === 'merged' && headBranch === item.branch);
}

/** Every commit known to be, or to have been, the tip of one of the item's branches. */
export function tipsEver(tips: StackSnapshot['tips'], item: StackItem): string[] {
  const ofPullRequests = pullRequestsOf(item).flatMap(({ head, formerHeads }) => [head, ...formerHeads]);
  return [...new Set([tips.get(item.branch), item.place?.head, ...ofPullRequests])].filter(isDefined);
}

export function isDefined<Value>(value: Value | undefined): value is Value {
  return value !== undefined;
}
