// What every command and tool says about one issue.

import type { Issue } from '../facts.js';
import { cardOf } from '../reconcile/cards.js';
import type { Subject } from '../reconcile/state.js';
import type { State } from '../record/record.js';

export interface IssueSummary extends Pick<Issue, 'ref' | 'url' | 'title' | 'open'> {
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
