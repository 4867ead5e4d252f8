// Questions about one issue.

import { NeedsPerson } from '../../core/errors.js';
import { type EpicReport, epicReportOf } from '../../core/operations/epic.js';
import { type Explanation, explanationOf } from '../../core/operations/explain.js';
import { type IssueSummary, issueSummaryOf } from '../../core/operations/summary.js';
import { joinContinued } from '../../core/plans/continuation.js';
import { leavesOf } from '../../core/reconcile/graph.js';
import type { Subject } from '../../core/reconcile/state.js';
import { hasChildren } from '../../core/reconcile/subject.js';
import type { Ref, RepoName } from '../../core/refs.js';
import { type ChecklistEntry, readChecklist } from '../../core/text/checklist.js';
import { visibleMarkdown } from '../../core/text/visible.js';
import { readClosingPullRequests } from '../../github/pull-requests.js';
import type { OperationContext } from './context.js';
import { type Reading, readItem } from './read.js';

export type Checklist = Omit<ChecklistEntry, 'offset'>[];

export interface ItemDetails extends IssueSummary {
  /** Without what GitHub hides from a reader. */
  body: string;
  labels: string[];
  checklist: Checklist;
  epic?: { ref: Ref; repository: RepoName; title: string } | undefined;
  /** What is wrong with its repository's settings or its board. */
  problem?: string | undefined;
}

export async function getItem(context: OperationContext, ref: string): Promise<ItemDetails> {
  const { item, state } = await readItem(context, ref, 'ancestors');
  const { body, labels, parent, author, timeline } = item.issue;
  // A task that is too long for one issue goes on in its author's comments.
  const more = timeline.flatMap((entry) =>
    entry.kind === 'comment' && entry.by.login === author.login ? entry.body : [],
  );
  const epic = parent && state.issues.get(parent);
  return {
    ...issueSummaryOf(item),
    body: visibleMarkdown(joinContinued(body, more)),
    labels,
    checklist: checklistOf(item),
    epic: epic && { ref: epic.ref, repository: epic.repository.name, title: epic.issue.title },
    problem: item.problem,
  };
}

export function checklistOf({ issue }: Subject): Checklist {
  return readChecklist(issue.body).map(({ text, checked, heading }) => ({ text, checked, heading }));
}

export async function readEpic(context: OperationContext, ref: string): Promise<Reading> {
  const { item, state } = await readItem(context, ref, 'descendants');
  if (item.problem) throw new NeedsPerson(item.problem);
  if (hasChildren(item)) return { item, state };
  const hint = item.issue.parent ? `Its own epic is ${item.issue.parent}.` : 'Add some, or name another issue.';
  throw new NeedsPerson(`${item.ref} has no sub-issues, so it is not an epic. ${hint}`);
}

export async function describeEpic(context: OperationContext, ref: string): Promise<EpicReport> {
  const { item, state } = await readEpic(context, ref);
  const children = leavesOf(state, item).map((child) => child.ref);
  return epicReportOf(item, state, await readClosingPullRequests(context.github, children));
}

export async function explainItem(context: OperationContext, ref: string): Promise<Explanation> {
  const { item, state } = await readItem(context, ref, 'blockers');
  return explanationOf(item, state);
}
