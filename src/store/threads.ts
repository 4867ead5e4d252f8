import type { Redis } from 'ioredis';
import type { Ref, RepoName } from '../core/refs.js';
import type { Outcome } from '../core/run.js';
import { scrubbedJson, secrets } from '../core/secrets.js';
import type { StoredEntry } from '../core/work/entries.js';
import { fenced, type Lease } from './lease.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

const MAX_TRANSCRIPT_LINES = 2000;
const MAX_TRANSCRIPT_LINE_LENGTH = 1000;

type Command = (string | Buffer | number)[];
/** Tries that began and never ended, with the last error that one of them threw. */
export interface Crashes {
  count: number;
  lastError: string;
}

export interface ThreadHistory {
  pages: StoredEntry[];
  outcomes: Outcome[];
}

export class Threads {
  constructor(private readonly redis: Redis) {}

  open(item: Ref, attempt: number, runId: string, lease: Lease): StoredThread {
    return new StoredThread(this.redis, keysOf(item, attempt), runId, lease);
  }

  /** The last lines that the attempt's agents showed, oldest first. Untrusted text. */
  transcript(item: Ref, attempt: number, last = MAX_TRANSCRIPT_LINES): Promise<string[]> {
    return this.redis.lrange(keysOf(item, attempt).transcript, -last, -1);
  }

  /** The attempt's pages, and the outcomes of its runs that have ended, oldest first. */
  async history(item: Ref, attempt: number): Promise<ThreadHistory> {
    const keys = keysOf(item, attempt);
    const pages = await readPages(this.redis, keys.pages);
    const runIds = [...new Set(pages.map(({ runId }) => runId))];
    const stored = await Promise.all(runIds.map((runId) => this.redis.hget(keys.state, `${runId}:outcome`)));
    return { pages, outcomes: stored.flatMap((json): Outcome[] => (json ? [JSON.parse(json)] : [])) };
  }
}

function keysOf(item: Ref, attempt: number): Record<'pages' | 'state' | 'transcript', string> {
  const key = (part: string): string => keyOf('thread', item, attempt, part);
  return { pages: key('pages'), state: key('state'), transcript: key('transcript') };
}

async function readPages(redis: Redis, key: string): Promise<StoredEntry[]> {
  return (await redis.lrange(key, 0, -1)).map((page): StoredEntry => JSON.parse(page));
}

/** One run's view of a thread. Every write needs the run's lease. */
export class StoredThread {
  constructor(
    private readonly redis: Redis,
    private readonly keys: ReturnType<typeof keysOf>,
    private readonly runId: string,
    private readonly lease: Lease,
  ) {}

  pages(): Promise<StoredEntry[]> {
    return readPages(this.redis, this.keys.pages);
  }

  /** The pages of the thread that holds the repository's workstream of this name. None, if there is no such workstream. */
  async workstream(repo: RepoName, slug: string): Promise<StoredEntry[]> {
    const holder = await this.redis.get(keyOf('workstream', repo, slug));
    return holder ? readPages(this.redis, holder) : [];
  }

  /** Makes this thread the workstream's holder, and gives it the pages that it lacks. */
  adoptWorkstream(repo: RepoName, slug: string, pages: StoredEntry[]): Promise<void> {
    return this.write(
      ['SET', keyOf('workstream', repo, slug), this.keys.pages, 'EX', RETENTION_SECONDS],
      ...pages.map((page) => ['RPUSH', this.keys.pages, JSON.stringify(page)]),
    );
  }

  /** The implementer's conversation, as of its last finished step. */
  async session(): Promise<Uint8Array | undefined> {
    return (await this.redis.hgetBuffer(this.keys.state, 'session')) ?? undefined;
  }

  /** `step` is the one that the page finishes, if any. */
  async append(
    page: StoredEntry,
    { step, session }: { step?: string; session?: Uint8Array | undefined },
  ): Promise<void> {
    // A step that was cut off by an abort may look like one that failed.
    this.lease.signal.throwIfAborted();
    const { pages, state } = this.keys;
    const commands: Command[] = [['RPUSH', pages, scrubbedJson(page)]];
    if (step) commands.push(['HDEL', state, this.field(`crashes:${step}`)]);
    if (session) commands.push(['HSET', state, 'session', Buffer.from(session)]);
    if (page.entry.kind !== 'cut') commands.push(['HDEL', state, this.field('outages')]);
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
    const [count, lastError] = await this.redis.hmget(
      this.keys.state,
      this.field(`crashes:${step}`),
      this.field('error'),
    );
    return { count: Number(count), lastError: lastError ?? '' };
  }

  /** A killed worker cannot write, so a try counts as a crash from its start until it is known to be none. */
  setCrashes(step: string, { count, lastError }: Crashes): Promise<void> {
    const error = secrets.scrubDiagnostic(lastError);
    return this.write(['HSET', this.keys.state, this.field(`crashes:${step}`), count, this.field('error'), error]);
  }

  /** Answers how many outages there have been since a step last finished. */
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

  private write(...commands: Command[]): Promise<void> {
    const renewals = Object.values(this.keys).map((key) => ['EXPIRE', key, RETENTION_SECONDS]);
    return fenced(this.redis, this.lease, [...commands, ...renewals]);
  }
}
