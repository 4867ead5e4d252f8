import { DelayedError, type Job, type JobsOptions, Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Key, Requeue } from '../core/keys.js';
import type { Log } from '../core/ports.js';
import type { Ref, RepoName } from '../core/refs.js';
import { fieldOf, Inbox } from './inbox.js';
import { keyOf } from './redis.js';

/** A job holds only a key. Whoever takes it rereads the truth. */
export type ControlJob =
  | { kind: 'reconcile'; repo: RepoName }
  | { kind: 'wake'; repo: RepoName; issue?: number }
  | { kind: 'locate'; installationId: number; issueId: string }
  | { kind: 'sweep' };

export interface WorkJob {
  item: Ref;
  runId: string;
}

/** A handler that returns a delay has its job run again after it. */
type Handler<Data> = (job: Data) => Promise<{ againInMs: number } | undefined>;

export interface Consumer {
  close(): Promise<void>;
}

export interface QueueHealth {
  name: string;
  active: number;
  waiting: number;
  delayed: number;
  /** Processes that take its jobs. */
  workers: number;
}

const DEBOUNCE_MS = 10_000;
const prefix = keyOf('queue');
const FORGET: JobsOptions = { removeOnComplete: true, removeOnFail: true };
const PERSIST: JobsOptions = { attempts: 8, backoff: { type: 'exponential', delay: 1000 } };

export class Queues {
  private readonly control: Queue<ControlJob>;
  private readonly work: Queue<WorkJob>;
  private readonly inbox: Inbox;

  constructor(
    private readonly connection: Redis,
    private readonly log: Log,
  ) {
    const options = { connection, prefix, defaultJobOptions: FORGET, streams: { events: { maxLen: 100 } } };
    this.control = new Queue('control', options);
    this.work = new Queue('work', options);
    this.inbox = new Inbox(connection);
    for (const queue of [this.control, this.work]) queue.on('error', (err) => log.debug({ err }, 'queue failed'));
  }

  /** However many keys arrive, a repository has at most one reconcile running and one waiting. */
  async enqueue(keys: readonly Key[], routine = false): Promise<void> {
    if (keys.length === 0) return;
    await this.inbox.add(keys, routine);
    const repos = [...new Set(keys.map(({ repo }) => repo))];
    await this.control.addBulk(repos.map((repo) => coalescing(`reconcile ${repo}`, { kind: 'reconcile', repo })));
  }

  async requeue(requests: readonly Requeue[]): Promise<void> {
    const now = requests.filter(({ afterMs }) => afterMs === undefined);
    await Promise.all([
      this.enqueue(now.flatMap(({ key, routine }) => (routine ? [] : key))),
      this.enqueue(
        now.flatMap(({ key, routine }) => (routine ? key : [])),
        true,
      ),
      ...requests.map(({ key, afterMs }) => afterMs !== undefined && this.enqueueAfter(key, afterMs)),
    ]);
  }

  /** All that arrive within one window share a pass at its end, since each pass costs reads of GitHub. */
  enqueueDebounced(key: Key): Promise<void> {
    return this.enqueueAfter(key, DEBOUNCE_MS - (Date.now() % DEBOUNCE_MS));
  }

  /** This is a job of its own, since a delayed reconcile would absorb the keys that arrived before its time. */
  async enqueueAfter(key: Key, delay: number): Promise<void> {
    const id = `wake ${key.repo} ${fieldOf(key)} ${Math.ceil((Date.now() + delay) / 1000)}`;
    await this.control.add('wake', { kind: 'wake', ...key }, { delay, deduplication: { id } });
  }

  async locate(installationId: number, issueId: string): Promise<void> {
    await this.control.addBulk([coalescing(`locate ${issueId}`, { kind: 'locate', installationId, issueId })]);
  }

  /** However many workers ask, there is one sweep in `onceInMs`. */
  async sweep(onceInMs: number): Promise<void> {
    await this.control.add('sweep', { kind: 'sweep' }, { deduplication: { id: `sweep ${onceInMs}`, ttl: onceInMs } });
  }

  /** Does nothing if the run is already queued. A lower `turn` goes first. */
  async dispatch(job: WorkJob, turn: number): Promise<void> {
    await this.work.add('work', job, { jobId: job.runId, priority: turn + 1 });
  }

  consumeControl(concurrency: number, handler: Handler<ControlJob>): Consumer {
    return this.consume('control', concurrency, handler);
  }

  consumeWork(concurrency: number, handler: Handler<WorkJob>): Consumer {
    return this.consume('work', concurrency, handler);
  }

  health(): Promise<QueueHealth[]> {
    return Promise.all(
      [this.control, this.work].map(async (queue) => {
        const [{ active = 0, waiting = 0, prioritized = 0, delayed = 0 }, workers] = await Promise.all([
          queue.getJobCounts('active', 'waiting', 'prioritized', 'delayed'),
          queue.getWorkersCount(),
        ]);
        return { name: queue.name, active, waiting: waiting + prioritized, delayed, workers };
      }),
    );
  }

  async close(): Promise<void> {
    await Promise.all([this.control.close(), this.work.close()]);
  }

  private consume<Data>(name: string, concurrency: number, handler: Handler<Data>): Consumer {
    const process = async (job: Job<Data>, token?: string): Promise<void> => {
      const later = await handler(job.data);
      if (!later) return;
      await job.moveToDelayed(Date.now() + later.againInMs, token);
      throw new DelayedError();
    };
    return new Worker<Data>(name, process, {
      connection: this.connection,
      prefix,
      concurrency,
      // A dead worker's jobs are back in the queue within about 15 seconds. A slow one loses only its lease.
      lockDuration: 10_000,
      stalledInterval: 2500,
      // The work loop counts crashes itself, per step, and says so on the issue.
      maxStalledCount: 1_000_000,
    })
      .on('failed', (job, err) => this.log.error({ err, job: job?.data }, 'job failed'))
      .on('error', (err) => this.log.warn({ err, queue: name }, 'queue worker failed'));
  }
}

function coalescing(id: string, data: ControlJob): { name: string; data: ControlJob; opts: JobsOptions } {
  return { name: data.kind, data, opts: { ...PERSIST, deduplication: { id, keepLastIfActive: true } } };
}
