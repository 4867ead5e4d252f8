import { NeedsPerson, TryLater } from '../../core/errors.js';
import { type Key, keyFor, type Requeue, refsIn } from '../../core/keys.js';
import type { Effect } from '../../core/reconcile/actions.js';
import { watchesOf } from '../../core/reconcile/blockers.js';
import type { Decision } from '../../core/reconcile/decide.js';
import { lookUp } from '../../core/reconcile/graph.js';
import { issuesHere, type ReconcileState } from '../../core/reconcile/state.js';
import { isFinished } from '../../core/reconcile/subject.js';
import type { Ref } from '../../core/refs.js';
import { summarize } from '../../core/views/overview.js';
import { possibleStopsIn } from '../../store/inbox.js';
import { LeaseLost, renew } from '../../store/lease.js';
import { applyAction } from './actions/index.js';
import type { Pass } from './pass.js';

export interface Result {
  requeue: Requeue[];
  /** Something failed that may pass, so the same keys are tried again after a back-off. */
  error?: unknown;
}

export async function apply({ state, effects, requeue }: Decision, keys: Key[], pass: Pass): Promise<Result> {
  const applied = await applyEffects(effects, state, pass);
  // Write results are kept for as long as new ones come, or two refused issues would requeue each other for ever.
  if (!applied.savedResult) await pass.records.clearWriteResults(pass.lease, pass.repo);
  const woken = await recordProgress(state, keys, pass);
  // The decision's own requeues assume that its writes were made. After a failure, those for now would only fail again.
  const decided = requeue.filter(
    ({ key, afterMs }) => !applied.failed || key.repo !== pass.repo || afterMs !== undefined,
  );
  return { requeue: [...applied.requeue, ...decided, ...woken], error: applied.error };
}

interface Applied extends Result {
  failed?: boolean;
  savedResult?: boolean;
}

/** One issue's failure skips that issue's later effects, and no other's. */
async function applyEffects(effects: Effect[], state: ReconcileState, pass: Pass): Promise<Applied> {
  const applied: Applied = { requeue: [] };
  const skipped = new Set<Ref>();
  const comeBack = (ref: Ref, why: string): unknown => applied.requeue.push({ key: keyFor(ref), why });

  for (const effect of effects) {
    const { items, actions } = effect;
    const whyLater = await whyPostponed(effect, state, pass, applied.requeue.length > 0);
    if (whyLater) comeBack(items[0], whyLater);
    if (whyLater || items.some((ref) => skipped.has(ref))) {
      for (const ref of items) skipped.add(ref);
      continue;
    }
    try {
      await applyEffect(effect, state, pass);
      const files = actions.some(({ kind }) => kind === 'file');
      if (files || publishes(effect)) comeBack(items[0], 'what it published or filed has to be reported');
      applied.savedResult ||= files;
    } catch (error) {
      if (error instanceof LeaseLost || error instanceof TryLater || pass.lease.signal.aborted) throw error;
      pass.log.warn({ err: error, items }, 'effect failed');
      applied.failed = true;
      for (const ref of items) skipped.add(ref);
      if (!(error instanceof NeedsPerson)) {
        applied.error ??= error;
        continue;
      }
      // If even the notice of a refusal is refused, there is no way to tell anyone.
      for (const { ref } of lookUp(state, items).filter(({ refusal }) => !refusal)) {
        await pass.records.saveWriteResult(pass.lease, ref, { refusal: error.message });
        comeBack(ref, 'a write was refused');
        applied.savedResult = true;
      }
    }
  }
  return applied;
}

/** What can wait gives way to any newer key, and nothing is published past one that may be a stop. */
async function whyPostponed(
  effect: Effect,
  state: ReconcileState,
  pass: Pass,
  hasRequeued: boolean,
): Promise<string | undefined> {
  if (!effect.deferrable && !publishes(effect)) return undefined;
  const newer = await pass.inbox.addedSince(pass.repo, pass.pending);
  // The pass that follows would only write the same comment again.
  if (effect.deferrable) return hasRequeued || newer.length > 0 ? 'it can wait for the next pass' : undefined;
  // A stop is given on the issue, on its epic, or on its pull request, whose comments name the whole repository.
  const stoppers = lookUp(state, effect.items).flatMap(({ ref, desired }) => [ref, desired.owner?.epic]);
  const stops = possibleStopsIn(newer);
  const mayBeStopped = stops.some((key) => 'all' in key) || refsIn(stops).some((ref) => stoppers.includes(ref));
  return mayBeStopped ? 'a stop may have arrived' : undefined;
}

function publishes({ actions }: Effect): boolean {
  return actions.some(({ kind }) => kind === 'push' || kind === 'open-pull-request');
}

async function applyEffect({ items, actions, reason }: Effect, state: ReconcileState, pass: Pass): Promise<void> {
  const item = state.issues.get(items[0]);
  if (!item) throw new Error(`An effect was decided for ${items[0]}, which was not observed`);
  for (const action of actions) {
    pass.lease.signal.throwIfAborted();
    // GitHub cannot check the lease, so it is checked as late as it can be.
    await renew(pass.redis, pass.lease);
    const isReminder = action.kind === 'dispatch' && !action.launch;
    // A write that failed may still have landed, so the cached issues are out of date either way.
    await applyAction(pass, state, item, action).finally(
      () => isReminder || Promise.all(items.map((ref) => pass.inbox.touch(ref))),
    );
    const fields = { item: item.ref, run: item.desired.run?.id, action: action.kind, reason };
    pass.log[isReminder ? 'debug' : 'info'](fields, 'applied');
  }
}

/** Stores what the dashboard shows and who waits for whom. Returns the issues whose wait this pass may have ended. */
async function recordProgress(state: ReconcileState, keys: Key[], pass: Pass): Promise<Requeue[]> {
  const { records, overview, lease, repo } = pass;
  const here = issuesHere(state);
  const summaries = here.filter(({ desired }) => desired.state !== 'idle').map((item) => summarize(item, state));
  await records.track(lease, new Map(state.gone.map(({ ref }) => [ref, undefined])));
  await overview.save(lease, repo, summaries, await records.underWay(repo));

  const onChange = await Promise.all(refsIn(keys).map((ref) => records.takeChangeWatchers(ref)));
  await records.watch(lease, watchesOf(state));
  const onFinish = await Promise.all(here.filter(isFinished).map(({ ref }) => records.takeFinishWatchers(ref)));
  return [...onChange, ...onFinish].flat().map((ref) => ({ key: keyFor(ref), why: 'a blocker has changed' }));
}
