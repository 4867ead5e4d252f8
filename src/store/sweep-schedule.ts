import type { Redis } from 'ioredis';
import { keyOf } from './redis.js';

const STARTED = keyOf('pace', 'started');
const HEARD = keyOf('pace', 'heard');
const RESTING = keyOf('pace', 'resting');

export async function noteWebhook(redis: Redis): Promise<void> {
  await redis.set(HEARD, Date.now());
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
    await this.redis.multi().set(STARTED, Date.now()).del(RESTING).exec();
  }

  /** `heardAt` is when the last webhook arrived, and is missing unless they can be relied on. */
  async read(): Promise<{ startedAt: number; heardAt: number | undefined }> {
    const [started, heard] = await this.redis.mget(STARTED, HEARD);
    return { startedAt: Number(started), heardAt: heard ? Number(heard) : undefined };
  }

  async distrustWebhooks(): Promise<void> {
    await this.redis.del(HEARD);
  }

  /** Whether a sweep is due. If so, no other is for `ms`. */
  async takeTurn(ms: number): Promise<boolean> {
    return this.isFixed || (await this.redis.set(RESTING, '', 'PX', ms, 'NX')) === 'OK';
  }

  async restFor(ms: number): Promise<void> {
    await this.redis.set(RESTING, '', 'PX', Math.max(1, ms));
  }
}
