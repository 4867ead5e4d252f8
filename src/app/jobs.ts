// What each kind of job does, and what follows when it fails.

import { messageOf, NeedsPerson, TryLater } from '../core/errors.js';
import { keyFor } from '../core/keys.js';
import type { RepoName } from '../core/refs.js';
import type { Assignment, RunStatus } from '../core/run.js';
import { locateIssue } from '../github/issues.js';
import type { PendingKey } from '../store/inbox.js';
import { type Lease, LeaseLost, withLease } from '../store/lease.js';
import type { ControlJob, WorkJob } from '../store/queues.js';
import { keyOf } from '../store/redis.js';
import { runLeaseKey } from '../store/runs.js';
import type { Context } from './context.js';
import type { Result } from './reconcile/apply.js';
import { reconcile } from './reconcile/reconciler.js';
import { sweep } from './sweep.js';
import type { WorkDeps } from './work/run.js';
import { work } from './work/work.js';

type Later = { againInMs: number } | undefined;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5 * 60_000;
/** About an hour of tries. Failures within a step are counted by the work loop, which gives up sooner. */
const MAX_RUN_FAILURES = 20;

export class Jobs {
  /** Failures in a row, by repository or run. */
  private readonly failures = new Map<string, number>();

  constructor(
    private readonly context: Context,
    private readonly workDeps: WorkDeps,
  ) {}

  async control(job: ControlJob): Promise<Later> {
    const { queues } = this.context;
    switch (job.kind) {
      case 'reconcile':
        await this.reconcile(job.repo);
        return;
      case 'wake': {
        const { repo, issue } = job;
        await queues.enqueue([issue ? { repo, issue } : { repo, all: true }]);
        return;
      }
      case 'sweep':
        await sweep(this.context);
        return;
      case 'locate':
        return this.locate(job.installationId, job.issueId);
    }
  }

  async work({ item, runId }: WorkJob): Promise<Later> {
    const { redis, runs, shutdown } = this.context;
    try {
      return await withLease(redis, runLeaseKey(runId), shutdown, async (lease) => {
        const assignment = await runs.assignment(runId);
        return assignment && this.carryOut(assignment, lease);
      });
    } catch (error) {
      if (shutdown.aborted) return { againInMs: 0 };
      if (!(error instanceof LeaseLost)) throw error;
      this.context.log.info({ item, run: runId }, 'run was revoked or taken over');
      return undefined;
    }
  }

  private async locate(installationId: number, issueId: string): Promise<Later> {
    const { app, queues } = this.context;
    try {
      const ref = await locateIssue(app.client(installationId), issueId);
      if (ref) await queues.enqueue([keyFor(ref)]);
      return undefined;
    } catch (error) {
      // The queue's own retries are over in two minutes, and a rate limit can last an hour.
      if (error instanceof TryLater) return { againInMs: error.waitMs };
      throw error;
    }
  }

  /** Keys stay in the inbox until a pass has dealt with them, so a pass that fails or dies loses none. */
  private async reconcile(repo: RepoName): Promise<void> {
    const { redis, inbox, queues, shutdown, log } = this.context;
    const pending = await inbox.read(repo);
    const { requeue, error } = await withLease(redis, keyOf('lease', repo), shutdown, (lease) =>
      this.pass(repo, pending, lease),
    ).catch((error: unknown): Result => ({ requeue: [], error }));

    if (error) {
      const afterMs = shutdown.aborted ? 0 : this.waitAfter(repo, error);
      if (!shutdown.aborted) log.warn({ err: error, repo, waitMs: afterMs }, 'reconcile will be tried again');
      requeue.push({ key: { repo, all: true }, afterMs, why: 'the pass failed' });
    }
    if (requeue.length > 0) log.debug({ repo, requeue }, 'requeued');
    await queues.requeue(requeue);
    if (error) return;
    this.failures.delete(repo);
    await inbox.remove(repo, pending);
  }

  private async pass(repo: RepoName, pending: PendingKey[], lease: Lease): Promise<Result> {
    const { app, log } = this.context;
    const installation = pending.length > 0 && (await app.installationFor(repo));
    if (!installation) return { requeue: [] };
    const github = app.client(installation.id);
    const pass = { ...this.context, log: log.child({ repo }), repo, installation, github, lease, pending };
    return reconcile(
      pending.map(({ key }) => key),
      pass,
    );
  }

  private async carryOut(assignment: Assignment, lease: Lease): Promise<Later> {
    const { item, runId } = assignment;
    const { runs, queues } = this.context;
    const log = this.context.log.child({ item, run: runId });
    const report = async (status: RunStatus): Promise<void> => {
      await runs.report(lease, item, status);
      await queues.enqueue([keyFor(item)]);
    };

    if ((await runs.status(item))?.phase === 'waiting') await report({ runId, phase: 'active' });
    log.info({ task: assignment.task.kind }, 'run started');
    const result = await work(assignment, lease, { ...this.workDeps, log }).catch((error) => {
      lease.signal.throwIfAborted();
      if (error instanceof LeaseLost) throw error;
      log.error({ err: error }, 'run failed');
      if (error instanceof NeedsPerson || (this.failures.get(runId) ?? 0) >= MAX_RUN_FAILURES) {
        return {
          kind: 'stopped',
          cause: 'crashes',
          headline: 'The service cannot run it.',
          detail: messageOf(error),
        } as const;
      }
      return {
        kind: 'wait',
        reason: 'The service met an error, and will try again.',
        waitMs: this.waitAfter(runId, error),
      } as const;
    });
    log.info({ result: result.kind }, 'run ended');

    if (result.kind === 'wait') {
      await report({ runId, phase: 'waiting', reason: result.reason });
      return { againInMs: result.waitMs };
    }
    this.failures.delete(runId);
    await report({ runId, phase: 'ended', outcome: result });
    return undefined;
  }

  private waitAfter(key: string, error: unknown): number {
    if (error instanceof TryLater) return error.waitMs;
    const failures = this.failures.get(key) ?? 0;
    this.failures.set(key, failures + 1);
    return Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
  }
}
