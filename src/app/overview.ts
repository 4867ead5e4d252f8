import type { World } from '../core/control/snapshot.js';
import { repoOf } from '../core/refs.js';
import { summarize } from '../core/views/overview.js';
import type { Lease } from '../store/lease.js';
import { Overview } from '../store/overview.js';
import type { Context } from './context.js';

/** Keeps what the dashboard shows, from the world that a reconcile pass has decided. */
export async function recordOverview(
  { redis, records }: Pick<Context, 'redis' | 'records'>,
  world: World,
  lease: Lease,
): Promise<void> {
  const summaries = [...world.issues.values()]
    .filter(({ ref, record }) => repoOf(ref) === world.repo && record.state !== 'idle')
    .map((item) => summarize(item, world));
  await new Overview(redis).save(lease, world.repo, summaries, await records.underWay(world.repo));
}
