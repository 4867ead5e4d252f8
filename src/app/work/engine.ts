// Drives any workflow: ask its router, perform the steps, append their entries, and ask again.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, TryLater } from '../../core/errors.js';
import type { Outcome } from '../../core/run.js';
import type { Entry, Kept, Step } from '../../core/work/entries.js';
import { KINDS, renderEntry } from '../../core/work/render-entry.js';
import { type Run, type StepResult, type Steps, threadOf, type Wait, type Workflow } from './run.js';
import { StepAborted, StepAttempt } from './step-attempt.js';

const MAX_CRASHES = 3;
const SALVAGE_MS = 60_000;

export class Engine {
  private appending: Promise<void> = Promise.resolve();

  constructor(
    private readonly run: Run,
    private readonly workflow: Workflow,
  ) {}

  async drive(): Promise<Outcome | Wait> {
    const { run, workflow } = this;
    if (run.pages.at(-1)?.runId !== run.assignment.runId) await this.append({ entry: workflow.order });
    const steps = await workflow.prepare();
    for (let move = workflow.next(threadOf(run)); move.kind === 'steps'; move = workflow.next(threadOf(run))) {
      // One step's trouble does not cost its neighbours their results.
      const results = await Promise.allSettled(move.steps.map((step) => this.take(step, steps)));
      if (workflow.next(threadOf(run)).kind === 'stop') break;
      for (const result of results) if (result.status === 'rejected') throw result.reason;
      for (const result of results) if (result.status === 'fulfilled' && result.value) return result.value;
    }
    return steps.conclude();
  }

  private async take(step: Step, steps: Steps): Promise<Wait | undefined> {
    const { store, assignment, signal, deps } = this.run;
    const key = [step.name, step.repository].filter(Boolean).join(':');
    const { title } = KINDS[step.name];
    const crashes = await store.crashes(key);
    if (crashes.count >= MAX_CRASHES) {
      const headline = `The step "${title}" was interrupted ${MAX_CRASHES} times.`;
      const stop = { cause: 'crashes', headline, detail: crashes.lastError } as const;
      await this.append({ entry: { kind: 'cut', step: step.name, stop } });
      return undefined;
    }

    signal.throwIfAborted();
    // An abort is no crash. This is sent at once, before the worker gives up its lease.
    const uncount = (): void => void store.setCrashes(key, crashes).catch(() => {});
    signal.addEventListener('abort', uncount);
    const attempt = new StepAttempt(signal);
    try {
      await store.setCrashes(key, { ...crashes, count: crashes.count + 1 });
      deps.log.info({ step: key }, 'Step started');
      const { stepMinutes } = assignment.settings.limits;
      attempt.limit(stepMinutes, `The step "${title}" took longer than its limit of ${stepMinutes} minutes.`);
      await this.append(await Promise.race([steps.perform(step, attempt), attempt.interrupted]), key);
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof StepAborted) return await this.afterCut(step, key, attempt, error);
      const count = error instanceof TryLater ? crashes.count : crashes.count + 1;
      await store.setCrashes(key, { count, lastError: messageOf(error) });
      throw error;
    } finally {
      signal.removeEventListener('abort', uncount);
      attempt.end();
    }
  }

  private async afterCut(
    step: Step,
    key: string,
    attempt: StepAttempt,
    { why }: StepAborted,
  ): Promise<Wait | undefined> {
    const kept = await this.salvage(attempt);
    const cut = { kind: 'cut', step: step.name, kept } as const;
    if ('cause' in why) {
      await this.append({ entry: attempt.fallback ?? { ...cut, stop: why } }, key);
      return undefined;
    }
    // A long wait must not fill the thread: it gets an entry only for work that it would otherwise lose.
    const before = threadOf(this.run).findLast((entry) => 'kept' in entry && entry.kept);
    const known = before && 'kept' in before && before.kept?.change.head === kept?.change.head;
    if (kept && !kept.empty && !known) await this.append({ entry: cut }, key);
    else await this.run.store.setCrashes(key, { count: 0, lastError: '' });
    return why;
  }

  private async salvage({ salvage, signal }: StepAttempt): Promise<Kept | undefined> {
    try {
      return salvage && (await Promise.race([salvage(), sleep(SALVAGE_MS, undefined, { signal })]));
    } catch (error) {
      this.run.deps.log.warn({ err: error }, 'Could not take unfinished work out of its box');
      return undefined;
    }
  }

  /** One at a time, since an entry's number and next steps depend on all before it. */
  private append({ entry, session }: StepResult, step?: string): Promise<void> {
    const { run, workflow } = this;
    const write = async (): Promise<void> => {
      const thread: Entry[] = [...threadOf(run), entry];
      const markdown = renderEntry(thread.length, entry, new Date(), workflow.next(thread));
      const page = { runId: run.assignment.runId, entry, markdown };
      await run.store.append(page, { step, session });
      run.pages.push(page);
    };
    this.appending = this.appending.then(write, write);
    return this.appending;
  }
}
