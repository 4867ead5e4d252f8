import type { ReconcileState } from '../core/reconcile/state.js';
import { repoOf } from '../core/refs.js';
import { summarize } from '../core/views/overview.js';
import type { Lease } from '../store/lease.js';
import { Overview } from '../store/overview.js';
import type { Context } from './context.js';

/** Keeps what the dashboard shows, from the world that a reconcile pass has decided. */
export async function recordOverview(
  { redis, records }: Pick<Context, 'redis' | 'records'>,
  state: ReconcileState,
  lease: Lease,
): Promise<void> {
  const summaries = [...state.issues.values()]
    .filter(({ ref, desired }) => repoOf(ref) === state.repo && desired.state !== 'idle')
    .map((item) => summarize(item, state));
  await new Overview(redis).save(lease, state.repo, summaries, await records.underWay(state.repo));
}
