import type { Redis } from 'ioredis';
import type { Log } from '../core/ports.js';
import type { Policy } from '../core/reconcile/state.js';
import type { GitHubApp } from '../github/app.js';
import type { Files } from '../store/files.js';
import type { Inbox } from '../store/inbox.js';
import type { Queues } from '../store/queues.js';
import type { Records } from '../store/records.js';
import type { Runs } from '../store/runs.js';
import type { Spend } from '../store/spend.js';
import type { SweepSchedule } from '../store/sweep-schedule.js';
import type { Watermarks } from '../store/watermarks.js';
import type { Access } from './access.js';
import type { Boards } from './boards.js';
import type { Commits } from './commits.js';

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
  files: Files;
  inbox: Inbox;
  sweepSchedule: SweepSchedule;
  queues: Queues;
  records: Records;
  runs: Runs;
  spend: Spend;
}
