// The work loop: an assignment goes in and an outcome comes out. It never calls GitHub's API and never pushes.
import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, TryLater } from '../../core/errors.js';
import type { Assignment, Outcome } from '../../core/run.js';
import { paragraphs } from '../../core/views/format.js';
import type { Entry, SavedChange, Step } from '../../core/work/entries.js';
import { ENTRY_KINDS, renderEntry } from '../../core/work/render-entry.js';
import type { Lease } from '../../store/lease.js';
import {
  type Run,
  StepAborted,
  StepAttempt,
  type StepResult,
  type Steps,
  threadOf,
  type Wait,
  type WorkDeps,
  type Workflow,
} from './run.js';
import { designWorkflow } from './workflows/design.js';
import { finalReviewWorkflow, preflightWorkflow } from './workflows/epic.js';
import { itemWorkflow } from './workflows/item.js';
import { onboardingWorkflow } from './workflows/onboarding.js';
import { workstreamWorkflow } from './workflows/workstream.js';

const MAX_CRASHES = 3;
const SALVAGE_MS = 60_000;

/**
 * Safe to call again with the same assignment: it carries on after the last finished step, or repeats the outcome.
 * When the lease's signal aborts, it closes its sandboxes and rejects with the signal's reason.
 */
export async function work(assignment: Assignment, lease: Lease, deps: WorkDeps): Promise<Outcome | Wait> {
  lease.signal.throwIfAborted();
  const over = new AbortController();
  const aborted = new Promise<never>((_, reject) =>
    addAbortListener(lease.signal, () => {
      over.abort(lease.signal.reason);
      reject(lease.signal.reason);
    }),
  );
  try {
    return await Promise.race([carryOut(assignment, lease, deps, over.signal), aborted]);
  } catch (error) {
    if (error instanceof TryLater) return { kind: 'wait', reason: error.message, waitMs: error.waitMs };
    throw error;
  } finally {
    over.abort();
  }
}

async function carryOut(
  assignment: Assignment,
  lease: Lease,
  deps: WorkDeps,
  signal: AbortSignal,
): Promise<Outcome | Wait> {
  const { item, attempt, runId, accounts } = assignment;
  const store = deps.threads.open(item, attempt, runId, lease);
  const [ended, entries] = await Promise.all([store.outcome(), store.entries()]);
  if (ended) return ended;

  const meter = deps.spend.meterFor(accounts, deps.dailyBudgetUsd);
  const log = deps.log.child({ item, runId });
  const run: Run = { assignment, deps: { ...deps, log }, store, meter, entries, signal };
  const workflow = await workflowFor(run);
  const result = 'opening' in workflow ? await new Engine(run, workflow).drive() : workflow;
  if (result.kind !== 'wait') await store.end(result);
  return result;
}

/** Returns an outcome instead when the run has no step to take. */
async function workflowFor(run: Run): Promise<Workflow | Outcome> {
  const { task, onboarding } = run.assignment;
  if (task.kind === 'preflight') return preflightWorkflow(run, task);
  if (task.kind === 'final-review') return finalReviewWorkflow(run, task);
  if (!('words' in task)) return onboarding ? onboardingWorkflow(run, task) : itemWorkflow(run, task);
  const words = run.entries.length > 0 ? task.words : paragraphs(...new Set([task.request, task.words]));
  return task.kind === 'workstream'
    ? workstreamWorkflow(run, { ...task, words })
    : designWorkflow(run, { ...task, words });
}

/** Drives any workflow: asks its router, performs the steps, appends their entries, and asks again. */
class Engine {
  private appending: Promise<void> = Promise.resolve();

  constructor(
    private readonly run: Run,
    private readonly workflow: Workflow,
  ) {}

  async drive(): Promise<Outcome | Wait> {
    const { run, workflow } = this;
    if (run.entries.at(-1)?.runId !== run.assignment.runId) await this.append({ entry: workflow.opening });
    const steps = await workflow.prepare();
    for (let move = workflow.next(threadOf(run)); move.kind === 'steps'; move = workflow.next(threadOf(run))) {
      // Every step is waited for, so that one failure does not lose the results of the steps beside it.
      const results = await Promise.allSettled(move.steps.map((step) => this.attemptStep(step, steps)));
      if (workflow.next(threadOf(run)).kind === 'stop') break;
      for (const result of results) if (result.status === 'rejected') throw result.reason;
      for (const result of results) if (result.status === 'fulfilled' && result.value) return result.value;
    }
    return steps.conclude();
  }

  private async attemptStep(step: Step, steps: Steps): Promise<Wait | undefined> {
    const { store, assignment, signal, deps } = this.run;
    const key = [step.name, step.repository].filter(Boolean).join(':');
    const { title } = ENTRY_KINDS[step.name];
    const crashes = await store.crashes(key);
    if (crashes.count >= MAX_CRASHES) {
      const headline = `The step "${title}" was interrupted ${MAX_CRASHES} times.`;
      const stop = { cause: 'crashes', headline, detail: crashes.lastError } as const;
      await this.append({ entry: { kind: 'cut', step: step.name, stop } });
      return undefined;
    }

    signal.throwIfAborted();
    // A shutdown is not a crash. The count is put back at once, before the worker gives up its lease.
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
      if (error instanceof StepAborted) return await this.afterAbort(step, key, attempt, error);
      const count = error instanceof TryLater ? crashes.count : crashes.count + 1;
      await store.setCrashes(key, { count, lastError: messageOf(error) });
      throw error;
    } finally {
      signal.removeEventListener('abort', uncount);
      attempt.end();
    }
  }

  private async afterAbort(
    step: Step,
    key: string,
    attempt: StepAttempt,
    { why }: StepAborted,
  ): Promise<Wait | undefined> {
    const kept = await this.salvage(attempt);
    const aborted = { kind: 'cut', step: step.name, kept } as const;
    if ('cause' in why) {
      await this.append({ entry: attempt.fallback ?? { ...aborted, stop: why } }, key);
      return undefined;
    }
    // A long wait must not fill the thread: it gets an entry only for work that it would otherwise lose.
    const before = threadOf(this.run).findLast((entry) => 'kept' in entry && entry.kept);
    const known = before && 'kept' in before && before.kept?.change.head === kept?.change.head;
    if (kept && !kept.empty && !known) await this.append({ entry: aborted }, key);
    else await this.run.store.setCrashes(key, { count: 0, lastError: '' });
    return why;
  }

  private async salvage({ salvage, signal }: StepAttempt): Promise<SavedChange | undefined> {
    try {
      return salvage && (await Promise.race([salvage(), sleep(SALVAGE_MS, undefined, { signal })]));
    } catch (error) {
      this.run.deps.log.warn({ err: error }, 'Could not take unfinished work out of its sandbox');
      return undefined;
    }
  }

  /** Appends one entry at a time, since an entry's number and next steps depend on all before it. */
  private append({ entry, session }: StepResult, step?: string): Promise<void> {
    const { run, workflow } = this;
    const write = async (): Promise<void> => {
      const thread: Entry[] = [...threadOf(run), entry];
      const markdown = renderEntry(thread.length, entry, new Date(), workflow.next(thread));
      const stored = { runId: run.assignment.runId, entry, markdown };
      await run.store.append(stored, { step, session });
      run.entries.push(stored);
    };
    this.appending = this.appending.then(write, write);
    return this.appending;
  }
}
