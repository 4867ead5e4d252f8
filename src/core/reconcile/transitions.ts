// The few ways in which a record changes state. Every stage of `decide` goes through these.

import { digestOf } from '../digest.js';
import { keyFor } from '../keys.js';
import { findOwnComment, onceMarker } from '../record/marker.js';
import type { Cause, RunRecord } from '../record/record.js';
import type { SharedState, SubjectState } from '../record/states.js';
import type { Ref } from '../refs.js';
import { type StopReason, stopNotice } from '../views/notices.js';
import type { Action, Launch } from './actions.js';
import { whyUnapproved } from './approval.js';
import { capsOf } from './budgets.js';
import type { ReconcileState, Subject } from './state.js';
import { isEpic, openPullRequestOf } from './subject.js';
import { hasStrangersText } from './trust.js';

export function amend<State extends SubjectState>(
  item: Subject<State>,
  changes: Partial<State> | Partial<SharedState>,
): Subject<State> {
  return { ...item, desired: { ...item.desired, ...changes } };
}

export function requeue(item: Subject, why: string, afterMs?: number): Subject {
  return { ...item, requeue: [...(item.requeue ?? []), { key: keyFor(item.ref), why, afterMs }] };
}

export function act(item: Subject, ...actions: Action[]): Subject {
  return { ...item, actions: [...item.actions, ...actions] };
}

export function hasSaid(item: Subject, key: string, on: Ref): boolean {
  const entries = item.pullRequests.find(({ ref }) => ref === on)?.comments ?? item.issue.timeline;
  return findOwnComment(entries, onceMarker(key)) !== undefined;
}

export function sayOnce(item: Subject, key: string, text: string, on: Ref = item.ref): Subject {
  const marker = onceMarker(key);
  return hasSaid(item, key, on) ? item : act(item, { kind: 'comment', on, marker, body: `${marker}\n${text}` });
}

export function become<State extends SubjectState>(
  item: Subject<State>,
  state: SharedState['state'],
  note: string,
): Subject<State> {
  // A stop that is overtaken within one pass was never a stop, so its notice goes with it.
  const overtaken = item.desired.stop && onceMarker(item.desired.stop.id);
  const actions = item.actions.filter((action) => action.kind !== 'comment' || action.marker !== overtaken);
  // A waiting item keeps its stop until it starts, since that names the run to carry on.
  const stop = state === 'waiting' ? item.desired.stop : undefined;
  const keepsRun = state === 'waiting' || state === 'working';
  return amend({ ...item, actions }, { state, note, stop, ...(!keepsRun && { run: undefined, parked: undefined }) });
}

export function stop(item: Subject, details: StopReason): Subject {
  const { current, desired } = item;
  const id = digestOf('stop', item.ref, current.revision, desired.approval?.id, details.cause);
  const stopped = amend(
    { ...become(item, 'stopped', details.headline), starting: false, launch: undefined },
    { stop: { id, cause: details.cause, run: desired.run ?? desired.stop?.run } },
  );
  return details.quiet ? stopped : sayOnce(stopped, id, stopNotice(stopped, details));
}

export function closePullRequest(item: Subject): Subject {
  const pullRequest = openPullRequestOf(item);
  return pullRequest ? act(item, { kind: 'close-pull-request', pullRequest }) : item;
}

/** A pull request that seems empty may have been merged since it was read, so the next pass sees it closed first. */
export function leaveUnchanged(item: Subject, note: string): Subject {
  return openPullRequestOf(item)
    ? requeue(closePullRequest(item), 'its pull request was closed')
    : become(item, 'unchanged', note);
}

export function stoppedBy({ desired }: Subject, ...causes: Cause[]): boolean {
  return desired.state === 'stopped' && causes.some((cause) => cause === desired.stop?.cause);
}

/** An epic stays `working`, since its children go by that. */
export function waitingState(item: Subject): 'working' | 'waiting' {
  return isEpic(item) ? 'working' : 'waiting';
}

export function queue(item: Subject): Subject {
  return { ...become(item, waitingState(item), 'Waiting for a free slot.'), starting: false, queued: true };
}

export function launch(
  item: Subject,
  state: ReconcileState,
  what: Launch,
  note: string,
  carry: Partial<RunRecord> = {},
): Subject {
  if (item.problem) return stop(item, { cause: 'unworkable', headline: item.problem });
  if (!item.issue.open && openPullRequestOf(item))
    return stop(item, { cause: 'closed', headline: 'Its pull request needs more work, but the issue is closed.' });
  const unapproved = whyUnapproved(state, item, what.task);
  if (unapproved) return stop(item, { cause: 'unapproved', headline: unapproved });
  if (item.queued) return queue(item);
  const run: RunRecord = {
    ...carry,
    id: `run-${digestOf(item.ref, state.nonce).slice(0, 12)}`,
    kind: what.task.kind,
    held: hasStrangersText(state, item),
    capsUsd: capsOf(state, item),
  };
  return amend({ ...become(item, 'working', note), launch: what }, { run, parked: undefined });
}
