import type { Redis } from 'ioredis';
import { type RepoName, repoNameSchema } from '../core/refs.js';
import { keyOf } from './redis.js';

/**
 * `added`: when the repository joined the installation. `swept`: up to when a sweep has read its changes.
 * `rehearsed`: the same, for a dry run. `listed`, which is an owner's: when a sweep last listed its repositories.
 */
type Watermark = 'added' | 'swept' | 'rehearsed' | 'listed';

/** Points in the history of a repository or an owner, as ISO 8601 times. */
export class Watermarks {
  constructor(private readonly redis: Redis) {}

  async read(watermark: Watermark, name: string): Promise<string | undefined> {
    return (await this.redis.hget(keyOf('bookmarks', watermark), name)) ?? undefined;
  }

  async set(watermark: Watermark, name: string, time: Date): Promise<void> {
    await this.redis.hset(keyOf('bookmarks', watermark), name, time.toISOString().replace(/\.\d+Z$/, 'Z'));
  }

  async delete(watermark: Watermark, name: string): Promise<void> {
    await this.redis.hdel(keyOf('bookmarks', watermark), name);
  }

  async repositoriesWith(watermark: Watermark): Promise<RepoName[]> {
    return repoNameSchema.array().parse(await this.redis.hkeys(keyOf('bookmarks', watermark)));
  }
}
