import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { numberOf, type Ref, type RepoName, repoOf } from '../core/refs.js';
import { keyOf } from './redis.js';

/** Stands for everything that is under way in a repository. */
export const EVERYTHING = 0;

export interface Place {
  repo: RepoName;
  /** `EVERYTHING`, unless given. */
  issue?: number;
}

/** How many times each issue has been pointed at. */
export type Pointers = ReadonlyMap<number, string>;

/** Longer than any worker remembers an issue. */
const VERSION_SECONDS = 3600;

// KEYS is pairs of an inbox and a version. ARGV is an issue for each pair, after the new version.
const POINT = `
for at = 1, #KEYS / 2 do
  redis.call('SET', KEYS[2 * at], ARGV[1], 'EX', ${VERSION_SECONDS})
  redis.call('HINCRBY', KEYS[2 * at - 1], ARGV[at + 1], 1)
end`;

// ARGV is pairs of an issue and its count. One that was pointed at again meanwhile stays.
const SETTLE = `
for at = 1, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[at]) == ARGV[at + 1] then redis.call('HDEL', KEYS[1], ARGV[at]) end
end`;

/** The issues that a repository's next reconcile must look at. They stay until a pass has dealt with them. */
export class Inbox {
  constructor(private readonly redis: Redis) {}

  /** Also touches each issue. */
  async point(places: readonly Place[]): Promise<void> {
    const keys = places.flatMap(({ repo, issue = EVERYTHING }) => [keyOf('inbox', repo), versionKey(repo, issue)]);
    const issues = places.map(({ issue = EVERYTHING }) => issue);
    await this.redis.eval(POINT, keys.length, ...keys, randomUUID(), ...issues);
  }

  /** Tells every worker that what it remembers of the issue is out of date. */
  async touch(repo: RepoName, issue: number): Promise<void> {
    await this.redis.set(versionKey(repo, issue), randomUUID(), 'EX', VERSION_SECONDS);
  }

  /** An issue's version changes whenever it, or everything in its repository, is touched. */
  async versions(refs: readonly Ref[]): Promise<Map<Ref, string>> {
    const keys = refs.flatMap((ref) => [versionKey(repoOf(ref), numberOf(ref)), versionKey(repoOf(ref), EVERYTHING)]);
    const marks = await this.redis.mget(keys);
    return new Map(refs.map((ref, at) => [ref, marks.slice(2 * at, 2 * at + 2).join()]));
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

function versionKey(repo: RepoName, issue: number): string {
  return keyOf('version', repo, issue);
}
