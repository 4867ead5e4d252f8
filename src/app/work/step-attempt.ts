import { addAbortListener } from 'node:events';
import type { Entry, Kept, Stop } from '../../core/work/entries.js';
import type { Wait } from './run.js';

/** Ends a step early, for a reason that is no fault of Armature's. */
export class StepAborted extends Error {
  override name = 'Cut';

  constructor(readonly why: Stop | Wait) {
    super('cause' in why ? why.headline : why.reason);
  }
}

/** One try at one step. */
export class StepAttempt {
  /** Aborts when the turn is over. A box that serves only this step closes with it. */
  readonly signal: AbortSignal;
  /** Rejects when the turn is cut short from outside the step. */
  readonly interrupted: Promise<never>;
  /** Set by a step that writes. It is called after a cut, while the box still stands. */
  salvage?: () => Promise<Kept>;
  /** Set by a step that the work can do without: its entry if it is cut. */
  fallback?: Entry;
  /** Set while an agent runs: why its budget has cut it off, if it has. That outranks a time limit. */
  cutOff?: (() => Stop | Wait | undefined) | undefined;

  private readonly over = new AbortController();
  private reject: (reason: unknown) => void = () => {};

  constructor(run: AbortSignal) {
    this.signal = AbortSignal.any([run, this.over.signal]);
    this.interrupted = new Promise((_, reject) => {
      this.reject = reject;
    });
  }

  /** Stops the step for `headline` after a time. Refreshing the timer starts that time again. */
  limit(minutes: number, headline: string): NodeJS.Timeout {
    const cut = (): void => this.reject(new StepAborted(this.cutOff?.() ?? { cause: 'time', headline, detail: '' }));
    const timer = setTimeout(cut, minutes * 60_000);
    addAbortListener(this.signal, () => clearTimeout(timer));
    return timer;
  }

  end(): void {
    this.over.abort();
  }
}
