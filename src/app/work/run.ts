// A run, the workflow that it follows, and one attempt at one of its steps.
import { addAbortListener } from 'node:events';
import type { Agent, Log, SandboxProvider } from '../../core/ports.js';
import type { Assignment, Outcome } from '../../core/run.js';
import type { Entry, Router, SavedChange, Step, Stop, StoredEntry, Thread } from '../../core/work/entries.js';
import type { PublicMirrors } from '../../git/submodules.js';
import type { Files } from '../../store/files.js';
import type { RunMeter, Spend } from '../../store/spend.js';
import type { StoredThread, Threads } from '../../store/threads.js';
import type { Commits } from '../commits.js';

export interface WorkDeps {
  sandboxes: SandboxProvider;
  agent: Agent;
  commits: Pick<Commits, 'mirrorWith' | 'save'>;
  submodules: {
    publicMirrors: PublicMirrors;
    /** `owner/parent=owner/submodule` in lower case, for each private submodule that the operator allows. */
    allowed: string[];
  };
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
  entries: StoredEntry[];
  /** Aborts when the run is over, however it ends. Every sandbox closes with it. */
  signal: AbortSignal;
}

export interface StepResult {
  entry: Entry;
  session?: Uint8Array | undefined;
}

/** One kind of work that the engine can drive. */
export interface Workflow {
  /** The entry that opens the run. */
  opening: Entry;
  next: Router;
  /** Fetches what the steps need. A failure here does not count as a crash of any step. */
  prepare(): Promise<Steps>;
}

export interface Steps {
  perform(step: Step, attempt: StepAttempt): Promise<StepResult>;
  /** Builds the outcome, once the router says to stop or finish. */
  conclude(): Promise<Outcome>;
}

export function threadOf({ entries }: Run): Thread {
  return entries.map(({ entry }) => entry);
}

/** Ends a step early for an expected reason, such as a limit or an outage. It does not count as a crash. */
export class StepAborted extends Error {
  override name = 'StepAborted';

  constructor(readonly why: Stop | Wait) {
    super('cause' in why ? why.headline : why.reason);
  }
}

/** One attempt at one step. */
export class StepAttempt {
  /** Aborts when the attempt is over. A sandbox that serves only this step closes with it. */
  readonly signal: AbortSignal;
  /** Rejects when a time limit is reached. */
  readonly interrupted: Promise<never>;
  /** Set by a step that edits files. It saves those edits after an abort, before the sandbox is closed. */
  salvage?: () => Promise<SavedChange>;
  /** Set by an optional step: the entry to append if the step is aborted. */
  fallback?: Entry;
  /** Set while an agent runs. If a budget has refused the agent, that is reported instead of a time limit. */
  budgetRefusal?: (() => Stop | Wait | undefined) | undefined;

  private readonly over = new AbortController();
  private reject: (reason: unknown) => void = () => {};

  constructor(run: AbortSignal) {
    this.signal = AbortSignal.any([run, this.over.signal]);
    this.interrupted = new Promise((_, reject) => {
      this.reject = reject;
    });
  }

  /** Aborts the step with `headline` after `minutes`. Refreshing the returned timer starts that time again. */
  limit(minutes: number, headline: string): NodeJS.Timeout {
    const abort = (): void =>
      this.reject(new StepAborted(this.budgetRefusal?.() ?? { cause: 'time', headline, detail: '' }));
    const timer = setTimeout(abort, minutes * 60_000);
    addAbortListener(this.signal, () => clearTimeout(timer));
    return timer;
  }

  end(): void {
    this.over.abort();
  }
}
