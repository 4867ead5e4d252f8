// Makes the writes that were decided. Whatever it leaves undone it asks another pass for, which decides afresh.
import { setTimeout as sleep } from 'node:timers/promises';
import { NeedsPerson, TryLater } from '../../core/errors.js';
import { type Key, keyFor, type Requeue, refsIn } from '../../core/keys.js';
import type { Action, Effect } from '../../core/reconcile/actions.js';
import { watchesOf } from '../../core/reconcile/blockers.js';
import type { Decision } from '../../core/reconcile/decide.js';
import { lookUp } from '../../core/reconcile/graph.js';
import { issuesHere, type ReconcileState, type Subject } from '../../core/reconcile/state.js';
import { isFinished } from '../../core/reconcile/subject.js';
import type { Ref } from '../../core/refs.js';
import { summarize } from '../../core/views/overview.js';
import { LeaseLost, renew } from '../../store/lease.js';
import { applyAction } from './actions/index.js';
import type { Pass } from './pass.js';

export interface Result {
  requeue: Requeue[];
  /** Something failed that may pass, so the same keys are tried again after a back-off. */
  error?: unknown;
}

/** A pass that has written for this long gives way to what may be a stop. Until then it does not, so it makes progress. */
const UNINTERRUPTED_MS = 1000;
/** A longer wait for a turn to write would hold a worker that could be serving another installation. */
const LONGEST_WAIT_MS = 15_000;
const CHECK_EVERY_MS = 250;

export async function apply({ state, effects, requeue }: Decision, keys: Key[], pass: Pass): Promise<Result> {
  const told = issuesHere(state).some(({ refusal, filed }) => refusal || filed);
  if (told) await pass.records.clearWriteResults(pass.lease, pass.repo);
  const { hasFailed, ...applied } = await applyEffects(effects, state, pass);
  const woken = await recordProgress(state, keys, pass);
  // What was decided counts on the writes. After a failure, coming back to this repository at once would only fail again.
  const decided = requeue.filter(({ key, afterMs }) => !hasFailed || key.repo !== pass.repo || afterMs !== undefined);
  return { ...applied, requeue: [...applied.requeue, ...decided, ...woken] };
}

/** One issue's failure skips that issue's later effects, and no other's. */
async function applyEffects(
  effects: Effect[],
  state: ReconcileState,
  pass: Pass,
): Promise<Result & { hasFailed: boolean }> {
  const result = { requeue: [] as Requeue[], hasFailed: false };
  const errors: unknown[] = [];
  const skipped = new Set<Ref>();
  const startedAt = Date.now();

  for (const effect of effects) {
    const subjects = lookUp(state, effect.items);
    const comeBack = (why: string, ref = effect.items[0]): unknown => result.requeue.push({ key: keyFor(ref), why });
    const whyLater = await whyPostponed(effect, state, pass, { startedAt, isFollowed: result.requeue.length > 0 });
    if (whyLater || effect.items.some((ref) => skipped.has(ref))) {
      if (whyLater) comeBack(whyLater);
      for (const ref of effect.items) skipped.add(ref);
      continue;
    }
    try {
      await applyEffect(effect, state, pass);
      if (publishes(effect) || effect.actions.some(({ kind }) => kind === 'file'))
        comeBack('what it published or filed has to be reported');
    } catch (error) {
      if (error instanceof LeaseLost || error instanceof TryLater || pass.lease.signal.aborted) throw error;
      pass.log.warn({ err: error, items: effect.items }, 'effect failed');
      result.hasFailed = true;
      for (const ref of effect.items) skipped.add(ref);
      if (!(error instanceof NeedsPerson)) {
        errors.push(error);
        continue;
      }
      // If even the notice of a refusal is refused, there is nobody to tell.
      for (const { ref } of subjects.filter(({ refusal }) => !refusal)) {
        await pass.records.saveWriteResult(pass.lease, ref, { refusal: error.message });
        comeBack('a write was refused', ref);
      }
    }
  }
  return errors.length > 0 ? { ...result, error: errors[0] } : result;
}

async function whyPostponed(
  effect: Effect,
  state: ReconcileState,
  pass: Pass,
  { startedAt, isFollowed }: { startedAt: number; isFollowed: boolean },
): Promise<string | undefined> {
  const isOverdue = Date.now() - startedAt > UNINTERRUPTED_MS;
  if (!effect.deferrable && !publishes(effect) && !isOverdue) return undefined;
  const newer = await pass.newerKeys();
  // The pass that follows would only write the same comment again.
  if (effect.deferrable && (isFollowed || newer.length > 0)) return 'it can wait for the next pass';
  const exposed = [...(publishes(effect) ? lookUp(state, effect.items) : []), ...(isOverdue ? running(state) : [])];
  return mayStop(newer, exposed) ? 'a stop may have arrived' : undefined;
}

function publishes({ actions }: Effect): boolean {
  return actions.some(({ kind }) => kind === 'push' || kind === 'open-pull-request');
}

function running(state: ReconcileState): Subject[] {
  return issuesHere(state).filter(({ desired }) => desired.run);
}

/** A stop is given on the issue, on its epic, or on its pull request, whose comments name the whole repository. */
function mayStop(keys: Key[], subjects: Subject[]): boolean {
  const named = refsIn(keys);
  return subjects.some(
    ({ ref, desired }) =>
      keys.some((key) => 'all' in key) || named.some((each) => each === ref || each === desired.owner?.epic),
  );
}

async function applyEffect({ items, actions, reason }: Effect, state: ReconcileState, pass: Pass): Promise<void> {
  const item = state.issues.get(items[0]);
  if (!item) throw new Error(`An effect was decided for ${items[0]}, which was not observed`);
  for (const action of actions) {
    const isReminder = action.kind === 'dispatch' && !action.launch;
    // A write that failed may still have landed, so the cached issues are out of date either way.
    await applyInTurn(action, item, state, pass).finally(
      () => isReminder || Promise.all(items.map((ref) => pass.inbox.touch(ref))),
    );
    const fields = { item: item.ref, run: item.desired.run?.id, action: action.kind, reason };
    pass.log[isReminder ? 'debug' : 'info'](fields, 'applied');
  }
}

/** Waits here for a turn under GitHub's rate limits, and not in the client, so that a stop does not wait behind it. */
async function applyInTurn(action: Action, item: Subject, state: ReconcileState, pass: Pass): Promise<unknown> {
  for (;;) {
    pass.lease.signal.throwIfAborted();
    // GitHub cannot check the lease, so it is checked as late as it can be.
    await renew(pass.redis, pass.lease);
    try {
      return await applyAction(pass, state, item, action);
    } catch (error) {
      if (!(error instanceof TryLater) || error.waitMs > LONGEST_WAIT_MS) throw error;
      for (let leftMs = error.waitMs; leftMs > 0; leftMs -= CHECK_EVERY_MS) {
        await sleep(Math.min(leftMs, CHECK_EVERY_MS), undefined, { signal: pass.lease.signal });
        if (mayStop(await pass.newerKeys(), [item, ...running(state)])) throw error;
      }
    }
  }
}

/** Stores what the dashboard shows and who waits for whom. Returns the issues whose wait this pass may have ended. */
async function recordProgress(state: ReconcileState, keys: Key[], pass: Pass): Promise<Requeue[]> {
  const { records, overview, lease, repo } = pass;
  const here = issuesHere(state);
  const summaries = here.filter(({ desired }) => desired.state !== 'idle').map((item) => summarize(item, state));
  await overview.save(lease, repo, summaries, await records.underWay(repo));

  const followers = await Promise.all(refsIn(keys).map((ref) => records.takeFollowers(ref)));
  await records.watch(lease, watchesOf(state));
  const watchers = await Promise.all(here.filter(isFinished).map(({ ref }) => records.takeWatchers(ref)));
  return [...followers, ...watchers].flat().map((ref) => ({ key: keyFor(ref), why: 'a blocker has changed' }));
}
