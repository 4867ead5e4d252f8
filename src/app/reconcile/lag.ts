import { issuesHere, type World } from '../../core/control/snapshot.js';
import { shows } from '../../core/control/traces.js';
import { numberOf } from '../../core/refs.js';
import { EVERYTHING } from '../../store/inbox.js';
import { AWAIT_MS, Traces } from '../../store/traces.js';
import type { Pass } from './pass.js';

const FIRST_WAIT_MS = 1000;

/** Has an issue read again, at doubling intervals, while it lacks what a webhook told of before `readAt`. */
export async function awaitLaggards(pass: Pass, world: World, readAt: number): Promise<void> {
  const { repo, pointers, inbox, queues, redis } = pass;
  const pointedAt = issuesHere(world).filter(({ ref }) => pointers.has(EVERYTHING) || pointers.has(numberOf(ref)));
  await Promise.all(
    pointedAt.map(async (item) => {
      const heard = await new Traces(redis).on([item.issue, ...item.pullRequests].map(({ id }) => id));
      const missing = heard.filter(({ trace, heardAt }) => heardAt <= readAt && !shows(item, trace));
      const age = Date.now() - Math.max(...missing.map(({ heardAt }) => heardAt));
      if (age >= AWAIT_MS) return;
      await inbox.point([{ repo, issue: numberOf(item.ref) }]);
      await queues.nudgeLater(repo, Math.max(FIRST_WAIT_MS, age));
    }),
  );
}
