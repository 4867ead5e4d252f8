// What every step of a run has at hand.
import type { Agent, Log, SandboxProvider } from '../../core/ports.js';
import type { Assignment, Outcome } from '../../core/run.js';
import type { Entry, Router, Step, StoredEntry, Thread } from '../../core/work/entries.js';
import type { Files } from '../../store/files.js';
import type { RunMeter, Spend } from '../../store/spend.js';
import type { StoredThread, Threads } from '../../store/threads.js';
import type { Commits } from '../commits.js';
import type { StepAttempt } from './step-attempt.js';
import type { SubmoduleAccess } from './submodules.js';

export interface WorkDeps {
  sandboxes: SandboxProvider;
  agent: Agent;
  commits: Pick<Commits, 'mirrorWith' | 'keep'>;
  submodules: SubmoduleAccess;
  files: Files;
  threads: Threads;
  spend: Spend;
  dailyBudgetUsd: number;
  log: Log;
}

/** The same assignment is to be tried again later. */
export interface Wait {
  kind: 'wait';
  reason: string;
  waitMs: number;
}

export interface Run {
  assignment: Assignment;
  deps: WorkDeps;
  store: StoredThread;
  meter: RunMeter;
  /** The thread so far. Only the engine adds to it. */
  pages: StoredEntry[];
  /** Aborts when the run is over, however it ends. Every box closes with it. */
  signal: AbortSignal;
}

export interface StepResult {
  entry: Entry;
  session?: Uint8Array | undefined;
}

/** One kind of work that the engine can drive. */
export interface Workflow {
  /** The entry that opens the run. */
  order: Entry;
  next: Router;
  /** Fetches what the steps need. A failure here is nobody's crash. */
  prepare(): Promise<Steps>;
}

export interface Steps {
  perform(step: Step, attempt: StepAttempt): Promise<StepResult>;
  /** For a thread whose router says to stop or finish. */
  conclude(): Promise<Outcome>;
}

export function threadOf({ pages }: Run): Thread {
  return pages.map(({ entry }) => entry);
}
