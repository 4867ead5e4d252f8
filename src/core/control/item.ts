// Plain questions about one item.
import { branchFor } from '../branches.js';
import type { Issue, PullRequest } from '../facts.js';
import type { Receipt } from '../receipt/receipt.js';
import { isActive, isUnclaimed } from '../record/record.js';
import type { Outcome } from '../run.js';
import type { Item, Surveyed } from './snapshot.js';

export type Ready = Extract<Outcome, { kind: 'ready' }>;

export function branchOf({ ref, issue, record }: Item): string {
  return record.branch ?? branchFor(ref, issue.title, record.attempt);
}

/** The latest pull request from the item's present branch. */
export function pullRequestOf({ pullRequests, record }: Item): PullRequest | undefined {
  return pullRequests.findLast(({ headBranch }) => headBranch === record.branch);
}

export function openPullRequestOf(item: Item): PullRequest | undefined {
  const pullRequest = pullRequestOf(item);
  return pullRequest?.state === 'open' ? pullRequest : undefined;
}

/** Whether a person closed its pull request unmerged, and no order has overruled them. */
export function rejectedPullRequestOf(item: Item): PullRequest | undefined {
  const pull = pullRequestOf(item);
  const byPerson = pull?.state === 'closed' && !pull.closedWithItsBase && !pull.closedByArmature;
  return byPerson && pull.ref !== item.record.dismissed ? pull : undefined;
}

export function readyWorkOf({ record: { run }, runStatus }: Item): Ready | undefined {
  if (runStatus?.phase !== 'ended' || runStatus.runId !== run?.id) return undefined;
  return runStatus.outcome.kind === 'ready' ? runStatus.outcome : undefined;
}

/** Whether the run that a stop cut short is still its latest, so that its thread can be carried on. */
export function hasRunToResume({ record: { stop }, runStatus }: Item): boolean {
  return stop?.run !== undefined && stop.run.id === runStatus?.runId;
}

/** Whether Armature may start an agent on it or push to it with no further word, as it may while it is in review. */
export function isLive({ record }: Item): boolean {
  return isActive(record) || record.state === 'review';
}

export function isFinished({ issue, record }: Item): boolean {
  return !issue.open || (record.state === 'done' && !isUnclaimed(record)) || record.state === 'unchanged';
}

export function hasChildren({ issue }: Pick<Surveyed, 'issue'>): boolean {
  return issue.children.length + issue.hiddenChildren > 0;
}

/** Whether it is worked through its children, or would be if it were ordered now. */
export function isEpic(item: Item): boolean {
  return item.record.epic !== undefined || (isUnclaimed(item.record) && hasChildren(item));
}

export function titleKind({ title }: Issue): 'spec' | 'epic' | undefined {
  const kind = /^[^\p{L}\p{N}]*(spec|epic)\s*[:：]/iu.exec(title)?.[1]?.toLowerCase();
  return kind === 'spec' || kind === 'epic' ? kind : undefined;
}

/** A receipt that tells of only the latest runs is worse than what the pull request already says. */
export function receiptOf(item: Item): Receipt | undefined {
  const receipt = readyWorkOf(item)?.receipt;
  return receipt?.partial && pullRequestOf(item) ? undefined : receipt;
}
