import type { Redis } from 'ioredis';
import type { Hint } from '../core/hints.js';
import type { Key } from '../core/keys.js';
import type { Log } from '../core/ports.js';
import { isFlooded } from '../store/comment-rate.js';
import { ExpectedEvents } from '../store/expected-events.js';
import { Queues } from '../store/queues.js';
import { connectRedis, WEB_REDIS } from '../store/redis.js';
import { noteWebhook } from '../store/sweep-schedule.js';
import { Watermarks } from '../store/watermarks.js';
import { inBatches } from './batches.js';

/** A webhook can arrive after the first orders in a repository that was only just created. */
const DELIVERY_DELAY_MS = 60_000;

/** What the HTTP server needs of Redis. While Redis is down, all of it fails at once. */
export interface Ingress {
  redis: Redis;
  queues: Queues;
  /** For each delivery, which also shows that webhooks arrive. Resolves once the hints are queued. */
  take(hints: Hint[]): Promise<void>;
  healthy(): Promise<boolean>;
  close(): Promise<void>;
}

export async function openIngress(redisUrl: string, log: Log): Promise<Ingress> {
  const redis = await connectRedis(redisUrl, WEB_REDIS, log);
  const queues = new Queues(redis, log);
  const watermarks = new Watermarks(redis);
  const traces = new ExpectedEvents(redis);

  async function queue(hints: Hint[]): Promise<void> {
    const places = hints.filter((hint) => hint.kind === 'repository');
    const keys = places.map(({ repo, issue }): Key => (issue ? { repo, issue } : { repo, all: true }));
    const flooded = await Promise.all(keys.map((key, at) => places[at]?.canWait && isFlooded(redis, key)));
    const cards = hints.filter((hint) => hint.kind === 'card');
    const added = hints.flatMap((hint) => (hint.kind === 'installed' ? hint.repos : []));
    await Promise.all([
      noteWebhook(redis),
      // Before the nudges, so that the pass which they start finds them.
      traces.note(hints.flatMap((hint) => (hint.kind === 'trace' ? hint.trace : []))),
      queues.enqueue(keys.filter((_, at) => !flooded[at])),
      ...keys.filter((_, at) => flooded[at]).map((key) => queues.enqueueDebounced(key)),
      ...cards.map(({ installationId, issueId }) => queues.locate(installationId, issueId)),
      ...added.map((repo) => watermarks.set('added', repo, new Date(Date.now() - DELIVERY_DELAY_MS))),
    ]);
  }

  return {
    redis,
    queues,
    take: inBatches(queue),
    healthy: async () => (await redis.ping()) === 'PONG',
    async close(): Promise<void> {
      await queues.close();
      redis.disconnect();
    },
  };
}
