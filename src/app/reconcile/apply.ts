import { NeedsPerson, TryLater } from '../../core/errors.js';
import { keyFor } from '../../core/keys.js';
import type { Effect } from '../../core/reconcile/actions.js';
import { lookUp } from '../../core/reconcile/graph.js';
import type { ReconcileState } from '../../core/reconcile/state.js';
import { type Ref, refOf } from '../../core/refs.js';
import { LeaseLost, renew } from '../../store/lease.js';
import { applyAction } from './actions/index.js';
import type { Pass } from './pass.js';

/** One item's failure skips that item's later steps, and no other's. Answers the failures that are worth a retry. */
export async function applySteps(pass: Pass, state: ReconcileState, effects: Effect[]): Promise<unknown[]> {
  const skipped = new Set<Ref>();
  const toRevisit = new Set<Ref>();
  const failures: unknown[] = [];

  for (const effect of effects) {
    const { items, actions } = effect;
    const publishes = actions.some(({ kind }) => kind === 'push' || kind === 'open-pull-request');
    // A pass that has published is followed by another at once, which would write the same comment again.
    const isOvertaken =
      (effect.deferrable && toRevisit.size > 0) || (await hasNewerEvents(pass, state, effect, publishes));
    if (isOvertaken || items.some((ref) => skipped.has(ref))) {
      for (const ref of items) skipped.add(ref);
      if (isOvertaken) toRevisit.add(items[0]);
      continue;
    }
    try {
      await applyStep(pass, state, effect);
      if (publishes) toRevisit.add(items[0]);
    } catch (error) {
      if (error instanceof LeaseLost || error instanceof TryLater || pass.lease.signal.aborted) throw error;
      pass.log.warn({ err: error, items }, 'step failed');
      for (const ref of items) {
        skipped.add(ref);
        if (error instanceof NeedsPerson) pass.refusals.set(ref, error.message);
      }
      if (!(error instanceof NeedsPerson)) failures.push(error);
    }
  }
  await pass.queues.enqueue([...toRevisit].map(keyFor));
  return failures;
}

/**
 * What can wait gives way to any new event. Nothing is published past one that may be a stop: on the issue, on its epic,
 * or on a pull request, whose comments point at the whole repository.
 */
async function hasNewerEvents(
  { inbox, repo, pointers }: Pass,
  state: ReconcileState,
  { items, deferrable }: Effect,
  publishes: boolean,
): Promise<boolean> {
  if (!deferrable && !publishes) return false;
  const issues = await inbox.addedSince(repo, pointers);
  if (deferrable) return issues.length > 0;
  const epics = lookUp(state, items).flatMap(({ desired }) => desired.owner?.epic ?? []);
  return issues.some((key) => 'all' in key || [...items, ...epics].includes(refOf(repo, key.issue)));
}

async function applyStep(pass: Pass, state: ReconcileState, { items, actions, reason }: Effect): Promise<void> {
  const item = state.issues.get(items[0]);
  if (!item) throw new Error(`A step was decided for ${items[0]}, which was not surveyed`);
  for (const action of actions) {
    pass.lease.signal.throwIfAborted();
    // GitHub cannot check the lease, so it is checked as late as it can be.
    await renew(pass.redis, pass.lease);
    const isReminder = action.kind === 'dispatch' && !action.launch;
    // A write that failed may still have landed.
    await applyAction(pass, state, item, action).finally(
      () => isReminder || Promise.all(items.map((ref) => pass.inbox.touch(ref))),
    );
    pass.log[isReminder ? 'debug' : 'info'](
      { item: item.ref, run: item.desired.run?.id, action: action.kind, reason },
      'applied',
    );
  }
}
