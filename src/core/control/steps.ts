// The writes that take GitHub from what the survey saw to what was decided, most pressing first.

import { doubledComments } from '../record/marker.js';
import { type IssueRecord, recordSchema } from '../record/record.js';
import type { Ref } from '../refs.js';
import { stackNote } from '../views/pull-request.js';
import { statusComment } from '../views/status-comment.js';
import type { Action, Step } from './actions.js';
import { cardActions } from './cards.js';
import { ancestorsOf, blockersOf, lookUp } from './graph.js';
import { isItsTurn } from './hand-back.js';
import { openPullRequestOf, pullRequestOf, receiptOf } from './item.js';
import { type Item, issuesHere, isWriter, type World } from './snapshot.js';
import { textDigestOf } from './trust.js';

export function stepsFor(items: Item[], world: World): Step[] {
  const byUrgency = [...items].sort((one, other) => urgencyOf(other) - urgencyOf(one));
  const updates = byUrgency.map((item) => update(item, world));
  return [
    // Besides orders, the layout can end a run: the item's work may have landed.
    ...revocations(world),
    // A pull request is on the default branch before its update marks it ready.
    ...items.filter((item) => isItsTurn(item, world)).map((item) => retarget(item, world)),
    // Parents are recorded, then pull requests retargeted, then branches pushed: any other order lets a crash or a
    // hasty merge land one pull request's work through another. One that must be pushed first keeps its base for now.
    ...updates.filter(({ deferrable }) => !deferrable),
    ...items.filter((item) => !isItsTurn(item, world)).map((item) => retarget(item, world)),
    ...push(items, world),
    ...items.map((item) => open(item, world)),
    ...updates.filter(({ deferrable }) => deferrable),
    ...items.map(deleteDoubles),
  ].filter(({ actions }) => actions.length > 0);
}

/** The issues whose facts must be fresh before `steps` are taken: those written to, and what they rest on. */
export function groundsOf(steps: Step[], world: World): Ref[] {
  const writing = steps.filter(({ actions }) => actions.some((action) => action.kind !== 'dispatch' || action.launch));
  const written = lookUp(
    world,
    writing.flatMap(({ items }) => items),
  );
  const beneath = (item: Item): Item[] => [...blockersOf(world, item), ...lookUp(world, [item.record.place?.parent])];
  return written.flatMap((item) => [item, ...ancestorsOf(world, item), ...beneath(item)]).map(({ ref }) => ref);
}

/** Agents start first. An epic comes last, as its comment speaks of the others. */
function urgencyOf({ launch, record }: Item): number {
  if (record.epic) return 0;
  return launch ? 2 : 1;
}

function step({ ref }: Item, reason: string, actions: Action[], deferrable = false): Step {
  return { items: [ref], reason, actions, deferrable };
}

export function revocations(world: World): Step[] {
  return issuesHere(world)
    .map(revoke)
    .filter(({ actions }) => actions.length > 0);
}

function revoke(item: Item): Step {
  const runId = unwantedRunOf(item);
  return step(item, 'its run is no longer wanted', runId ? [{ kind: 'revoke', runId }] : []);
}

export function unwantedRunOf({ runStatus, record }: Item): string | undefined {
  const isAlive = runStatus?.phase === 'active' || runStatus?.phase === 'waiting';
  return isAlive && runStatus.runId !== record.run?.id ? runStatus.runId : undefined;
}

/** The record is written after all that it vouches for, so a crash before it has everything decided again. */
function update(item: Item, world: World): Step {
  const { record, recorded, launch, runStatus } = item;
  const before = [...cardActions(item), ...item.actions.filter(({ kind }) => kind !== 'react')];
  const isRunning = record.run && (launch || runStatus?.phase !== 'ended');
  const dispatch: Action[] = record.run && isRunning ? [{ kind: 'dispatch', runId: record.run.id, launch }] : [];
  const reactions = item.actions.filter(({ kind }) => kind === 'react');

  const [owner] = lookUp(world, [record.owner?.epic]);
  const joinsQueue = record.state === 'waiting' && !recorded.run && owner?.record.state === 'working';
  const isCosmetic =
    before.every(({ kind }) => kind === 'describe') && !launch && (joinsQueue || !hasChanged(item, world));
  const reason = `${record.state}${record.note && `: ${record.note}`}`;
  return step(item, reason, [...before, ...recordActions(item, world), ...dispatch, ...reactions], isCosmetic);
}

function recordActions(item: Item, world: World): Action[] {
  const { recorded, statusComment: comment } = item;
  // An old order on an issue that has since been closed calls for nothing, not even a comment.
  if (item.record.state === 'idle' || (recorded.state === 'idle' && !item.issue.open)) return [];
  const isNews = hasChanged(item, world);
  const record: IssueRecord = isNews
    ? {
        ...item.record,
        ref: item.ref,
        revision: recorded.revision + 1,
        spentUsd: item.spentUsd,
        textDigest: textDigestOf(item),
      }
    : recorded;
  const body = statusComment({ ...item, record }, world);
  return body === comment?.body ? [] : [{ kind: 'record', record, body, isNews }];
}

function hasChanged(item: Item, world: World): boolean {
  const essence = (record: IssueRecord): string => JSON.stringify({ ...recordSchema.parse(record), obeyed: undefined });
  // A stranger's comments must not be able to cause writes, so only a writer's order is worth one by itself.
  const wasOrdered = item.orders.some(({ by }) => isWriter(world, item.repository.name, by.login));
  return wasOrdered || essence(item.record) !== essence(item.recorded);
}

/** GitHub cannot check a lease, so a worker that was replaced may still post what its successor has. */
function deleteDoubles(item: Item): Step {
  const doubles = [item.issue.timeline, ...item.pullRequests.map(({ comments }) => comments)].flatMap(doubledComments);
  return step(
    item,
    'a comment was posted twice',
    doubles.map((comment) => ({ kind: 'delete-double', comment })),
    true,
  );
}

function retarget(item: Item, world: World): Step {
  const placement = world.layout?.placements.get(item.ref);
  const pullRequest = openPullRequestOf(item);
  const actions: Action[] = [];
  if (pullRequest && !pullRequest.inMergeQueue && placement && 'target' in placement) {
    const base = placement.target;
    const moves = base !== pullRequest.baseBranch;
    // A move that counts on its being a draft makes sure of that: a person may have marked it ready since it was read.
    const needsDraft = pullRequest.draft ? moves && placement.showsOthers : !isItsTurn(item, world);
    if (needsDraft) actions.push({ kind: 'set-draft', pullRequest, draft: true });
    if (moves) actions.push({ kind: 'retarget', pullRequest, base });
  }
  return step(item, 'its place in the stack has changed', actions);
}

function push(items: Item[], { layout }: World): Step[] {
  const pushes = layout?.pushes ?? [];
  const [first, ...others] = items.filter(({ record }) => pushes.some(({ branch }) => branch === record.branch));
  if (!first) return [];
  return [
    {
      ...step(first, 'verified work is ready', [{ kind: 'push', pushes }]),
      items: [first.ref, ...others.map(({ ref }) => ref)],
    },
  ];
}

function open(item: Item, world: World): Step {
  const { branch, state } = item.record;
  const placement = world.layout?.placements.get(item.ref);
  const reason = 'its branch has no open pull request';
  if (!branch || placement?.kind !== 'settled' || openPullRequestOf(item) || state === 'stopped' || item.launch)
    return step(item, reason, []);
  const former = pullRequestOf(item);
  const receipt = receiptOf(item);
  return step(item, reason, [
    {
      kind: 'open-pull-request',
      branch,
      base: placement.target,
      title: receipt?.title ?? former?.title ?? branch,
      draft: placement.target !== item.trunk?.name,
      description: { receipt, stack: stackNote(item, world, placement) },
      formerBody: former?.body ?? '',
    },
  ]);
}
