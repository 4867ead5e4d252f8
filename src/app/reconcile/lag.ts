import { issuesHere, type ReconcileState } from '../../core/reconcile/state.js';
import { shows } from '../../core/reconcile/traces.js';
import { numberOf } from '../../core/refs.js';
import { AWAIT_MS, ExpectedEvents } from '../../store/expected-events.js';
import { EVERYTHING } from '../../store/inbox.js';
import type { Pass } from './pass.js';

const FIRST_WAIT_MS = 1000;

/** Has an issue read again, at doubling intervals, while it lacks what a webhook told of before `readAt`. */
export async function awaitLaggards(pass: Pass, state: ReconcileState, readAt: number): Promise<void> {
  const { repo, pointers, inbox, queues, redis } = pass;
  const pointedAt = issuesHere(state).filter(({ ref }) => pointers.has(EVERYTHING) || pointers.has(numberOf(ref)));
  await Promise.all(
    pointedAt.map(async (item) => {
      const heard = await new ExpectedEvents(redis).on([item.issue, ...item.pullRequests].map(({ id }) => id));
      const missing = heard.filter(({ trace, heardAt }) => heardAt <= readAt && !shows(item, trace));
      const age = Date.now() - Math.max(...missing.map(({ heardAt }) => heardAt));
      if (age >= AWAIT_MS) return;
      await inbox.point([{ repo, issue: numberOf(item.ref) }]);
      await queues.nudgeLater(repo, Math.max(FIRST_WAIT_MS, age));
    }),
  );
}
