// A webhook can arrive before the API shows what it reports. The pass would find no command, and no second webhook comes.
import type { ExpectedEvent } from '../facts.js';
import type { ObservedIssue, ReconcileState, Subject } from './state.js';
import { requeue } from './transitions.js';

/** After this long the event is left to the sweep. A comment may also have been deleted. */
export const AWAIT_MS = 60_000;
const FIRST_WAIT_MS = 1000;
/** A payload has the time of the issue or the card, which is not quite that of the event. */
const SLACK_MS = 2000;

/** Has the issue read again, at doubling intervals, while it lacks an event that a webhook has reported. */
export function awaitEvents(item: Subject, { now }: ReconcileState): Subject {
  const missing = (item.expectedEvents ?? []).filter(({ event }) => !shows(item, event));
  const age = now - Math.max(...missing.map(({ heardAt }) => heardAt));
  return age < AWAIT_MS ? requeue(item, 'GitHub does not show an event yet', Math.max(FIRST_WAIT_MS, age)) : item;
}

export function shows({ issue, pullRequests }: ObservedIssue, event: ExpectedEvent): boolean {
  if ('id' in event) {
    const written = [...issue.timeline, ...pullRequests.flatMap(({ comments, reviews }) => [...comments, ...reviews])];
    return written.some(({ id }) => id === event.id);
  }
  return issue.timeline.some(
    (entry) =>
      entry.kind === event.kind &&
      Date.parse(entry.at) >= Date.parse(event.at) - SLACK_MS &&
      ('label' in entry ? entry.label : undefined) === event.label,
  );
}
