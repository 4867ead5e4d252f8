import type { Redis } from 'ioredis';
import type { ExpectedEvent } from '../core/facts.js';
import { AWAIT_MS } from '../core/reconcile/expected-events.js';
import { keyOf } from './redis.js';

const MAX_KEPT = 20;

const NOTE = `
for at, key in ipairs(KEYS) do
  if redis.call('RPUSH', key, ARGV[at]) > ${MAX_KEPT} then redis.call('LPOP', key) end
  redis.call('PEXPIRE', key, ${AWAIT_MS})
end`;

/** What the latest webhooks about each issue and pull request have reported. */
export class ExpectedEvents {
  constructor(private readonly redis: Redis) {}

  /** One command, however many they are: five for each would be most of what a webhook costs. */
  async note(events: readonly ExpectedEvent[]): Promise<void> {
    if (events.length === 0) return;
    const keys = events.map(({ on }) => keyOf('traces', on));
    const noted = events.map((event) => JSON.stringify({ trace: event, heardAt: Date.now() }));
    await this.redis.eval(NOTE, keys.length, keys.concat(noted));
  }

  async on(ids: string[]): Promise<{ event: ExpectedEvent; heardAt: number }[]> {
    const lists = await Promise.all(ids.map((id) => this.redis.lrange(keyOf('traces', id), 0, -1)));
    return lists
      .flat()
      .map((noted) => JSON.parse(noted))
      .map(({ trace: event, heardAt }) => ({ event, heardAt }));
  }
}
