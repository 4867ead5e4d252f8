// Plain questions about one issue.

import { branchFor } from '../branches.js';
import type { Issue, PullRequest } from '../facts.js';
import { isActive } from '../record/record.js';
import { isUnclaimed } from '../record/states.js';
import type { Outcome } from '../run.js';
import type { Receipt } from '../work/receipt/receipt.js';
import type { Epic, ObservedIssue, Planning, Subject } from './state.js';

export type Ready = Extract<Outcome, { kind: 'ready' }>;

export function branchOf({ ref, issue, desired }: Subject): string {
  return desired.branch ?? branchFor(ref, issue.title, desired.attempt);
}

/** The latest pull request from the item's present branch. */
export function pullRequestOf({ pullRequests, desired }: Subject): PullRequest | undefined {
  return pullRequests.findLast(({ headBranch }) => headBranch === desired.branch);
}

export function openPullRequestOf(item: Subject): PullRequest | undefined {
  const pullRequest = pullRequestOf(item);
  return pullRequest?.state === 'open' ? pullRequest : undefined;
}

/** Whether a person closed its pull request unmerged, and no command has overruled them. */
export function rejectedPullRequestOf(item: Subject): PullRequest | undefined {
  const pull = pullRequestOf(item);
  const byPerson = pull?.state === 'closed' && !pull.closedWithItsBase && !pull.closedByArmature;
  return byPerson && pull.ref !== item.desired.dismissed ? pull : undefined;
}

export function readyWorkOf({ desired: { run }, runStatus }: Subject): Ready | undefined {
  if (runStatus?.phase !== 'ended' || runStatus.runId !== run?.id) return undefined;
  return runStatus.outcome.kind === 'ready' ? runStatus.outcome : undefined;
}

/** Whether the run that a stop cut short is still its latest, so that its thread can be carried on. */
export function hasRunToResume({ desired: { stop }, runStatus }: Subject): boolean {
  return stop?.run !== undefined && stop.run.id === runStatus?.runId;
}

/** Whether Armature may start an agent on it or push to it with no further word, as it may while it is in review. */
export function isLive({ desired }: Subject): boolean {
  return isActive(desired) || desired.state === 'review';
}

export function isFinished({ issue, desired }: Subject): boolean {
  return !issue.open || (desired.state === 'done' && !isUnclaimed(desired)) || desired.state === 'unchanged';
}

export function hasChildren({ issue }: Pick<ObservedIssue, 'issue'>): boolean {
  return issue.children.length + issue.hiddenChildren > 0;
}

export function isEpic(subject: Subject): subject is Epic {
  return subject.desired.kind === 'epic';
}

export function isPlanning(subject: Subject): subject is Planning {
  return subject.desired.kind === 'planning';
}

export function titleKind({ title }: Issue): 'spec' | 'epic' | undefined {
  const kind = /^[^\p{L}\p{N}]*(spec|epic)\s*[:：]/iu.exec(title)?.[1]?.toLowerCase();
  return kind === 'spec' || kind === 'epic' ? kind : undefined;
}

/** A receipt that tells of only the latest runs is worse than what the pull request already says. */
export function receiptOf(item: Subject): Receipt | undefined {
  const receipt = readyWorkOf(item)?.receipt;
  return receipt?.partial && pullRequestOf(item) ? undefined : receipt;
}
