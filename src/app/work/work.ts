// The second loop: an assignment goes in and an outcome comes out. It never calls GitHub's API and never pushes.
import { addAbortListener } from 'node:events';
import { TryLater } from '../../core/errors.js';
import type { Assignment, Outcome } from '../../core/run.js';
import { paragraphs } from '../../core/views/format.js';
import type { Lease } from '../../store/lease.js';
import { Engine } from './engine.js';
import type { Run, Wait, WorkDeps, Workflow } from './run.js';
import { designWorkflow } from './workflows/design.js';
import { finalReviewWorkflow, preflightWorkflow } from './workflows/epic.js';
import { itemWorkflow } from './workflows/item.js';
import { workstreamWorkflow } from './workflows/workstream.js';

export type { WorkDeps };

/**
 * Safe to call again with the same assignment: it carries on after the last finished step, or repeats the outcome.
 * When the lease's signal aborts, it closes its boxes and rejects with the signal's reason.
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
  const [ended, pages] = await Promise.all([store.outcome(), store.pages()]);
  if (ended) return ended;

  const meter = deps.spend.meterFor(accounts, deps.dailyBudgetUsd);
  const run: Run = { assignment, deps: { ...deps, log: deps.log.child({ item, runId }) }, store, meter, pages, signal };
  const workflow = await workflowFor(run);
  const result = 'order' in workflow ? await new Engine(run, workflow).drive() : workflow;
  if (result.kind !== 'wait') await store.end(result);
  return result;
}

/** Or the outcome, where there is nothing to drive. */
async function workflowFor(run: Run): Promise<Workflow | Outcome> {
  const { task } = run.assignment;
  if (task.kind === 'preflight') return preflightWorkflow(run, task);
  if (task.kind === 'final-review') return finalReviewWorkflow(run, task);
  if (!('words' in task)) return itemWorkflow(run, task);
  const words = run.pages.length > 0 ? task.words : paragraphs(...new Set([task.request, task.words]));
  return task.kind === 'workstream'
    ? workstreamWorkflow(run, { ...task, words })
    : designWorkflow(run, { ...task, words });
}
