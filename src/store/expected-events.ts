import type { Redis } from 'ioredis';
import type { ExpectedEvent } from '../core/facts.js';
import { AWAIT_MS } from '../core/reconcile/expected-events.js';
import { keyOf } from './redis.js';

const MAX_KEPT = 20;

/** What the latest webhooks about each issue and pull request have reported. */
export class ExpectedEvents {
  constructor(private readonly redis: Redis) {}

  async note(events: readonly ExpectedEvent[]): Promise<void> {
    const { redis } = this;
    const writes = events.flatMap((event) => {
      const key = keyOf('traces', event.on);
      const noted = JSON.stringify({ trace: event, heardAt: Date.now() });
      return [redis.rpush(key, noted), redis.ltrim(key, -MAX_KEPT, -1), redis.pexpire(key, AWAIT_MS)];
    });
    await Promise.all(writes);
  }

  async on(ids: string[]): Promise<{ event: ExpectedEvent; heardAt: number }[]> {
    const lists = await Promise.all(ids.map((id) => this.redis.lrange(keyOf('traces', id), 0, -1)));
    return lists
      .flat()
      .map((noted) => JSON.parse(noted))
      .map(({ trace: event, heardAt }) => ({ event, heardAt }));
  }
}
