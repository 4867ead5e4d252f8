import type { Redis } from 'ioredis';
import type { Hint } from '../core/hints.js';
import type { Log } from '../core/ports.js';
import { Bookmarks } from '../store/bookmarks.js';
import { noteWebhook } from '../store/pace.js';
import { Queues } from '../store/queues.js';
import { connectRedis, IMPATIENT } from '../store/redis.js';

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
  const redis = await connectRedis(redisUrl, IMPATIENT, log);
  const queues = new Queues(redis, log);
  const bookmarks = new Bookmarks(redis);

  function take(hint: Hint): Promise<unknown> {
    switch (hint.kind) {
      case 'repository':
        return queues.nudge(hint.repo, hint.issue);
      case 'card':
        return queues.locate(hint.installationId, hint.issueId);
      case 'installed':
        return Promise.all(
          hint.repos.map((repo) => bookmarks.set('added', repo, new Date(Date.now() - DELIVERY_DELAY_MS))),
        );
    }
  }

  return {
    redis,
    queues,
    take: async (hints) => void (await Promise.all([noteWebhook(redis), ...hints.map(take)])),
    healthy: async () => (await redis.ping()) === 'PONG',
    async close(): Promise<void> {
      await queues.close();
      redis.disconnect();
    },
  };
}
