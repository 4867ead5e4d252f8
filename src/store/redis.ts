import { Redis, type RedisOptions } from 'ioredis';
import { messageOf, NeedsPerson } from '../core/errors.js';
import type { Log } from '../core/ports.js';

/** How long anything is kept after it was last written. */
export const RETENTION_SECONDS = 30 * 24 * 60 * 60;

/** The version in every key is that of the stored formats. */
export function keyOf(...parts: (string | number)[]): string {
  return ['armature', 'v1', ...parts].join(':');
}

export async function readJson<Value>(redis: Redis, key: string): Promise<Value | undefined> {
  const json = await redis.get(key);
  return json === null ? undefined : JSON.parse(json);
}

/** Commands wait out an outage, which is what jobs want. */
export const WORKER_REDIS: RedisOptions = { maxRetriesPerRequest: null };
/** Commands fail at once in an outage, so that a webhook is never left hanging. */
export const WEB_REDIS: RedisOptions = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 2000 };

export async function connectRedis(url: string, options: RedisOptions, log: Log): Promise<Redis> {
  const redis = new Redis(url, { ...options, lazyConnect: true });
  let failure: unknown;
  redis.on('error', (error) => {
    failure = error;
    log.debug({ err: error }, 'Redis connection failed');
  });
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    const { host, port } = redis.options;
    throw new NeedsPerson(
      `Cannot use Redis at ${host}:${port} (${messageOf(failure ?? error)}). Start it, or correct REDIS_URL.`,
    );
  }
  return redis;
}
