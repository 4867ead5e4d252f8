// What the dashboard knows of an issue, so that it never has to ask GitHub.
import { accountOf } from '../control/budgets.js';
import { whyLeftOut } from '../control/eligibility.js';
import { blockersOf, leavesOf, mergeOrderOf } from '../control/graph.js';
import { openPullRequestOf, pullRequestOf } from '../control/item.js';
import type { Item, World } from '../control/snapshot.js';
import type { PullRequest } from '../facts.js';
import type { Cause, State } from '../record/record.js';
import type { Ref } from '../refs.js';

/** In the order in which they need a person's eye. */
export const LANES = ['stopped', 'working', 'waiting', 'review', 'finished'] as const;
export type Lane = (typeof LANES)[number];

export interface Summary {
  ref: Ref;
  url: string;
  title: string;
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

export interface EpicNode {
  ref: Ref;
  url: string;
  title: string;
  open: boolean;
  isChild: boolean;
  blockers: Ref[];
  /** Markdown: why the epic will not work it. */
  leftOut?: string;
}

export function summarize(item: Item, world: World): Summary {
  const { ref, issue, record } = item;
  const pull = pullRequestOf(item);
  const { spentUsd, capUsd } = accountOf(world, item);
  return {
    ref,
    url: issue.url,
    title: issue.title,
    state: record.state,
    lane: laneOf(item),
    note: record.note,
    cause: record.state === 'stopped' ? record.stop?.cause : undefined,
    attempt: record.attempt,
    orderedBy: record.approval?.by,
    partOf: record.owner?.epic,
    branch: record.branch,
    stackedOn: record.place?.parent,
    pullRequest: pull && { ref: pull.ref, url: pull.url, state: pull.state, draft: pull.draft },
    spentUsd,
    capUsd,
    epic: record.epic && outline(item, world),
  };
}

function laneOf({ issue, record: { state } }: Item): Lane {
  if (state === 'stopped') return issue.open ? state : 'finished';
  return state === 'working' || state === 'waiting' || state === 'review' ? state : 'finished';
}

function outline(epic: Item, world: World): EpicOutline {
  const children = leavesOf(world, epic);
  const blockers = new Map(children.map((child) => [child, blockersOf(world, child)]));
  const nodeOf = (item: Item): EpicNode => ({
    ref: item.ref,
    url: item.issue.url,
    title: item.issue.title,
    open: item.issue.open,
    isChild: blockers.has(item),
    blockers: blockers.get(item)?.map(({ ref }) => ref) ?? [],
    leftOut: blockers.has(item) && item.record.state === 'idle' ? whyLeftOut(item, epic, world) : undefined,
  });
  return {
    nodes: [...new Set([...children, ...[...blockers.values()].flat()])].map(nodeOf),
    mergeOrder: mergeOrderOf(world, children.filter(openPullRequestOf)).map(({ ref }) => ref),
  };
}
