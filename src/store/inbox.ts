import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import type { Key } from '../core/keys.js';
import { numberOf, type Ref, type RepoName, repoOf } from '../core/refs.js';
import { keyOf } from './redis.js';

/** A key in an inbox, with how many times it has been added. */
export interface PendingKey {
  key: Key;
  count: string;
  routine?: boolean;
}

/** Redis has a key for a whole repository under this number, which no issue can have. */
const ALL = 0;

/** Ends the field of a routine key. Those are counted apart, so that one never hides a stop on the same issue. */
const ROUTINE = ' routine';

/** Longer than any worker caches an issue. */
const VERSION_SECONDS = 3600;

// KEYS is pairs of an inbox and a version. ARGV is an issue for each pair, after the new version.
const ADD = `
for at = 1, #KEYS / 2 do
  redis.call('SET', KEYS[2 * at], ARGV[1], 'EX', ${VERSION_SECONDS})
  redis.call('HINCRBY', KEYS[2 * at - 1], ARGV[at + 1], 1)
end`;

// ARGV is pairs of an issue and its count. One that was added again meanwhile stays.
const REMOVE = `
for at = 1, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[at]) == ARGV[at + 1] then redis.call('HDEL', KEYS[1], ARGV[at]) end
end`;

/** The keys for each repository's next pass. They stay until a pass has dealt with them. */
export class Inbox {
  constructor(private readonly redis: Redis) {}

  /** Also touches each issue. */
  async add(keys: readonly Key[], routine = false): Promise<void> {
    const names = keys.flatMap((key) => [keyOf('inbox', key.repo), versionKey(key.repo, fieldOf(key))]);
    const fields = keys.map((key) => entryOf({ key, routine }));
    await this.redis.eval(ADD, names.length, ...names, randomUUID(), ...fields);
  }

  /** Tells every worker that its cached copy of the issue is out of date. */
  async touch(ref: Ref): Promise<void> {
    await this.redis.set(versionKey(repoOf(ref), numberOf(ref)), randomUUID(), 'EX', VERSION_SECONDS);
  }

  /** An issue's version changes whenever it, or everything in its repository, is touched. */
  async versions(refs: readonly Ref[]): Promise<Map<Ref, string>> {
    const names = refs.flatMap((ref) => [versionKey(repoOf(ref), numberOf(ref)), versionKey(repoOf(ref), ALL)]);
    const marks = await this.redis.mget(names);
    return new Map(refs.map((ref, at) => [ref, marks.slice(2 * at, 2 * at + 2).join()]));
  }

  async read(repo: RepoName): Promise<PendingKey[]> {
    return Object.entries(await this.redis.hgetall(keyOf('inbox', repo))).map(([field, count]) => {
      const issue = Number.parseInt(field, 10);
      return { key: issue === ALL ? { repo, all: true } : { repo, issue }, count, routine: field.endsWith(ROUTINE) };
    });
  }

  async addedSince(repo: RepoName, taken: readonly PendingKey[]): Promise<PendingKey[]> {
    const counts = new Map(taken.map((each) => [entryOf(each), each.count]));
    return (await this.read(repo)).filter((each) => counts.get(entryOf(each)) !== each.count);
  }

  async remove(repo: RepoName, taken: readonly PendingKey[]): Promise<void> {
    await this.redis.eval(REMOVE, 1, keyOf('inbox', repo), ...taken.flatMap((each) => [entryOf(each), each.count]));
  }
}

export function possibleStopsIn(pending: readonly PendingKey[]): Key[] {
  return pending.flatMap(({ key, routine }) => (routine ? [] : key));
}

function entryOf({ key, routine }: Omit<PendingKey, 'count'>): string {
  return `${fieldOf(key)}${routine ? ROUTINE : ''}`;
}

export function fieldOf(key: Key): number {
  return 'issue' in key ? key.issue : ALL;
}

function versionKey(repo: RepoName, field: number): string {
  return keyOf('version', repo, field);
}
