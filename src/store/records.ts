import type { Redis } from 'ioredis';
import { z } from 'zod';
import type { Watch } from '../core/reconcile/blockers.js';
import type { WriteResult } from '../core/reconcile/state.js';
import { type IssueRecord, isUnderWay, recordSchema } from '../core/record/record.js';
import { type Ref, type RepoName, refSchema, repoOf } from '../core/refs.js';
import { fenced, type Lease } from './lease.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

const WRITE_RESULT_SECONDS = 600;

const copySchema = z.object({ record: recordSchema, commentId: z.number() });
export type RecordCopy = z.infer<typeof copySchema>;
type Tracked = Pick<IssueRecord, 'state' | 'pullRequest'>;

/**
 * GitHub holds the records. This is a copy, for when a read of GitHub is stale or someone has tampered with a
 * marker, and indexes that a sweep can rebuild.
 */
export class Records {
  constructor(private readonly redis: Redis) {}

  async read(ref: Ref): Promise<RecordCopy | undefined> {
    const json = await this.redis.get(keyOf('record', ref));
    return json === null ? undefined : copySchema.parse(JSON.parse(json));
  }

  save(lease: Lease, ref: Ref, copy: RecordCopy): Promise<void> {
    return fenced(this.redis, lease, [
      ['SET', keyOf('record', ref), JSON.stringify(copy), 'EX', RETENTION_SECONDS],
      tracking(ref, copy.record),
    ]);
  }

  /** An issue without a record is no longer tracked. */
  track(lease: Lease, records: ReadonlyMap<Ref, Tracked | undefined>): Promise<void> {
    const commands = [...records].map(([ref, record]) => tracking(ref, record));
    return fenced(this.redis, lease, commands);
  }

  async underWay(repo: RepoName): Promise<Ref[]> {
    return z.array(refSchema).parse(await this.redis.smembers(keyOf('under-way', repo)));
  }

  /** Kept for the repository's next pass. If that never sees it, the write is simply tried again. */
  saveWriteResult(lease: Lease, ref: Ref, result: WriteResult): Promise<void> {
    const key = keyOf('write-results', repoOf(ref));
    return fenced(this.redis, lease, [
      ['HSET', key, ref, JSON.stringify(result)],
      ['EXPIRE', key, WRITE_RESULT_SECONDS],
    ]);
  }

  async writeResults(repo: RepoName): Promise<Map<string, WriteResult>> {
    const stored = await this.redis.hgetall(keyOf('write-results', repo));
    return new Map(Object.entries(stored).map(([ref, json]) => [ref, JSON.parse(json)]));
  }

  clearWriteResults(lease: Lease, repo: RepoName): Promise<void> {
    return fenced(this.redis, lease, [['DEL', keyOf('write-results', repo)]]);
  }

  /** Nothing on a blocker points back at an issue that names it in words, so this does. */
  watch(lease: Lease, waits: readonly Watch[]): Promise<void> {
    const commands = waits.flatMap(({ waiter, blocker, onAnyChange }) => {
      const key = keyOf(onAnyChange ? 'followers' : 'watchers', blocker);
      return [
        ['SADD', key, waiter],
        ['EXPIRE', key, RETENTION_SECONDS],
      ];
    });
    return fenced(this.redis, lease, commands);
  }

  /** Those that wait for it to finish. */
  takeFinishWatchers(blocker: Ref): Promise<Ref[]> {
    return this.take(keyOf('watchers', blocker));
  }

  /** Those that wait for any change in it. */
  takeChangeWatchers(blocker: Ref): Promise<Ref[]> {
    return this.take(keyOf('followers', blocker));
  }

  private async take(key: string): Promise<Ref[]> {
    const watchers = z.array(refSchema).parse(await this.redis.smembers(key));
    if (watchers.length > 0) await this.redis.srem(key, watchers);
    return watchers;
  }
}

function tracking(ref: Ref, record: Tracked | undefined): string[] {
  return [record && isUnderWay(record) ? 'SADD' : 'SREM', keyOf('under-way', repoOf(ref)), ref];
}
