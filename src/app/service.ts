// Wires the adapters together, and runs both loops until it is stopped.
import { setMaxListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { NeedsPerson } from '../core/errors.js';
import type { BoardAddress } from '../core/facts.js';
import type { Log } from '../core/ports.js';
import type { RepoName } from '../core/refs.js';
import { DEFAULT_CEILING, parseUserConfig } from '../core/settings/parse.js';
import { createMirrors } from '../git/mirror.js';
import { createGitHubApp, type GitHubApp } from '../github/app.js';
import { Bookmarks } from '../store/bookmarks.js';
import { Bundles } from '../store/bundles.js';
import { Files } from '../store/files.js';
import { Inbox } from '../store/inbox.js';
import { RedisPacer } from '../store/pacer.js';
import { Queues } from '../store/queues.js';
import { Records } from '../store/records.js';
import { connectRedis, PATIENT } from '../store/redis.js';
import { Runs } from '../store/runs.js';
import { Spend } from '../store/spend.js';
import { Threads } from '../store/threads.js';
import { Access } from './access.js';
import { Boards } from './boards.js';
import { Commits } from './commits.js';
import type { Config } from './config/config.js';
import type { Context } from './context.js';
import { Jobs } from './jobs.js';
import { openWorkshop } from './workshop.js';

const CONTROL_CONCURRENCY = 8;
/** Workers that start together share one sweep. */
const FIRST_SWEEP_WINDOW_MS = 1000;

export interface Service {
  /** The App's bot, whose own events are no news. */
  login: string;
  /** Running steps are cut short and rerun on the next start; finished ones are kept. */
  stop(): Promise<void>;
}

export async function startService(config: Config, redisUrl: string, log: Log): Promise<Service> {
  const [workshop, userBoard] = await Promise.all([openWorkshop(config, log), readUserBoard()]);
  const redis = await connectRedis(redisUrl, PATIENT, log);
  const pacer = config.ARMATURE_PACING === 'on' ? new RedisPacer(redis) : undefined;
  const app = createGitHubApp({
    appId: config.APP_ID,
    privateKey: config.PRIVATE_KEY,
    apiUrl: config.GITHUB_API_URL,
    pacer,
    log,
  });
  const login = await app.login();

  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const mirrors = createMirrors({ directory: join(config.ARMATURE_DATA_DIR, 'mirrors'), identity: app.commitIdentity });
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
      reviewQuietMs: config.ARMATURE_REVIEW_QUIET_SECONDS * 1000,
      publicUrl: config.ARMATURE_PUBLIC_URL,
    },
    access: new Access(),
    boards: new Boards({ operator: config.ARMATURE_BOARD, user: userBoard }),
    commits: new Commits(mirrors, new Bundles(redis), (repo) => gitTokenFor(app, repo)),
    bookmarks: new Bookmarks(redis),
    files: new Files(redis),
    inbox: new Inbox(redis),
    queues: new Queues(redis, log),
    records: new Records(redis),
    runs: new Runs(redis),
    spend: new Spend(redis),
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

  const consumers = [
    queues.consumeControl(CONTROL_CONCURRENCY, (job) => jobs.control(job)),
    queues.consumeWork(config.ARMATURE_WORKER_CONCURRENCY, (job) => jobs.work(job)),
  ];
  // A timer of our own, unlike a schedule kept in Redis, outlives a Redis that was emptied.
  const sweepMs = config.ARMATURE_SWEEP_SECONDS * 1000;
  const sweeper = setInterval(
    () => queues.sweep(sweepMs * 0.9).catch((err) => log.warn({ err }, 'sweep was not queued')),
    sweepMs,
  );
  await queues.sweep(FIRST_SWEEP_WINDOW_MS);

  return {
    login,
    async stop(): Promise<void> {
      clearInterval(sweeper);
      const closing = consumers.map((consumer) => consumer.close());
      stopping.abort(new Error('The service is shutting down'));
      await Promise.all(closing);
      await queues.close();
      redis.disconnect();
    },
  };
}

async function readUserBoard(): Promise<BoardAddress | undefined> {
  const path = join(homedir(), '.config', 'armature', 'config.json');
  return existsSync(path) ? parseUserConfig(await readFile(path, 'utf8')).board : undefined;
}

async function gitTokenFor(app: GitHubApp, repo: RepoName): Promise<string> {
  const installation = await app.installationFor(repo);
  if (!installation) throw new NeedsPerson(`The App is not installed on ${repo}.`);
  return app.client(installation.id).gitToken();
}
