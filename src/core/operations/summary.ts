// What every command and tool says about one issue.
import { cardOf } from '../reconcile/cards.js';
import type { Subject } from '../reconcile/state.js';
import type { State } from '../record/record.js';
import type { Ref } from '../refs.js';

export interface IssueSummary {
  ref: Ref;
  url: string;
  title: string;
  open: boolean;
  /** The status of its card. */
  status?: string | undefined;
  /** Armature's state for it, from the status comment. */
  state: State;
}

export function issueSummaryOf(item: Subject): IssueSummary {
  const { ref, url, title, open } = item.issue;
  return { ref, url, title, open, status: cardOf(item)?.status, state: item.desired.state };
}

/** What `now` adds to `before`, where both are views of a list that grows at its end and is trimmed at its start. */
export function linesAfter(before: readonly string[], now: readonly string[]): string[] {
  const trimmed = before.findIndex((_, start) => before.slice(start).every((line, index) => line === now[index]));
  return now.slice(trimmed === -1 ? 0 : before.length - trimmed);
}
