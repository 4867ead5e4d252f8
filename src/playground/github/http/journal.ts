import type { SeenRequest } from './exchange.js';

export interface JournalEntry extends SeenRequest {
  at: string;
  status: number;
  /** It asked for a change and was not refused. */
  wrote: boolean;
  createdContent: boolean;
  /** It drew on a primary rate limit. */
  counted: boolean;
  /** The reply was a test's fault, not the simulator's own. */
  faulted: boolean;
  reply?: unknown;
}

export interface Counts {
  requests: number;
  /** Those that drew on a primary rate limit. */
  counted: number;
  writes: number;
  createdContent: number;
}

const NONE: Counts = { requests: 0, counted: 0, writes: 0, createdContent: 0 };
const RECENT = 2000;

/** Adds to a list that keeps only its latest entries, since a playground may run for hours. */
export function remember<Entry>(list: Entry[], entry: Entry, keepAll: boolean): void {
  if (list.push(entry) > RECENT && !keepAll) list.shift();
}

export class Journal {
  readonly entries: JournalEntry[] = [];
  readonly #counts = new Map<string | null, Counts>();

  constructor(private readonly keepBodies: boolean) {}

  write({ body, reply, ...entry }: JournalEntry): void {
    const bodies = this.keepBodies && { body, reply: reply && JSON.parse(JSON.stringify(reply)) };
    remember(this.entries, { ...entry, ...bodies }, this.keepBodies);
    const { requests, counted, writes, createdContent } = this.countsOf(entry.actor);
    this.#counts.set(entry.actor, {
      requests: requests + 1,
      counted: counted + Number(entry.counted),
      writes: writes + Number(entry.wrote),
      createdContent: createdContent + Number(entry.createdContent),
    });
  }

  countsOf(actor: string | null): Counts {
    return this.#counts.get(actor) ?? NONE;
  }
}
