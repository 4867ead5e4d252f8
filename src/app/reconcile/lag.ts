import { keyFor, refsIn } from '../../core/keys.js';
import { issuesHere, type ReconcileState } from '../../core/reconcile/state.js';
import { shows } from '../../core/reconcile/traces.js';
import { AWAIT_MS, ExpectedEvents } from '../../store/expected-events.js';
import type { Pass } from './pass.js';

const FIRST_WAIT_MS = 1000;

/** Has an issue read again, at doubling intervals, while it lacks what a webhook told of before `readAt`. */
export async function awaitLaggards(pass: Pass, state: ReconcileState, readAt: number): Promise<void> {
  const { pointers, queues, redis } = pass;
  const pointedAt = issuesHere(state).filter(({ ref }) =>
    pointers.some(({ key }) => 'all' in key || refsIn([key]).includes(ref)),
  );
  await Promise.all(
    pointedAt.map(async (item) => {
      const heard = await new ExpectedEvents(redis).on([item.issue, ...item.pullRequests].map(({ id }) => id));
      const missing = heard.filter(({ trace, heardAt }) => heardAt <= readAt && !shows(item, trace));
      const age = Date.now() - Math.max(...missing.map(({ heardAt }) => heardAt));
      if (age >= AWAIT_MS) return;
      await queues.enqueueAfter(keyFor(item.ref), Math.max(FIRST_WAIT_MS, age));
    }),
  );
}
