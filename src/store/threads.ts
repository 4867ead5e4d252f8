import type { Redis } from 'ioredis';
import type { Ref, RepoName } from '../core/refs.js';
import type { Outcome } from '../core/run.js';
import { scrubbedJson, secrets } from '../core/secrets.js';
import type { StoredEntry } from '../core/work/entries.js';
import { fenced, type Lease, type RedisCommand } from './lease.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

const MAX_TRANSCRIPT_LINES = 2000;
const MAX_TRANSCRIPT_LINE_LENGTH = 1000;

/** How many attempts at a step began and never finished, and the last error that one of them threw. */
export interface Crashes {
  count: number;
  lastError: string;
}

export interface ThreadHistory {
  entries: StoredEntry[];
  outcomes: Outcome[];
}

export class Threads {
  constructor(private readonly redis: Redis) {}

  open(item: Ref, attempt: number, runId: string, lease: Lease): StoredThread {
    return new StoredThread(this.redis, keysOf(item, attempt), runId, lease);
  }

  /** The last lines that the attempt's agents printed, oldest first. The text is untrusted. */
  transcript(item: Ref, attempt: number, last = MAX_TRANSCRIPT_LINES): Promise<string[]> {
    return this.redis.lrange(keysOf(item, attempt).transcript, -last, -1);
  }

  /** The attempt's entries, and the outcomes of its runs that have ended, oldest first. */
  async history(item: Ref, attempt: number): Promise<ThreadHistory> {
    const keys = keysOf(item, attempt);
    const entries = await readEntries(this.redis, keys.entries);
    const runIds = [...new Set(entries.map(({ runId }) => runId))];
    const stored = await Promise.all(runIds.map((runId) => this.redis.hget(keys.state, `${runId}:outcome`)));
    return { entries, outcomes: stored.flatMap((json): Outcome[] => (json ? [JSON.parse(json)] : [])) };
  }
}

function keysOf(item: Ref, attempt: number): Record<'entries' | 'state' | 'transcript', string> {
  const key = (part: string): string => keyOf('thread', item, attempt, part);
  return { entries: key('pages'), state: key('state'), transcript: key('transcript') };
}

async function readEntries(redis: Redis, key: string): Promise<StoredEntry[]> {
  return (await redis.lrange(key, 0, -1)).map((json): StoredEntry => JSON.parse(json));
}

/** One run's view of a thread. Every write needs the run's lease. */
export class StoredThread {
  constructor(
    private readonly redis: Redis,
    private readonly keys: ReturnType<typeof keysOf>,
    private readonly runId: string,
    private readonly lease: Lease,
  ) {}

  entries(): Promise<StoredEntry[]> {
    return readEntries(this.redis, this.keys.entries);
  }

  /** The entries of the repository's workstream with this slug, whichever thread has it. Empty if there is none. */
  async workstream(repo: RepoName, slug: string): Promise<StoredEntry[]> {
    const threadKey = await this.redis.get(keyOf('workstream', repo, slug));
    return threadKey ? readEntries(this.redis, threadKey) : [];
  }

  /** Points the slug at this thread, and appends the workstream's entries that this thread lacks. */
  adoptWorkstream(repo: RepoName, slug: string, missing: StoredEntry[]): Promise<void> {
    return this.write(
      ['SET', keyOf('workstream', repo, slug), this.keys.entries, 'EX', RETENTION_SECONDS],
      ...missing.map((stored) => ['RPUSH', this.keys.entries, JSON.stringify(stored)]),
    );
  }

  /** The implementer's conversation, as of its last finished step. */
  async session(): Promise<Uint8Array | undefined> {
    return (await this.redis.hgetBuffer(this.keys.state, 'session')) ?? undefined;
  }

  /** `step` is the step that this entry finishes, if any. Its crashes are forgotten. */
  async append(
    stored: StoredEntry,
    { step, session }: { step?: string; session?: Uint8Array | undefined },
  ): Promise<void> {
    // A step that was aborted can look like one that failed, so nothing is recorded after an abort.
    this.lease.signal.throwIfAborted();
    const { entries, state } = this.keys;
    const commands: RedisCommand[] = [['RPUSH', entries, scrubbedJson(stored)]];
    if (step) commands.push(['HDEL', state, this.field(`crashes:${step}`), this.field(`error:${step}`)]);
    if (session) commands.push(['HSET', state, 'session', Buffer.from(session)]);
    if (stored.entry.kind !== 'cut') commands.push(['HDEL', state, this.field('outages')]);
    await this.write(...commands);
  }

  async outcome(): Promise<Outcome | undefined> {
    const stored = await this.redis.hget(this.keys.state, this.field('outcome'));
    return stored ? JSON.parse(stored) : undefined;
  }

  end(outcome: Outcome): Promise<void> {
    return this.write(['HSET', this.keys.state, this.field('outcome'), scrubbedJson(outcome)]);
  }

  async crashes(step: string): Promise<Crashes> {
    const fields = [`crashes:${step}`, `error:${step}`, 'error'].map((name) => this.field(name));
    const [count, stepError, runError] = await this.redis.hmget(this.keys.state, ...fields);
    // Earlier releases stored one error for all the steps of a run.
    return { count: Number(count), lastError: (count && (stepError ?? runError)) ?? '' };
  }

  /** A killed worker cannot write, so an attempt counts as a crash from its start until it ends in some other way. */
  setCrashes(step: string, { count, lastError }: Crashes): Promise<void> {
    const error = secrets.scrubDiagnostic(lastError);
    const fields = [this.field(`crashes:${step}`), count, this.field(`error:${step}`), error];
    return this.write(['HSET', this.keys.state, ...fields]);
  }

  /** Counts an outage of the model provider, and returns how many there have been since a step last finished. */
  async countOutage(): Promise<number> {
    await this.write(['HINCRBY', this.keys.state, this.field('outages'), 1]);
    return Number(await this.redis.hget(this.keys.state, this.field('outages')));
  }

  transcribe(line: string): Promise<void> {
    const { transcript } = this.keys;
    return this.write(
      ['RPUSH', transcript, secrets.scrubDiagnostic(line).slice(0, MAX_TRANSCRIPT_LINE_LENGTH)],
      ['LTRIM', transcript, -MAX_TRANSCRIPT_LINES, -1],
    );
  }

  private field(name: string): string {
    return `${this.runId}:${name}`;
  }

  private write(...commands: RedisCommand[]): Promise<void> {
    const renewals = Object.values(this.keys).map((key) => ['EXPIRE', key, RETENTION_SECONDS]);
    return fenced(this.redis, this.lease, [...commands, ...renewals]);
  }
}
