// The reconcile loop's pure heart, in two halves with one question to git between them:
//
//   snapshot ─advance→ world ─stackQuestion→ (the planner) ─layout→ decide → steps

import { repoOf } from '../refs.js';
import type { Layout } from '../stack/layout.js';
import type { Decision } from './actions.js';
import { leadEpic } from './epic.js';
import { finalFindingsFor } from './follow-up.js';
import { obeyEpic } from './inherit.js';
import { obeyOrders } from './obey.js';
import { observe } from './observe.js';
import { place } from './place.js';
import { nextInLine, schedule, withinSlots } from './schedule.js';
import { type Item, issuesHere, mapItems, type Snapshot, type World } from './snapshot.js';
import { stepsFor } from './steps.js';

/** Orders come before outcomes, so that a stop beats work that finished in the same moment. */
export function advance(snapshot: Snapshot): World {
  const items = [...snapshot.issues.values()].map(
    (surveyed): Item => ({ ...surveyed, record: surveyed.recorded, actions: [] }),
  );
  const world: World = { ...snapshot, issues: new Map(items.map((item) => [item.ref, item])) };
  return schedule([obeyOrders, observe, obeyEpic].reduce(mapItems, world));
}

export function decide(advanced: World, layout: Layout | undefined): Decision & { world: World } {
  const world = [place, leadEpic].reduce<World>(withinSlots, { ...advanced, layout });
  const here = issuesHere(world);
  const steps = stepsFor(here, world);

  const isNews = steps.some(({ actions }) => actions.some((action) => action.kind === 'record' && action.isNews));
  const requests = [...world.issues.values()]
    .filter(({ ref }) => repoOf(ref) !== world.repo)
    .filter((item) => item.record.owner?.decree !== item.recorded.owner?.decree || (isNews && isAffected(item, world)))
    .map(({ ref }) => ref);
  const alarms = here.flatMap(({ wakeAt }) => wakeAt ?? []);
  const revisits = [...here.filter(({ revisit }) => revisit), ...nextInLine(advanced, world)].map(({ ref }) => ref);
  return {
    world,
    steps,
    requests: [...requests, ...revisits],
    wakeAt: alarms.length > 0 ? Math.min(...alarms) : undefined,
  };
}

/** Whether news in this repository gives another something to do. It is asked only on news, so two never nudge in a circle. */
function isAffected(item: Item, world: World): boolean {
  return (
    item.starting ||
    // Its pull request may be waiting for one of its epic's slots.
    (item.record.state === 'waiting' && item.record.pullRequest !== undefined) ||
    item.record.state !== item.recorded.state ||
    item.record.epic !== undefined ||
    finalFindingsFor(item, world) !== undefined
  );
}
