// Wires the adapters together, and runs both loops until it is stopped.
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import type { Log } from '../core/ports.js';
import { DEFAULT_CEILING } from '../core/settings/parse.js';
import { createMirrors } from '../git/mirror.js';
import { Bundles } from '../store/bundles.js';
import { Files } from '../store/files.js';
import { Inbox } from '../store/inbox.js';
import { Queues } from '../store/queues.js';
import { Records } from '../store/records.js';
import { connectRedis, WORKER_REDIS } from '../store/redis.js';
import { Runs } from '../store/runs.js';
import { Spend } from '../store/spend.js';
import { SpendCopy } from '../store/spend-copy.js';
import { Threads } from '../store/threads.js';
import { VoidCommands } from '../store/void-commands.js';
import { Watermarks } from '../store/watermarks.js';
import { Access } from './access.js';
import { Commits, gitTokensOf } from './commits.js';
import type { Config } from './config/config.js';
import type { Context } from './context.js';
import { openGitHub } from './github.js';
import { Jobs } from './jobs.js';
import { openRuntime } from './runtime.js';

const CONTROL_CONCURRENCY = 8;
/** Workers that start together share one sweep. */
const FIRST_SWEEP_WINDOW_MS = 1000;

export interface Service {
  /** The App's bot, whose own events are no news. */
  login: string;
  /** Takes no more runs, and resolves once those that it has are over. Orders are still obeyed meanwhile. */
  drain(): Promise<void>;
  /** Running steps are cut short and rerun on the next start; finished ones are kept. */
  stop(): Promise<void>;
}

export async function startService(config: Config, redisUrl: string, log: Log): Promise<Service> {
  const workshop = await openRuntime(config, log);
  const redis = await connectRedis(redisUrl, WORKER_REDIS, log);
  const { app, boards, sweepSchedule, sweepMs } = await openGitHub(config, redis, log);
  const login = await app.login();

  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const mirrors = createMirrors({ directory: join(config.ARMATURE_DATA_DIR, 'mirrors'), identity: app.commitIdentity });
  const spendCopy = new SpendCopy(redis, join(config.ARMATURE_DATA_DIR, 'spend-v1.json'));
  void spendCopy.keepInSync(stopping.signal, log);
  const context: Context = {
    app,
    log,
    redis,
    shutdown: stopping.signal,
    policy: {
      ceiling: {
        ...DEFAULT_CEILING,
        concurrency: config.ARMATURE_MAX_CONCURRENCY,
        itemBudgetUsd: config.ARMATURE_MAX_ITEM_BUDGET,
        epicBudgetUsd: config.ARMATURE_MAX_EPIC_BUDGET,
        stepMinutes: config.ARMATURE_MAX_STEP_MINUTES,
      },
      agent: config.ARMATURE_AGENT === 'scripted' ? undefined : config.ARMATURE_AGENT,
      reviewQuietMs: config.ARMATURE_REVIEW_QUIET_SECONDS * 1000,
      publicUrl: config.ARMATURE_PUBLIC_URL,
      dryRun: config.ARMATURE_DRY_RUN,
    },
    access: new Access(new VoidCommands(redis)),
    boards,
    sweepSchedule,
    commits: new Commits(mirrors, new Bundles(redis), gitTokensOf(app)),
    watermarks: new Watermarks(redis),
    files: new Files(redis),
    inbox: new Inbox(redis),
    queues: new Queues(redis, log),
    records: new Records(redis),
    runs: new Runs(redis),
    spend: new Spend(redis, spendCopy),
  };
  const { commits, files, spend, queues } = context;
  const jobs = new Jobs(context, {
    ...workshop,
    threads: new Threads(redis),
    dailyBudgetUsd: config.ARMATURE_DAILY_BUDGET,
    commits,
    files,
    spend,
    log,
  });

  const control = queues.consumeControl(CONTROL_CONCURRENCY, (job) => jobs.control(job));
  const work = queues.consumeWork(config.ARMATURE_WORKER_CONCURRENCY, (job) => jobs.work(job));
  // A timer of our own, unlike a schedule kept in Redis, outlives a Redis that was emptied.
  const sweeper = setInterval(
    () => queues.sweep(sweepMs * 0.9).catch((err) => log.warn({ err }, 'sweep was not queued')),
    sweepMs,
  );
  await sweepSchedule.restart();
  await queues.sweep(FIRST_SWEEP_WINDOW_MS);

  return {
    login,
    drain: () => work.close(),
    async stop(): Promise<void> {
      clearInterval(sweeper);
      const closing = [control.close(), work.close()];
      stopping.abort(new Error('The service is shutting down'));
      await Promise.all(closing);
      await queues.close();
      redis.disconnect();
    },
  };
}
