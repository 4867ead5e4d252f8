import type { Redis } from 'ioredis';
import type { RepoName } from '../core/refs.js';
import { keyOf } from './redis.js';

/** Stands for everything that is under way in a repository. */
export const EVERYTHING = 0;

/** How many times each issue has been pointed at. */
export type Pointers = ReadonlyMap<number, string>;

// ARGV is pairs of an issue and its count. One that was pointed at again meanwhile stays.
const SETTLE = `
for at = 1, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[at]) == ARGV[at + 1] then redis.call('HDEL', KEYS[1], ARGV[at]) end
end`;

/** The issues that a repository's next reconcile must look at. They stay until a pass has dealt with them. */
export class Inbox {
  constructor(private readonly redis: Redis) {}

  async point(repo: RepoName, issue: number): Promise<void> {
    await this.redis.hincrby(keyOf('inbox', repo), String(issue), 1);
  }

  async read(repo: RepoName): Promise<Pointers> {
    const counts = await this.redis.hgetall(keyOf('inbox', repo));
    return new Map(Object.entries(counts).map(([issue, count]) => [Number(issue), count]));
  }

  async newSince(repo: RepoName, taken: Pointers): Promise<number[]> {
    return [...(await this.read(repo))].filter(([issue, count]) => taken.get(issue) !== count).map(([issue]) => issue);
  }

  async settle(repo: RepoName, taken: Pointers): Promise<void> {
    await this.redis.eval(SETTLE, 1, keyOf('inbox', repo), ...[...taken].flat());
  }
}
