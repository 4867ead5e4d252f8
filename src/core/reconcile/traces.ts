// A webhook can arrive before the API shows what it tells of. The pass would find no order, and no second webhook comes.

import type { ExpectedEvent } from '../hints.js';
import type { ObservedIssue } from './state.js';

/** A payload has the time of the issue or the card, which is not quite that of the event. */
const SLACK_MS = 2000;

export function shows({ issue, pullRequests }: ObservedIssue, trace: ExpectedEvent): boolean {
  if ('id' in trace) {
    const written = [...issue.timeline, ...pullRequests.flatMap(({ comments, reviews }) => [...comments, ...reviews])];
    return written.some(({ id }) => id === trace.id);
  }
  return issue.timeline.some(
    (entry) =>
      entry.kind === trace.kind &&
      Date.parse(entry.at) >= Date.parse(trace.at) - SLACK_MS &&
      ('label' in entry ? entry.label : undefined) === trace.label,
  );
}
