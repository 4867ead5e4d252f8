// What the dashboard knows of an issue, so that it never has to ask GitHub.

import type { Issue, PullRequest } from '../facts.js';
import { accountOf } from '../reconcile/budgets.js';
import { blockersOf, leavesOf, mergeOrderOf } from '../reconcile/graph.js';
import { whyLeftOut } from '../reconcile/readiness.js';
import type { Epic, ReconcileState, Subject } from '../reconcile/state.js';
import { isEpic, openPullRequestOf, pullRequestOf } from '../reconcile/subject.js';
import type { Cause, State } from '../record/record.js';
import type { Ref } from '../refs.js';

/** In the order in which they need a person's eye. */
export const LANES = ['stopped', 'working', 'waiting', 'review', 'finished'] as const;
export type Lane = (typeof LANES)[number];

export interface Summary extends Pick<Issue, 'ref' | 'url' | 'title'> {
  state: State;
  lane: Lane;
  /** Markdown. */
  note: string;
  cause?: Cause;
  attempt: number;
  orderedBy?: string;
  partOf?: Ref;
  branch?: string;
  /** The item whose branch it sits on. */
  stackedOn?: Ref;
  pullRequest?: Pick<PullRequest, 'ref' | 'url' | 'state' | 'draft'>;
  spentUsd: number;
  capUsd: number;
  epic?: EpicOutline;
}

export interface EpicOutline {
  /** Its children, then whatever else they wait for. */
  nodes: EpicNode[];
  mergeOrder: Ref[];
}

export interface EpicNode extends Pick<Issue, 'ref' | 'url' | 'title' | 'open'> {
  isChild: boolean;
  blockers: Ref[];
  /** Markdown: why the epic will not work it. */
  leftOut?: string;
}

export function summarize(item: Subject, state: ReconcileState): Summary {
  const { ref, issue, desired } = item;
  const pull = pullRequestOf(item);
  const { spentUsd, capUsd } = accountOf(state, item);
  return {
    ref,
    url: issue.url,
    title: issue.title,
    state: desired.state,
    lane: laneOf(item),
    note: desired.note,
    cause: desired.state === 'stopped' ? desired.stop?.cause : undefined,
    attempt: desired.attempt,
    orderedBy: desired.approval?.by,
    partOf: desired.owner?.epic,
    branch: desired.branch,
    stackedOn: desired.place?.parent,
    pullRequest: pull && { ref: pull.ref, url: pull.url, state: pull.state, draft: pull.draft },
    spentUsd,
    capUsd,
    epic: isEpic(item) ? outline(item, state) : undefined,
  };
}

function laneOf({ issue, desired: { state } }: Subject): Lane {
  if (state === 'stopped') return issue.open ? state : 'finished';
  return state === 'working' || state === 'waiting' || state === 'review' ? state : 'finished';
}

function outline(epic: Epic, state: ReconcileState): EpicOutline {
  const children = leavesOf(state, epic);
  const blockers = new Map(children.map((child) => [child, blockersOf(state, child)]));
  const nodeOf = (item: Subject): EpicNode => ({
    ref: item.ref,
    url: item.issue.url,
    title: item.issue.title,
    open: item.issue.open,
    isChild: blockers.has(item),
    blockers: blockers.get(item)?.map(({ ref }) => ref) ?? [],
    leftOut: blockers.has(item) && item.desired.state === 'idle' ? whyLeftOut(item, epic, state) : undefined,
  });
  return {
    nodes: [...new Set([...children, ...[...blockers.values()].flat()])].map(nodeOf),
    mergeOrder: mergeOrderOf(state, children.filter(openPullRequestOf)).map(({ ref }) => ref),
  };
}
