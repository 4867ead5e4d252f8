import type { Redis } from 'ioredis';
import type { Policy } from '../core/control/snapshot.js';
import type { Log } from '../core/ports.js';
import type { GitHubApp } from '../github/app.js';
import type { Bookmarks } from '../store/bookmarks.js';
import type { Files } from '../store/files.js';
import type { Inbox } from '../store/inbox.js';
import type { Pace } from '../store/pace.js';
import type { Queues } from '../store/queues.js';
import type { Records } from '../store/records.js';
import type { Runs } from '../store/runs.js';
import type { Spend } from '../store/spend.js';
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
  bookmarks: Bookmarks;
  files: Files;
  inbox: Inbox;
  pace: Pace;
  queues: Queues;
  records: Records;
  runs: Runs;
  spend: Spend;
}
