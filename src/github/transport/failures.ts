import { setTimeout as sleep } from 'node:timers/promises';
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

/** GitHub said no, and will until someone changes something. A GraphQL error gets the matching REST status. */
export class Refused extends NeedsPerson {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** A dry run did not send this write. Callers should check for a dry run first, so this ends their operation. */
export class Withheld extends NeedsPerson {}

export function hasStatus(error: unknown, ...statuses: number[]): error is Rejected | Refused {
  return (error instanceof Rejected || error instanceof Refused) && statuses.includes(error.status);
}

/** A rejection handler for refusals that are an answer in themselves, such as the 404 for what does not exist. */
export function tolerate(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasStatus(error, ...statuses)) throw error;
  };
}

/** A rejection handler for a call that was signed with the App's own key. */
export function blameIdentity(...statuses: number[]): (error: unknown) => never {
  return (error) => {
    if (!hasStatus(error, ...statuses)) throw error;
    throw new NeedsPerson(`Check the App's id, its private key and this machine's clock. ${error.message}`);
  };
}

const BACKOFF = { retries: 3, minTimeout: 250, randomize: true };
/** Something that was just created can be missing from lists for a moment. */
const LISTING_LAG_MS = 2000;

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

/** For a write that would make a duplicate if repeated. After an unknown outcome it calls `find` before retrying. */
export function createOnce<Made>(create: () => Promise<Made>, find: () => Promise<Made | undefined>): Promise<Made> {
  const findLate = (): Promise<Made | undefined> => sleep(LISTING_LAG_MS).then(find);
  return retryWrite(async (again) => (again && ((await find()) ?? (await findLate()))) || create());
}
