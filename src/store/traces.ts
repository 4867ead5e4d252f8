import type { Redis } from 'ioredis';
import type { Trace } from '../core/hints.js';
import { keyOf } from './redis.js';

/** After this long, it is left to the sweep. The comment may also have been deleted. */
export const AWAIT_MS = 60_000;
const MAX_KEPT = 20;

/** What the latest webhooks about each issue and pull request have told of. */
export class Traces {
  constructor(private readonly redis: Redis) {}

  async note(trace: Trace): Promise<void> {
    const key = keyOf('traces', trace.on);
    const noted = JSON.stringify({ trace, heardAt: Date.now() });
    await this.redis.multi().rpush(key, noted).ltrim(key, -MAX_KEPT, -1).pexpire(key, AWAIT_MS).exec();
  }

  async on(ids: string[]): Promise<{ trace: Trace; heardAt: number }[]> {
    const lists = await Promise.all(ids.map((id) => this.redis.lrange(keyOf('traces', id), 0, -1)));
    return lists.flat().map((noted) => JSON.parse(noted));
  }
}
