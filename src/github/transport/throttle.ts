import { setTimeout as sleep } from 'node:timers/promises';
import { TryLater } from '../../core/errors.js';
import type { RateLimit, RateLimiter } from '../../core/ports.js';
import { problemsOf, type Reply } from './reply.js';

const MINUTE = 60_000;
/** A longer wait would hold a worker that could be serving another installation. */
const LONGEST_WAIT_MS = 15_000;

/** GitHub allows 900 points a minute. A write costs five, so this leaves room for all of those. */
const REQUESTS: RateLimit[] = [{ limit: 550, windowMs: MINUTE }];
/**
 * GitHub allows 80 requests that create content in a minute and 500 in an hour. It does not say which those are, so
 * every write counts. It also asks for a second between writes when there are many, which the middle rule keeps on
 * average: an epic's claims go at once, and a long run of writes does not.
 */
const WRITES: RateLimit[] = [
  { limit: 75, windowMs: MINUTE },
  { limit: 120, windowMs: 2 * MINUTE },
  { limit: 480, windowMs: 60 * MINUTE },
];

/** What is left of one of GitHub's hourly limits. */
export interface Allowance {
  resource: string;
  limit: number;
  remaining: number;
  /** In milliseconds since the epoch. */
  resetAt: number;
}

export function allowanceIn({ headers }: Reply): Allowance | undefined {
  const resource = headers['x-ratelimit-resource'];
  const figure = (name: string): number => Number(headers[`x-ratelimit-${name}`]);
  if (typeof resource !== 'string') return undefined;
  return { resource, limit: figure('limit'), remaining: figure('remaining'), resetAt: figure('reset') * 1000 };
}

export function isRateLimit(reply: Reply): boolean {
  const { status, headers } = reply;
  // The reply to a new commit has its author's `message`, which may well mention a rate limit.
  if (status === 201) return false;
  if (status === 429) return true;
  if (status === 403 && ('retry-after' in headers || headers['x-ratelimit-remaining'] === '0')) return true;
  return problemsOf(reply).some(
    ({ type = '', message = '' }) =>
      type.startsWith('RATE_LIMIT') || /secondary rate limit|rate limit (already )?exceeded|too quickly/i.test(message),
  );
}

/** Keeps one installation's requests under GitHub's limits, and stops them all when GitHub says so. */
export class Throttle {
  private pausedUntil = 0;
  private strikes = 0;

  constructor(
    private readonly key: string,
    private readonly limiter?: RateLimiter,
  ) {}

  async turn(kind: 'read' | 'write'): Promise<void> {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    await this.unpaused();
    const { limiter, key } = this;
    if (!limiter) return;
    // Another worker's pause is stored under `key`, so that is asked first and no write slot is wasted.
    await waitOut(deadline, () => limiter.take(key, REQUESTS));
    if (kind === 'write') await waitOut(deadline, () => limiter.take(`${key}:writes`, WRITES));
  }

  unpaused(): Promise<void> {
    return waitOut(Date.now() + LONGEST_WAIT_MS, async () => this.pausedUntil - Date.now());
  }

  /** Returns how long the pause is. */
  async pause({ headers }: Reply): Promise<number> {
    const waitMs = Math.max(1000, requestedWait(headers) ?? this.backOff());
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + waitMs);
    await this.limiter?.pause(this.key, this.pausedUntil - Date.now());
    return waitMs;
  }

  succeeded(): void {
    this.strikes = 0;
  }

  /** Requests that were already in flight when the pause began do not lengthen it. */
  private backOff(): number {
    if (this.pausedUntil <= Date.now()) this.strikes++;
    return Math.min(MINUTE * 2 ** Math.max(0, this.strikes - 1), 15 * MINUTE);
  }
}

function requestedWait(headers: Reply['headers']): number | undefined {
  const retryAfter = Number(headers['retry-after']);
  if (Number.isFinite(retryAfter)) return retryAfter * 1000;
  const reset = Number(headers['x-ratelimit-reset']);
  return headers['x-ratelimit-remaining'] === '0' && reset > 0 ? reset * 1000 - Date.now() : undefined;
}

/** Asks again after each wait that `ask` returns, until it returns none. */
async function waitOut(deadline: number, ask: () => Promise<number>): Promise<void> {
  for (;;) {
    const askedAt = Date.now();
    const waitMs = await ask();
    if (waitMs <= 0) return;
    if (askedAt + waitMs > deadline) throw rateLimited(waitMs);
    await sleep(waitMs);
  }
}

export function rateLimited(waitMs: number): TryLater {
  return new TryLater("Waiting for GitHub's rate limit", waitMs);
}
