// What an item's base has to contain for its blockers to count as satisfied.
import type { Ref } from '../core/refs.js';
import type { StackEntries, StackEntry } from './entries.js';

export interface Need {
  blocker: Ref;
  /** Without one, the need is for the blocker's branch, wherever this pass puts it. */
  landing?: string;
}

/** Items that turned out to change nothing, each with the item that it sat on. */
export type Emptied = ReadonlyMap<Ref, Ref | undefined>;

export function needsOf(entries: StackEntries, emptied: Emptied, entry: StackEntry): Need[] {
  const needs: Need[] = entry.landings.map((landing) => ({ blocker: entry.ref, landing }));
  const blockers = new Set(entry.blockers);
  for (const blocker of blockers) {
    const { standing, landings = [] } = entries.get(blocker) ?? {};
    const standIn = standing?.kind === 'carried' ? standing.by : emptied.get(blocker);
    needs.push(...landings.map((landing) => ({ blocker, landing })));
    if (standIn) blockers.add(standIn);
    else if (standing?.kind !== 'landed' && !emptied.has(blocker) && blocker !== entry.ref) needs.push({ blocker });
  }
  return needs;
}
