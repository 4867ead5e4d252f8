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
import { LeaseLost, renew } from '../../store/lease.js';
import { applyAction } from './actions/index.js';
import type { Pass } from './pass.js';

export interface Result {
  requeue: Requeue[];
  /** Something failed that may pass, so the same keys are tried again after a back-off. */
  error?: unknown;
}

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

  for (const effect of effects) {
    const subjects = lookUp(state, effect.items);
    const comeBack = (why: string, ref = effect.items[0]): unknown => result.requeue.push({ key: keyFor(ref), why });
    const whyLater = await whyPostponed(effect, state, pass, result.requeue.length > 0);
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

/** What can wait gives way to any newer key, and nothing is published past one that may be a stop. */
async function whyPostponed(
  effect: Effect,
  state: ReconcileState,
  pass: Pass,
  isFollowed: boolean,
): Promise<string | undefined> {
  if (!effect.deferrable && !publishes(effect)) return undefined;
  const newer = await pass.inbox.addedSince(pass.repo, pass.pending);
  // The pass that follows would only write the same comment again.
  if (effect.deferrable) return isFollowed || newer.length > 0 ? 'it can wait for the next pass' : undefined;
  // A stop is given on the issue, on its epic, or on its pull request, whose comments name the whole repository.
  const stoppers = lookUp(state, effect.items).flatMap(({ ref, desired }) => [ref, desired.owner?.epic]);
  const mayBeStopped = newer.some((key) => 'all' in key) || refsIn(newer).some((ref) => stoppers.includes(ref));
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
  await overview.save(lease, repo, summaries, await records.underWay(repo));

  const followers = await Promise.all(refsIn(keys).map((ref) => records.takeFollowers(ref)));
  await records.watch(lease, watchesOf(state));
  const watchers = await Promise.all(here.filter(isFinished).map(({ ref }) => records.takeWatchers(ref)));
  return [...followers, ...watchers].flat().map((ref) => ({ key: keyFor(ref), why: 'a blocker has changed' }));
}
