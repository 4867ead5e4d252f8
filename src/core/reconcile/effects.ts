// The writes that take GitHub from what the survey saw to what was decided, most pressing first.

import { doubledComments } from '../record/marker.js';
import { type IssueRecord, recordSchema } from '../record/record.js';
import type { Ref } from '../refs.js';
import { stackNote } from '../views/pull-request.js';
import { statusComment } from '../views/status-comment.js';
import type { Action, Effect } from './actions.js';
import { cardActions } from './cards.js';
import { ancestorsOf, blockersOf, lookUp } from './graph.js';
import { isItsTurn } from './item/hand-back.js';
import { issuesHere, isWriter, type ReconcileState, type Subject } from './state.js';
import { openPullRequestOf, pullRequestOf, receiptOf } from './subject.js';
import { textDigestOf } from './trust.js';

export function effectsOf(items: Subject[], state: ReconcileState): Effect[] {
  const byUrgency = [...items].sort((one, other) => urgencyOf(other) - urgencyOf(one));
  const updates = byUrgency.map((item) => update(item, state));
  return [
    // Besides orders, the layout can end a run: the item's work may have landed.
    ...revocations(state),
    // A pull request is on the default branch before its update marks it ready.
    ...items.filter((item) => isItsTurn(item, state)).map((item) => retarget(item, state)),
    // Parents are recorded, then pull requests retargeted, then branches pushed: any other order lets a crash or a
    // hasty merge land one pull request's work through another. One that must be pushed first keeps its base for now.
    ...updates.filter(({ deferrable }) => !deferrable),
    ...items.filter((item) => !isItsTurn(item, state)).map((item) => retarget(item, state)),
    ...push(items, state),
    ...items.map((item) => open(item, state)),
    ...updates.filter(({ deferrable }) => deferrable),
    ...items.map(deleteDoubles),
  ].filter(({ actions }) => actions.length > 0);
}

/** The issues whose facts must be fresh before `steps` are taken: those written to, and what they rest on. */
export function dependenciesOf(effects: Effect[], state: ReconcileState): Ref[] {
  const writing = effects.filter(({ actions }) =>
    actions.some((action) => action.kind !== 'dispatch' || action.launch),
  );
  const written = lookUp(
    state,
    writing.flatMap(({ items }) => items),
  );
  const beneath = (item: Subject): Subject[] => [
    ...blockersOf(state, item),
    ...lookUp(state, [item.desired.place?.parent]),
  ];
  return written.flatMap((item) => [item, ...ancestorsOf(state, item), ...beneath(item)]).map(({ ref }) => ref);
}

/** Agents start first. An epic comes last, as its comment speaks of the others. */
function urgencyOf({ launch, desired }: Subject): number {
  if (desired.epic) return 0;
  return launch ? 2 : 1;
}

function effect({ ref }: Subject, reason: string, actions: Action[], deferrable = false): Effect {
  return { items: [ref], reason, actions, deferrable };
}

export function revocations(state: ReconcileState): Effect[] {
  return issuesHere(state)
    .map(revoke)
    .filter(({ actions }) => actions.length > 0);
}

function revoke(item: Subject): Effect {
  const runId = unwantedRunOf(item);
  return effect(item, 'its run is no longer wanted', runId ? [{ kind: 'revoke', runId }] : []);
}

export function unwantedRunOf({ runStatus, desired }: Subject): string | undefined {
  const isAlive = runStatus?.phase === 'active' || runStatus?.phase === 'waiting';
  return isAlive && runStatus.runId !== desired.run?.id ? runStatus.runId : undefined;
}

/** The record is written after all that it vouches for, so a crash before it has everything decided again. */
function update(item: Subject, state: ReconcileState): Effect {
  const { desired, current, launch, runStatus } = item;
  const before = [...cardActions(item), ...item.actions.filter(({ kind }) => kind !== 'react')];
  const isRunning = desired.run && (launch || runStatus?.phase !== 'ended');
  const dispatch: Action[] = desired.run && isRunning ? [{ kind: 'dispatch', runId: desired.run.id, launch }] : [];
  const reactions = item.actions.filter(({ kind }) => kind === 'react');

  const [owner] = lookUp(state, [desired.owner?.epic]);
  const joinsQueue = desired.state === 'waiting' && !current.run && owner?.desired.state === 'working';
  const isCosmetic =
    before.every(({ kind }) => kind === 'describe') && !launch && (joinsQueue || !hasChanged(item, state));
  const reason = `${desired.state}${desired.note && `: ${desired.note}`}`;
  return effect(item, reason, [...before, ...recordActions(item, state), ...dispatch, ...reactions], isCosmetic);
}

function recordActions(item: Subject, state: ReconcileState): Action[] {
  const { current, statusComment: comment } = item;
  // An old order on an issue that has since been closed calls for nothing, not even a comment.
  if (item.desired.state === 'idle' || (current.state === 'idle' && !item.issue.open)) return [];
  const isNews = hasChanged(item, state);
  const desired: IssueRecord = isNews
    ? {
        ...item.desired,
        ref: item.ref,
        revision: current.revision + 1,
        spentUsd: item.spentUsd,
        textDigest: textDigestOf(item),
      }
    : current;
  const body = statusComment({ ...item, desired }, state);
  return body === comment?.body ? [] : [{ kind: 'record', record: desired, body, isNews }];
}

function hasChanged(item: Subject, state: ReconcileState): boolean {
  const essence = (desired: IssueRecord): string =>
    JSON.stringify({ ...recordSchema.parse(desired), obeyed: undefined });
  // A stranger's comments must not be able to cause writes, so only a writer's order is worth one by itself.
  const wasOrdered = item.commands.some(({ by }) => isWriter(state, item.repository.name, by.login));
  return wasOrdered || essence(item.desired) !== essence(item.current);
}

/** GitHub cannot check a lease, so a worker that was replaced may still post what its successor has. */
function deleteDoubles(item: Subject): Effect {
  const doubles = [item.issue.timeline, ...item.pullRequests.map(({ comments }) => comments)].flatMap(doubledComments);
  return effect(
    item,
    'a comment was posted twice',
    doubles.map((comment) => ({ kind: 'delete-double', comment })),
    true,
  );
}

function retarget(item: Subject, state: ReconcileState): Effect {
  const placement = state.layout?.placements.get(item.ref);
  const pullRequest = openPullRequestOf(item);
  const actions: Action[] = [];
  if (pullRequest && !pullRequest.inMergeQueue && placement && 'target' in placement) {
    const base = placement.target;
    const moves = base !== pullRequest.baseBranch;
    // A move that counts on its being a draft makes sure of that: a person may have marked it ready since it was read.
    const needsDraft = pullRequest.draft ? moves && placement.showsOthers : !isItsTurn(item, state);
    if (needsDraft) actions.push({ kind: 'set-draft', pullRequest, draft: true });
    if (moves) actions.push({ kind: 'retarget', pullRequest, base });
  }
  return effect(item, 'its place in the stack has changed', actions);
}

function push(items: Subject[], { layout }: ReconcileState): Effect[] {
  const pushes = layout?.pushes ?? [];
  const [first, ...others] = items.filter(({ desired }) => pushes.some(({ branch }) => branch === desired.branch));
  if (!first) return [];
  return [
    {
      ...effect(first, 'verified work is ready', [{ kind: 'push', pushes }]),
      items: [first.ref, ...others.map(({ ref }) => ref)],
    },
  ];
}

function open(item: Subject, state: ReconcileState): Effect {
  const { branch } = item.desired;
  const placement = state.layout?.placements.get(item.ref);
  const reason = 'its branch has no open pull request';
  if (
    !branch ||
    placement?.kind !== 'settled' ||
    openPullRequestOf(item) ||
    item.desired.state === 'stopped' ||
    item.launch
  )
    return effect(item, reason, []);
  const former = pullRequestOf(item);
  const receipt = receiptOf(item);
  return effect(item, reason, [
    {
      kind: 'open-pull-request',
      branch,
      base: placement.target,
      title: receipt?.title ?? former?.title ?? branch,
      draft: placement.target !== item.trunk?.name,
      description: { receipt, stack: stackNote(item, state, placement) },
      formerBody: former?.body ?? '',
    },
  ]);
}
