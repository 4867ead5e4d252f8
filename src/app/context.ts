import { join } from 'node:path';
import type { Redis } from 'ioredis';
import type { Log } from '../core/ports.js';
import type { Policy } from '../core/reconcile/state.js';
import { DEFAULT_CEILING } from '../core/settings/parse.js';
import { createMirrors } from '../git/mirror.js';
import type { GitHubApp } from '../github/app.js';
import { Bundles } from '../store/bundles.js';
import { ExpectedEvents } from '../store/expected-events.js';
import { Files } from '../store/files.js';
import { Inbox } from '../store/inbox.js';
import { Overview } from '../store/overview.js';
import { Queues } from '../store/queues.js';
import { Records } from '../store/records.js';
import { Runs } from '../store/runs.js';
import { Spend } from '../store/spend.js';
import { SpendCopy } from '../store/spend-copy.js';
import type { SweepSchedule } from '../store/sweep-schedule.js';
import { VoidCommands } from '../store/void-commands.js';
import { Watermarks } from '../store/watermarks.js';
import { Access } from './access.js';
import type { Boards } from './boards.js';
import { Commits, gitTokensOf } from './commits.js';
import type { Config } from './config/config.js';

/** What every job has to work with. */
export interface Context {
  app: GitHubApp;
  policy: Policy;
  log: Log;
  /** Aborts when the service shuts down. */
  shutdown: AbortSignal;
  access: Access;
  boards: Boards;
  commits: Commits;
  redis: Redis;
  watermarks: Watermarks;
  expectedEvents: ExpectedEvents;
  files: Files;
  overview: Overview;
  inbox: Inbox;
  sweepSchedule: SweepSchedule;
  queues: Queues;
  records: Records;
  runs: Runs;
  spend: Spend;
  voidCommands: VoidCommands;
}

type Connections = Pick<Context, 'app' | 'boards' | 'sweepSchedule' | 'redis' | 'log' | 'shutdown'>;

export function createContext(config: Config, connections: Connections): Context {
  const { app, redis, log, shutdown } = connections;
  const mirrors = createMirrors({ directory: join(config.ARMATURE_DATA_DIR, 'mirrors'), identity: app.commitIdentity });
  const spendCopy = new SpendCopy(redis, join(config.ARMATURE_DATA_DIR, 'spend-v1.json'));
  void spendCopy.keepInSync(shutdown, log);
  const voidCommands = new VoidCommands(redis);
  return {
    ...connections,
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
    access: new Access(voidCommands),
    voidCommands,
    expectedEvents: new ExpectedEvents(redis),
    overview: new Overview(redis),
    commits: new Commits(mirrors, new Bundles(redis), gitTokensOf(app)),
    watermarks: new Watermarks(redis),
    files: new Files(redis),
    inbox: new Inbox(redis),
    queues: new Queues(redis, log),
    records: new Records(redis),
    runs: new Runs(redis),
    spend: new Spend(redis, spendCopy),
  };
}
