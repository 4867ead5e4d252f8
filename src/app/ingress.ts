import type { Redis } from 'ioredis';
import type { Log } from '../core/ports.js';
import { Queues } from '../store/queues.js';
import { connectRedis, WEB_REDIS } from '../store/redis.js';

/** The HTTP server's connection to Redis. While Redis is down, every call on it fails at once. */
export interface Ingress {
  redis: Redis;
  queues: Queues;
  healthy(): Promise<boolean>;
  close(): Promise<void>;
}

export async function openIngress(redisUrl: string, log: Log): Promise<Ingress> {
  const redis = await connectRedis(redisUrl, WEB_REDIS, log);
  const queues = new Queues(redis, log);
  return {
    redis,
    queues,
    healthy: async () => (await redis.ping()) === 'PONG',
    async close(): Promise<void> {
      await queues.close();
      redis.disconnect();
    },
  };
}
