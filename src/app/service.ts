// Wires the adapters together, and runs both loops until it is stopped.
import { setMaxListeners } from 'node:events';
import type { Log } from '../core/ports.js';
import { connectRedis, WORKER_REDIS } from '../store/redis.js';
import { Threads } from '../store/threads.js';
import type { Config } from './config/config.js';
import { createContext } from './context.js';
import { openGitHub } from './github.js';
import { Jobs } from './jobs.js';
import { openRuntime } from './runtime.js';

const CONTROL_CONCURRENCY = 8;
/** Workers that start together share one sweep. */
const FIRST_SWEEP_WINDOW_MS = 1000;

export interface Service {
  /** The App's bot, whose own events are no news. */
  login: string;
  /** Takes no more runs, and resolves once those that it has are over. Commands are still applied meanwhile. */
  drain(): Promise<void>;
  /** Running steps are cut short and rerun on the next start; finished ones are kept. */
  stop(): Promise<void>;
}

export async function startService(config: Config, redisUrl: string, log: Log): Promise<Service> {
  const runtime = await openRuntime(config, log);
  const redis = await connectRedis(redisUrl, WORKER_REDIS, log);
  const { sweepMs, ...github } = await openGitHub(config, redis, log);
  const login = await github.app.login();

  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const context = createContext(config, { ...github, redis, log, shutdown: stopping.signal });
  const { commits, files, spend, queues } = context;
  const jobs = new Jobs(context, {
    ...runtime,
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
  await context.sweepSchedule.restart();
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
