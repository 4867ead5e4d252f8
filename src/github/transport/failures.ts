import pRetry from 'p-retry';
import { NeedsPerson } from '../../core/errors.js';

/** A read got no usable answer. */
export class Unavailable extends Error {
  override name = 'Unavailable';
}

/** A write got no usable answer, so it may or may not have taken effect. */
export class UnknownOutcome extends Error {
  override name = 'UnknownOutcome';
}

/** GitHub said no, and may say otherwise later. */
export class Rejected extends Error {
  override name = 'Rejected';

  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** GitHub said no, and will until someone changes something. GraphQL's refusals carry the status of REST's like. */
export class Refused extends NeedsPerson {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** A write that a dry run kept back. Whoever plans writes should have looked first, so this ends what they were doing. */
export class Withheld extends NeedsPerson {}

export function hasStatus(error: unknown, ...statuses: number[]): error is Rejected | Refused {
  return (error instanceof Rejected || error instanceof Refused) && statuses.includes(error.status);
}

const BACKOFF = { retries: 3, minTimeout: 250, randomize: true };

export function retryRead<Result>(read: () => Promise<Result>): Promise<Result> {
  return pRetry(read, { ...BACKOFF, shouldRetry: ({ error }) => error instanceof Unavailable });
}

/**
 * The client never repeats a write by itself. This runs `write` again while its outcome is unknown, so `write` has to
 * be harmless to repeat, or look first when `again` is true.
 */
export function retryWrite<Result>(write: (again: boolean) => Promise<Result>): Promise<Result> {
  return pRetry((attempt) => write(attempt > 1), {
    ...BACKOFF,
    shouldRetry: ({ error }) => error instanceof UnknownOutcome,
  });
}
