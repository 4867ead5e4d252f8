import type { Redis } from 'ioredis';
import { keyOf } from './redis.js';

const KEY = keyOf('void-orders');

/**
 * Commands whose author could not write when they were first read. GitHub keeps no history of access, and a stranger
 * may cause no write there, so they are kept here. They never expire, since the comments do not.
 */
export class VoidCommands {
  constructor(private readonly redis: Redis) {}

  async add(keys: string[]): Promise<void> {
    if (keys.length > 0) await this.redis.hset(KEY, Object.fromEntries(keys.map((key) => [key, 1])));
  }

  async among(keys: string[]): Promise<Set<string>> {
    const marks = keys.length > 0 ? await this.redis.hmget(KEY, ...keys) : [];
    return new Set(keys.filter((_, at) => marks[at] !== null));
  }
}
