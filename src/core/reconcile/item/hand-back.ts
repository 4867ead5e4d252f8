// An item whose pull request is open, on the right base and at the right commit, goes to review.

import type { IssueRecord } from '../../record/record.js';
import type { Placement } from '../../stack-layout.js';
import { shorten } from '../../text/characters.js';
import { stackNote } from '../../views/pull-request.js';
import type { Receipt } from '../../work/receipt/receipt.js';
import type { Action } from '../actions.js';
import type { ReconcileState, Subject } from '../state.js';
import { openPullRequestOf, readyWorkOf, receiptOf } from '../subject.js';
import { act, amend, become, requeue } from '../transitions.js';

export type Settled = Extract<Placement, { kind: 'settled' }>;

const MAX_SUMMARY_LENGTH = 1500;
const MAX_RULING_LENGTH = 400;
const MAX_RULINGS = 10;

export function handBack(item: Subject, state: ReconcileState, placement: Settled): Subject {
  const { desired } = item;
  const pullRequest = openPullRequestOf(item);
  if (!pullRequest) return item;
  const { parent, target, change, tree, verified } = placement;
  const receipt = receiptOf(item);
  const stack = stackNote(item, state, placement);
  const criteria = receipt?.criteria.filter(({ met }) => met) ?? [];
  const login = desired.approval?.by;
  const itsTurn = isItsTurn(item, state);

  const actions: Action[] = [];
  if (receipt || !pullRequest.body.includes(stack))
    actions.push({ kind: 'describe', pullRequest, description: { receipt, stack } });
  // On its first hand-back a draft is always Armature's own. Later, a person may have made it one.
  const isFirst = desired.pullRequest !== pullRequest.ref;
  if (itsTurn && pullRequest.draft && (desired.drafted || isFirst))
    actions.push({ kind: 'set-draft', pullRequest, draft: false });
  if (login && isFirst) actions.push({ kind: 'request-review', pullRequest, login });
  if (criteria.length > 0) actions.push({ kind: 'tick', criteria });

  // An item that has changed places with this one cannot move until this pull request has left its branch.
  const moved = target === pullRequest.baseBranch ? item : requeue(item, 'its pull request was retargeted');
  return amend(act(become(answerFeedback(moved), 'review', ''), ...actions), {
    pullRequest: pullRequest.ref,
    drafted: itsTurn ? undefined : true,
    place: { ...desired.place, parent, base: change.base, ...(verified && { head: change.head, tree }) },
    followUps: desired.run?.followUps ?? desired.followUps,
    report: receipt ? reportOf(receipt) : desired.report,
  });
}

/** Whether its pull request belongs on the default branch, and shows only its own change there. */
export function isItsTurn({ ref, trunk }: Subject, { layout }: ReconcileState): boolean {
  const placement = layout?.placements.get(ref);
  return !!placement && 'target' in placement && placement.target === trunk?.name && !placement.showsOthers;
}

/** Replies to the feedback that the item's finished run was given. */
export function answerFeedback(item: Subject): Subject {
  const pullRequest = openPullRequestOf(item);
  const replies = readyWorkOf(item)?.replies ?? [];
  const runId = item.desired.run?.id;
  return pullRequest && runId && replies.length > 0
    ? act(item, { kind: 'answer-feedback', pullRequest, runId, replies })
    : item;
}

function reportOf({ title, summary, rulings }: Receipt): IssueRecord['report'] {
  return {
    title,
    summary: shorten(summary, MAX_SUMMARY_LENGTH),
    rulings: rulings.slice(0, MAX_RULINGS).map((ruling) => shorten(ruling, MAX_RULING_LENGTH)),
  };
}
