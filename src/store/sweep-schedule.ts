import type { Redis } from 'ioredis';
import { keyOf } from './redis.js';

const STARTED = keyOf('pace', 'started');
const LAST_WEBHOOK = keyOf('pace', 'heard');
const NOT_DUE = keyOf('pace', 'resting');

export async function noteWebhook(redis: Redis): Promise<void> {
  await redis.set(LAST_WEBHOOK, Date.now());
}

/** When the next sweep is due, as all workers share it. */
export class SweepSchedule {
  constructor(
    private readonly redis: Redis,
    /** The operator has set the interval, and no sweep is skipped. */
    private readonly isFixed: boolean,
  ) {}

  /** Anything may have happened while the service was down. */
  async restart(): Promise<void> {
    await this.redis.multi().set(STARTED, Date.now()).del(NOT_DUE).exec();
  }

  /** `heardAt` is when the last webhook arrived, and is missing while webhooks cannot be relied on. */
  async read(): Promise<{ startedAt: number; heardAt: number | undefined }> {
    const [started, heard] = await this.redis.mget(STARTED, LAST_WEBHOOK);
    return { startedAt: Number(started), heardAt: heard ? Number(heard) : undefined };
  }

  async distrustWebhooks(): Promise<void> {
    await this.redis.del(LAST_WEBHOOK);
  }

  /** Returns whether a sweep is due. If it is, no other will be due for `ms`. */
  async claimSweep(ms: number): Promise<boolean> {
    return this.isFixed || (await this.redis.set(NOT_DUE, '', 'PX', ms, 'NX')) === 'OK';
  }

  async postpone(ms: number): Promise<void> {
    await this.redis.set(NOT_DUE, '', 'PX', Math.max(1, ms));
  }
}
