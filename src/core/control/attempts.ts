// Starting an item, carrying it on and starting it over, whoever asks: a writer, or its epic.
import type { Approval } from '../record/record.js';
import { guidanceOf } from './guidance.js';
import { pullRequestOf } from './item.js';
import type { Order } from './orders.js';
import type { Item, World } from './snapshot.js';
import { amend, become, closePullRequest, stop, stoppedBy } from './transitions.js';

export function approvalBy({ id, at, by }: Order, item: Item, retry: boolean): Approval {
  return { id, at, by: by.login, on: item.ref, retry, seenText: item.recorded.textDigest };
}

export function stopClosed(item: Item): Item {
  const wasRunning = item.recorded.run !== undefined;
  return stop(item, { cause: 'closed', headline: 'The issue was closed.', quiet: !wasRunning });
}

export function release(item: Item): Item {
  const run = item.record.stop?.run;
  return amend(become(item, 'working', 'Publishing.'), { run: run && { ...run, held: false } });
}

/** Starts the item, or carries on with what was kept. Work that is under way is left to go on. */
export function resume(item: Item, world: World, approval: Approval): Item {
  const { record } = item;
  if (record.run) return item;
  if (record.state === 'done' || record.state === 'unchanged')
    return amend(restart(item, approval), { idea: undefined });
  // The run itself went well, so without guidance only the write that was refused is tried again.
  if (
    stoppedBy(item, 'refused') &&
    !guidanceOf(amend(item, { approval }), world) &&
    item.runStatus?.phase === 'ended' &&
    item.runStatus.runId === record.stop?.run?.id
  ) {
    return amend(become(item, 'working', ''), { approval, run: record.stop.run });
  }
  const pullRequest = pullRequestOf(item);
  const dismissed = pullRequest?.state === 'closed' ? pullRequest.ref : record.dismissed;
  const state = record.state === 'review' ? 'review' : 'waiting';
  return amend(become(item, state, record.note), { approval, dismissed });
}

/** The old branch stays, with whatever people pushed to it; only its pull request is closed. */
export function restart(item: Item, approval: Approval): Item {
  const { record } = item;
  return amend(closePullRequest(become(item, 'waiting', '')), {
    approval,
    attempt: record.attempt + (record.state === 'idle' ? 0 : 1),
    formerBranches: [...record.formerBranches, ...(record.branch && pullRequestOf(item) ? [record.branch] : [])],
    branch: undefined,
    pullRequest: undefined,
    place: undefined,
    report: undefined,
    run: undefined,
    stop: undefined,
  });
}
