import { z } from 'zod';
import type { BaseEvent } from '../facts.js';

/** Remembers which events were dealt with: all before `since`, and from then on those in `seen`. */
export const cursorSchema = z.object({
  since: z.number(),
  seen: z.array(z.object({ id: z.string(), at: z.number() })),
});
export type Cursor = z.infer<typeof cursorSchema>;

export const START: Cursor = { since: 0, seen: [] };

/** GitHub can show an event some time after a later one, so the recent past is remembered one by one. */
const LATE_ARRIVAL_MS = 120_000;

type DatedEvent = Pick<BaseEvent, 'id' | 'at'>;

export function isNew(cursor: Cursor, { id, at }: DatedEvent): boolean {
  return Date.parse(at) >= cursor.since && !cursor.seen.some((seen) => seen.id === id);
}

export function past(cursor: Cursor, events: readonly DatedEvent[]): Cursor {
  const fresh = events.filter((each) => isNew(cursor, each)).map(({ id, at }) => ({ id, at: Date.parse(at) }));
  const since = Math.max(cursor.since, ...fresh.map(({ at }) => at - LATE_ARRIVAL_MS));
  return { since, seen: [...cursor.seen, ...fresh].filter(({ at }) => at >= since) };
}
