// The reconcile loop's pure heart, in two halves with one question to git between them:
//
//   snapshot ─advance→ world ─stackQuestion→ (the planner) ─layout→ decide → steps

import { repoOf } from '../refs.js';
import type { Layout } from '../stack-layout.js';
import type { Decision } from './actions.js';
import { applyCommands } from './commands/apply.js';
import { effectsOf } from './effects.js';
import { followEpic } from './epic/children.js';
import { leadEpic } from './epic/lead.js';
import { finalFindingsFor } from './item/follow-up.js';
import { place } from './item/placement.js';
import { applyOutcomes } from './outcomes.js';
import { nextInLine, schedule, withinSlots } from './schedule.js';
import { issuesHere, mapSubjects, type Observation, type ReconcileState, type Subject } from './state.js';

/** Orders come before outcomes, so that a stop beats work that finished in the same moment. */
export function advance(observation: Observation): ReconcileState {
  const items = [...observation.issues.values()].map(
    (observed): Subject => ({ ...observed, desired: observed.current, actions: [] }),
  );
  const state: ReconcileState = { ...observation, issues: new Map(items.map((item) => [item.ref, item])) };
  return schedule([applyCommands, applyOutcomes, followEpic].reduce(mapSubjects, state));
}

export function decide(advanced: ReconcileState, layout: Layout | undefined): Decision & { world: ReconcileState } {
  const state = [place, leadEpic].reduce<ReconcileState>(withinSlots, { ...advanced, layout });
  const here = issuesHere(state);
  const effects = effectsOf(here, state);

  const isNews = effects.some(({ actions }) => actions.some((action) => action.kind === 'record' && action.isNews));
  const requests = [...state.issues.values()]
    .filter(({ ref }) => repoOf(ref) !== state.repo)
    .filter((item) => item.desired.owner?.decree !== item.current.owner?.decree || (isNews && isAffected(item, state)))
    .map(({ ref }) => ref);
  const alarms = here.flatMap(({ wakeAt }) => wakeAt ?? []);
  const revisits = [...here.filter(({ revisit }) => revisit), ...nextInLine(advanced, state)].map(({ ref }) => ref);
  return {
    world: state,
    effects,
    requests: [...requests, ...revisits],
    wakeAt: alarms.length > 0 ? Math.min(...alarms) : undefined,
  };
}

/** Whether news in this repository gives another something to do. It is asked only on news, so two never nudge in a circle. */
function isAffected(item: Subject, state: ReconcileState): boolean {
  return (
    item.starting ||
    // Its pull request may be waiting for one of its epic's slots.
    (item.desired.state === 'waiting' && item.desired.pullRequest !== undefined) ||
    item.desired.state !== item.current.state ||
    item.desired.epic !== undefined ||
    finalFindingsFor(item, state) !== undefined
  );
}
