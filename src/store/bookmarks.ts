import type { Redis } from 'ioredis';
import type { RepoName } from '../core/refs.js';
import { keyOf } from './redis.js';

/**
 * `added`: when the repository joined the installation. `swept`: up to when a sweep has read its changes.
 * `rehearsed`: the same, for a dry run.
 */
type Bookmark = 'added' | 'swept' | 'rehearsed';

/** Points in a repository's history, as ISO 8601 times. */
export class Bookmarks {
  constructor(private readonly redis: Redis) {}

  async read(bookmark: Bookmark, repo: RepoName): Promise<string | undefined> {
    return (await this.redis.hget(keyOf('bookmarks', bookmark), repo)) ?? undefined;
  }

  async set(bookmark: Bookmark, repo: RepoName, time: Date): Promise<void> {
    await this.redis.hset(keyOf('bookmarks', bookmark), repo, time.toISOString().replace(/\.\d+Z$/, 'Z'));
  }
}
