// An epic's children, in an order in which they can be worked.

import type { PullRequest } from '../facts.js';
import { cardOf } from '../reconcile/cards.js';
import { blockersOf, countHiddenChildren, leavesOf, mergeOrderOf } from '../reconcile/graph.js';
import { whyUnavailable } from '../reconcile/readiness.js';
import type { ReconcileState, Subject } from '../reconcile/state.js';
import type { Ref } from '../refs.js';
import { candidateOf, type Next, nextOf, todoIn } from './next.js';
import { type IssueSummary, issueSummaryOf } from './summary.js';

export type PullRequestSummary = Pick<PullRequest, 'ref' | 'url' | 'state' | 'draft' | 'headBranch' | 'baseBranch'>;

export interface Child extends IssueSummary {
  labels: string[];
  blockedBy: Ref[];
  /** Markdown: what Armature says of its state, or else why it could not start now. */
  note?: string | undefined;
  branch?: string | undefined;
  pullRequests: PullRequestSummary[];
}

export interface EpicReport {
  epic: IssueSummary;
  /** Nested sub-issues flatten to their leaves. Each comes after those that it waits for. */
  children: Child[];
  next: Next;
  offBoard: Ref[];
  /** Sub-issues that exist, but that the token cannot see. */
  hiddenChildren: number;
}

/** `linked` holds the pull requests that GitHub links to each child, which leaves out the upper ones of a stack. */
export function epicReportOf(
  epic: Subject,
  state: ReconcileState,
  linked: ReadonlyMap<Ref, PullRequestSummary[]>,
): EpicReport {
  const leaves = mergeOrderOf(state, leavesOf(state, epic));
  return {
    epic: issueSummaryOf(epic),
    children: leaves.map((child) => childOf(child, state, linked.get(child.ref) ?? [])),
    next: nextIn(epic, state),
    offBoard: leaves.filter((child) => !cardOf(child)).map(({ ref }) => ref),
    hiddenChildren: countHiddenChildren(state, epic),
  };
}

export function nextIn(epic: Subject, state: ReconcileState, admits: (child: Subject) => boolean = () => true): Next {
  const todo = todoIn(epic, state).filter(admits);
  const judged = todo.map((child) => candidateOf(child, state));
  const next = nextOf(judged, todo.length, epic.board?.columns.todo);
  return todo.length > 0 ? next : { ...next, reason: `None of the open children of ${epic.ref} is in todo.` };
}

export function pullRequestsOf(item: Subject, linked: PullRequestSummary[] = []): PullRequestSummary[] {
  const distinct = new Map([...linked, ...item.pullRequests].map((pull) => [pull.ref, pull]));
  return [...distinct.values()].map(({ ref, url, state, draft, headBranch, baseBranch }) => ({
    ref,
    url,
    state,
    draft,
    headBranch,
    baseBranch,
  }));
}

function childOf(child: Subject, state: ReconcileState, linked: PullRequestSummary[]): Child {
  const { desired, issue } = child;
  const pullRequests = pullRequestsOf(child, linked);
  return {
    ...issueSummaryOf(child),
    labels: issue.labels,
    blockedBy: blockersOf(state, child).map(({ ref }) => ref),
    note: (desired.state === 'idle' && issue.open ? whyUnavailable(child, state) : desired.note) || undefined,
    branch: desired.branch ?? pullRequests.at(-1)?.headBranch,
    pullRequests,
  };
}
