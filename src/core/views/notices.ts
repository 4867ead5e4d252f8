// The only comments that mention anyone: an edit notifies nobody, and these are what a person must not miss.

import { leavesOf } from '../reconcile/graph.js';
import type { Epic, ReconcileState, Subject } from '../reconcile/state.js';
import { isEpic, isFinished, isPlanning, openPullRequestOf } from '../reconcile/subject.js';
import type { Cause } from '../record/record.js';
import { mergeOrderList } from './epic-comment.js';
import { count, dollars, listOf, paragraphs } from './format.js';
import { nextStepAfter } from './next-steps.js';

export interface StopReason {
  cause: Cause;
  /** Markdown. */
  headline: string;
  /** Markdown, too long for the status comment. */
  detail?: string;
  /** Someone else's notice already says it. */
  quiet?: boolean;
}

export function stopNotice(item: Subject, { cause, headline, detail }: StopReason): string {
  const opening = cause === 'question' ? 'The agent has a question.' : `Armature stopped. ${headline}`;
  return paragraphs(
    `${mention(item)}${opening}`,
    detail,
    `${cause === 'question' ? '' : whatLanded(item)} ${nextStepAfter(cause)}`.trim(),
  );
}

export function finishNotice(epic: Epic, state: ReconcileState): string {
  const children = leavesOf(state, epic);
  const open = children.filter(openPullRequestOf);
  const stopped = children.filter(({ desired }) => desired.state === 'stopped');
  const left = children.filter((child) => !isFinished(child) && !open.includes(child) && !stopped.includes(child));
  const findings = epic.desired.finalReview?.findings ?? [];
  const refs = (items: Subject[]): string => listOf(items.map(({ ref }) => ref));
  return paragraphs(
    `${mention(epic)}Armature has done all that it can on this epic: ${count(open.length, 'pull request')} to review, for ${dollars(epic.spentUsd)}.`,
    mergeOrderList(epic, state),
    stopped.length > 0 && `Stopped, each with the reason on its issue: ${refs(stopped)}.`,
    left.length > 0 && `Waiting, or left to people: ${refs(left)}.`,
    findings.length > 0 &&
      `The final review left ${count(findings.length, 'finding')} open, listed in the status comment.`,
    'Armature never merges. Close this epic, and its spec if it has one, when the work has landed.',
  );
}

export function mention({ desired }: Subject): string {
  return desired.approval ? `@${desired.approval.by} ` : '';
}

function whatLanded(item: Subject): string {
  if (isEpic(item) || (isPlanning(item) && !item.desired.branch)) return '';
  const pullRequest = openPullRequestOf(item);
  if (pullRequest) return `${pullRequest.ref} stays as it is.`;
  return item.pullRequests.length > 0 ? '' : 'No pull request was opened.';
}
