// The writes that take GitHub from what was observed to what was decided, most pressing first.

import { doubledComments } from '../record/marker.js';
import { type SubjectState, toRecord } from '../record/states.js';
import { stackNote } from '../views/pull-request.js';
import { statusComment } from '../views/status-comment.js';
import type { Action, Effect } from './actions.js';
import { cardActions } from './cards.js';
import { epicOf } from './graph.js';
import { isItsTurn } from './item/hand-back.js';
import { isWriter, type ReconcileState, type Subject } from './state.js';
import { openPullRequestOf, pullRequestOf, receiptOf } from './subject.js';
import { textDigestOf } from './trust.js';

export function effectsOf(items: Subject[], state: ReconcileState): Effect[] {
  const byUrgency = [...items].sort((one, other) => urgencyOf(other) - urgencyOf(one));
  const updates = byUrgency.map((item) => update(item, state));
  return [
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

/** Agents start first. An epic comes last, as its comment speaks of the others. */
function urgencyOf({ launch, desired }: Subject): number {
  if (desired.kind === 'epic') return 0;
  return launch ? 2 : 1;
}

function effect({ ref }: Subject, reason: string, actions: Action[], deferrable = false): Effect {
  return { items: [ref], reason, actions, deferrable };
}

/** The record is written after the writes that it reports as done, so after a crash they are decided again. */
function update(item: Subject, state: ReconcileState): Effect {
  const { desired, current, launch, runStatus } = item;
  const before = [...cardActions(item), ...item.actions.filter(({ kind }) => kind !== 'react')];
  const isRunning = desired.run && (launch || runStatus?.phase !== 'ended');
  const dispatch: Action[] = desired.run && isRunning ? [{ kind: 'dispatch', runId: desired.run.id, launch }] : [];
  const reactions = item.actions.filter(({ kind }) => kind === 'react');

  const joinsQueue = desired.state === 'waiting' && !current.run && epicOf(state, item)?.desired.state === 'working';
  const isCosmetic =
    before.every(({ kind }) => kind === 'describe') && !launch && (joinsQueue || !hasChanged(item, state));
  const reason = `${desired.state}${desired.note && `: ${desired.note}`}`;
  return effect(item, reason, [...before, ...recordActions(item, state), ...dispatch, ...reactions], isCosmetic);
}

function recordActions(item: Subject, state: ReconcileState): Action[] {
  const { current, statusComment: comment } = item;
  // An old command on an issue that has since been closed calls for nothing, not even a comment.
  if (item.desired.state === 'idle' || (current.state === 'idle' && !item.issue.open)) return [];
  const isNews = hasChanged(item, state);
  const desired: SubjectState = isNews
    ? {
        ...item.desired,
        ref: item.ref,
        revision: current.revision + 1,
        spentUsd: item.spentUsd,
        textDigest: textDigestOf(item),
      }
    : current;
  const body = statusComment({ ...item, desired }, state);
  return body === comment?.body ? [] : [{ kind: 'record', record: toRecord(desired), body, isNews }];
}

function hasChanged(item: Subject, state: ReconcileState): boolean {
  const essence = (desired: SubjectState): string => JSON.stringify({ ...toRecord(desired), obeyed: undefined });
  // A stranger's comments must not be able to cause writes, so only a writer's command is written down for its own sake.
  const hasWritersCommand = item.commands.some(({ by }) => isWriter(state, item.repository.name, by.login));
  return hasWritersCommand || essence(item.desired) !== essence(item.current);
}

/** GitHub cannot check a lease, so a worker that was replaced may still post what its successor has. */
function deleteDoubles(item: Subject): Effect {
  const doubles = [item.issue.timeline, ...item.pullRequests.map(({ comments }) => comments)].flatMap(doubledComments);
  const actions = doubles.map((comment): Action => ({ kind: 'delete-double', comment }));
  return effect(item, 'a comment was posted twice', actions, true);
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
  const pushed = items.filter(({ desired }) => pushes.some(({ branch }) => branch === desired.branch));
  const [first, ...others] = pushed.map(({ ref }) => ref);
  const reason = 'verified work is ready';
  return first ? [{ items: [first, ...others], reason, actions: [{ kind: 'push', pushes }], deferrable: false }] : [];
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
