// An epic's children, in an order in which they can be worked.
import { cardOf } from '../control/cards.js';
import { blockersOf, countHiddenChildren, leavesOf, mergeOrderOf } from '../control/graph.js';
import type { Item, World } from '../control/snapshot.js';
import type { PullRequest } from '../facts.js';
import type { Ref } from '../refs.js';
import { candidateOf, type Next, nextOf, todoIn } from './next.js';
import { obstacleOf, type Standing, standingOf } from './standing.js';

export type PullRequestSummary = Pick<PullRequest, 'ref' | 'url' | 'state' | 'draft' | 'headBranch' | 'baseBranch'>;

export interface Child extends Standing {
  labels: string[];
  blockedBy: Ref[];
  /** Markdown: what Armature says of its state, or else why it could not start now. */
  note?: string | undefined;
  branch?: string | undefined;
  pullRequests: PullRequestSummary[];
}

export interface EpicSurvey {
  epic: Standing;
  /** Nested sub-issues flatten to their leaves. Each comes after those that it waits for. */
  children: Child[];
  next: Next;
  offBoard: Ref[];
  /** Sub-issues that exist, but that the token cannot see. */
  hiddenChildren: number;
}

/** `linked` holds the pull requests that GitHub links to each child, which leaves out the upper ones of a stack. */
export function epicSurveyOf(epic: Item, world: World, linked: ReadonlyMap<Ref, PullRequestSummary[]>): EpicSurvey {
  const leaves = mergeOrderOf(world, leavesOf(world, epic));
  return {
    epic: standingOf(epic),
    children: leaves.map((child) => childOf(child, world, linked.get(child.ref) ?? [])),
    next: nextIn(epic, world),
    offBoard: leaves.filter((child) => !cardOf(child)).map(({ ref }) => ref),
    hiddenChildren: countHiddenChildren(world, epic),
  };
}

export function nextIn(epic: Item, world: World, admits: (child: Item) => boolean = () => true): Next {
  const todo = todoIn(epic, world).filter(admits);
  const judged = todo.map((child) => candidateOf(child, world));
  const next = nextOf(judged, todo.length, epic.board?.columns.todo);
  return todo.length > 0 ? next : { ...next, reason: `None of the open children of ${epic.ref} is in todo.` };
}

export function pullRequestsOf(item: Item, linked: PullRequestSummary[] = []): PullRequestSummary[] {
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

function childOf(child: Item, world: World, linked: PullRequestSummary[]): Child {
  const { record, issue } = child;
  const pullRequests = pullRequestsOf(child, linked);
  return {
    ...standingOf(child),
    labels: issue.labels,
    blockedBy: blockersOf(world, child).map(({ ref }) => ref),
    note: (record.state === 'idle' && issue.open ? obstacleOf(child, world) : record.note) || undefined,
    branch: record.branch ?? pullRequests.at(-1)?.headBranch,
    pullRequests,
  };
}
