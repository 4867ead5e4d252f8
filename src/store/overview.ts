import type { Redis } from 'ioredis';
import { type Ref, type RepoName, refSchema, repoNameSchema } from '../core/refs.js';
import { LANES, type Lane, type Summary } from '../core/views/overview.js';
import { fenced, type Lease, type RedisCommand } from './lease.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

/** `since` is when the issue entered its lane. */
export type StoredSummary = Summary & { since: number };

export interface LanePage {
  total: number;
  items: StoredSummary[];
}

/** Every sweep revisits the issues in these lanes, so their summaries do not expire. */
const UNDER_WAY: readonly Lane[] = ['working', 'waiting', 'review'];
const REPOSITORIES = keyOf('overview', 'repositories');
const summaryKey = (ref: Ref): string => keyOf('overview', 'item', ref);
const laneKey = (repo: RepoName, lane: Lane): string => keyOf('overview', 'lane', repo, lane);

/** A summary of each issue, indexed by repository and lane, so that a page costs the same however many there are. */
export class Overview {
  constructor(private readonly redis: Redis) {}

  /** Writes only what has changed. An issue that is neither in `summaries` nor `underWay` any more is dropped. */
  async save(lease: Lease, repo: RepoName, summaries: readonly Summary[], underWay: readonly Ref[]): Promise<void> {
    const now = Date.now();
    const [stored, ...listed] = await Promise.all([
      this.read(summaries.map(({ ref }) => ref)),
      ...UNDER_WAY.map((lane) => this.redis.zrange(laneKey(repo, lane), 0, -1)),
    ]);
    const known = new Set([...underWay, ...summaries.map(({ ref }) => ref)]);
    const gone = refSchema
      .array()
      .parse(listed.flat())
      .filter((ref) => !known.has(ref));
    const commands = [
      ...gone.flatMap((ref) => removal(repo, ref)),
      ...summaries.flatMap((summary) => update(repo, summary, stored.get(summary.ref), now)),
    ];
    if (commands.length === 0) return;
    await fenced(this.redis, lease, [
      ...commands,
      ['SADD', REPOSITORIES, repo],
      ...LANES.filter((lane) => !UNDER_WAY.includes(lane)).map((lane) => [
        'ZREMRANGEBYSCORE',
        laneKey(repo, lane),
        0,
        now - RETENTION_SECONDS * 1000,
      ]),
    ]);
  }

  async read(refs: readonly Ref[]): Promise<Map<Ref, StoredSummary>> {
    const found = refs.length > 0 ? await this.redis.mget(refs.map(summaryKey)) : [];
    const summaries = found.flatMap((json): StoredSummary[] => (json === null ? [] : [JSON.parse(json)]));
    return new Map(summaries.map((summary) => [summary.ref, summary]));
  }

  async repositories(): Promise<RepoName[]> {
    return repoNameSchema.array().parse(await this.redis.smembers(REPOSITORIES));
  }

  async count(repos: readonly RepoName[], lane: Lane): Promise<number> {
    const counts = await Promise.all(repos.map((repo) => this.redis.zcount(laneKey(repo, lane), oldest(lane), '+inf')));
    return counts.reduce((sum, count) => sum + count, 0);
  }

  /** Newest first. */
  async list(repos: readonly RepoName[], lane: Lane, offset: number, limit: number): Promise<LanePage> {
    const newest = (repo: RepoName): Promise<string[]> =>
      this.redis.zrevrange(laneKey(repo, lane), 0, offset + limit - 1, 'WITHSCORES');
    const [total, ...replies] = await Promise.all([this.count(repos, lane), ...repos.map(newest)]);
    const refs = replies
      .flatMap((words) => words.flatMap((ref, at) => (at % 2 === 0 ? { ref, since: Number(words[at + 1]) } : [])))
      .sort((one, other) => other.since - one.since || other.ref.localeCompare(one.ref))
      .slice(offset, offset + limit)
      .map(({ ref }) => ref);
    return { total, items: [...(await this.read(refSchema.array().parse(refs))).values()] };
  }
}

function update(repo: RepoName, summary: Summary, before: StoredSummary | undefined, now: number): RedisCommand[] {
  const { ref, lane } = summary;
  const since = before?.lane === lane ? before.since : now;
  const json = JSON.stringify({ ...summary, since });
  if (json === JSON.stringify(before)) return [];
  return [
    ...removal(repo, ref),
    ['SET', summaryKey(ref), json, ...(UNDER_WAY.includes(lane) ? [] : ['EX', RETENTION_SECONDS])],
    ['ZADD', laneKey(repo, lane), since, ref],
  ];
}

function removal(repo: RepoName, ref: Ref): RedisCommand[] {
  return [['DEL', summaryKey(ref)], ...LANES.map((lane) => ['ZREM', laneKey(repo, lane), ref])];
}

/** Lanes are trimmed only on a write, so a quiet repository's expired entries are skipped when counting. */
function oldest(lane: Lane): number {
  return UNDER_WAY.includes(lane) ? 0 : Date.now() - RETENTION_SECONDS * 1000;
}
