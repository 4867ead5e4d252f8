// Starting an item, carrying it on and starting it over, whoever asks: a writer, or its epic.

import type { Approval } from '../../record/record.js';
import { guidanceOf, unheardGuidanceOf } from '../commands/guidance.js';
import type { Command, ReconcileState, Subject } from '../state.js';
import { isPlanning, pullRequestOf } from '../subject.js';
import { amend, become, closePullRequest, stop, stoppedBy } from '../transitions.js';

export type StartName = 'work' | 'retry' | 'restart';

export function approvalBy({ id, at, by }: Command, item: Subject, retry: boolean): Approval {
  return { id, at, by: by.login, on: item.ref, retry, seenText: item.current.textDigest };
}

export function stopClosed(item: Subject): Subject {
  const wasRunning = item.current.run !== undefined;
  return stop(item, { cause: 'closed', headline: 'The issue was closed.', quiet: !wasRunning });
}

export function release(item: Subject): Subject {
  const run = item.desired.stop?.run;
  return amend(become(item, 'working', 'Publishing.'), { run: run && { ...run, held: false } });
}

/** What `work`, `retry` and `restart` do to an issue that is not worked as an epic. */
export function startItem(item: Subject, state: ReconcileState, approval: Approval, name: StartName): Subject {
  if (name === 'restart') return restart(item, approval);
  const leavesPlanning = name === 'work' && isPlanning(item) && !item.desired.run && !pullRequestOf(item);
  return leavesPlanning ? restartAsItem(item, approval) : resume(item, state, approval);
}

function restartAsItem(item: Subject, approval: Approval): Subject {
  const restarted = restart(item, approval);
  return { ...restarted, desired: { ...restarted.desired, kind: 'item' } };
}

/** Starts the item, or carries on with what was kept. Work that is under way is left to go on. */
export function resume(item: Subject, state: ReconcileState, approval: Approval): Subject {
  const { desired } = item;
  if (desired.run) return item;
  if (desired.state === 'done' || desired.state === 'unchanged') return restartAsItem(item, approval);
  // The run itself went well, so without guidance only the write that was refused is tried again.
  if (
    stoppedBy(item, 'refused') &&
    !guidanceOf(amend(item, { approval }), state) &&
    item.runStatus?.phase === 'ended' &&
    item.runStatus.runId === desired.stop?.run?.id
  ) {
    return amend(become(item, 'working', ''), { approval, run: desired.stop.run });
  }
  const pullRequest = pullRequestOf(item);
  const dismissed = pullRequest?.state === 'closed' ? pullRequest.ref : desired.dismissed;
  const resumed = desired.state === 'review' ? 'review' : 'waiting';
  return amend(become(item, resumed, desired.note), {
    approval: { ...approval, guidedBy: unheardGuidanceOf(item, state) },
    dismissed,
  });
}

/** The old branch stays, with whatever people pushed to it; only its pull request is closed. */
export function restart(item: Subject, approval: Approval): Subject {
  const { desired } = item;
  return amend(closePullRequest(become(item, 'waiting', '')), {
    approval,
    attempt: desired.attempt + (desired.state === 'idle' ? 0 : 1),
    formerBranches: [...desired.formerBranches, ...(desired.branch && pullRequestOf(item) ? [desired.branch] : [])],
    branch: undefined,
    pullRequest: undefined,
    place: undefined,
    report: undefined,
    run: undefined,
    stop: undefined,
  });
}
