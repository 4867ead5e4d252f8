// Errors are sorted by what happens next. Anything else is a fault or a passing failure: it is logged and retried.

/** Only a person can mend this, and the message tells them how. It is shown without a stack trace. */
export class NeedsPerson extends Error {
  override name = 'NeedsPerson';
}

/** Nothing is wrong that time will not mend: a rate limit, say. */
export class TryLater extends Error {
  override name = 'TryLater';

  constructor(
    message: string,
    readonly waitMs: number,
  ) {
    super(message);
  }
}

/** Someone changed what a write was based on. Nothing more is written until it has been read again. */
export class LostRace extends Error {
  override name = 'LostRace';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
