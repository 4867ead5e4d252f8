// Every decision of a pass, with no I/O. It is in two halves, because git must be asked something between them:
//
//   observation ─advance→ state ─stackQuestion→ (the stack planner) ─layout→ decide → effects

import { keyFor, type Requeue } from '../keys.js';
import { type Ref, repoOf } from '../refs.js';
import type { Layout } from '../stack-layout.js';
import type { Effect } from './actions.js';
import { applyCommands } from './commands/apply.js';
import { effectsOf } from './effects.js';
import { followEpic } from './epic/children.js';
import { leadEpic } from './epic/lead.js';
import { awaitEvents } from './expected-events.js';
import { finalFindingsFor } from './item/follow-up.js';
import { place } from './item/placement.js';
import { applyOutcomes } from './outcomes.js';
import { nextInLine, schedule, withinSlots } from './schedule.js';
import { issuesHere, mapSubjects, type Observation, type ReconcileState, type Subject } from './state.js';

export interface Decision {
  state: ReconcileState;
  effects: Effect[];
  requeue: Requeue[];
}

/** Commands come before outcomes, so that a stop beats work that finished in the same moment. */
export function advance(observation: Observation): ReconcileState {
  return schedule([applyCommands, applyOutcomes, followEpic, awaitEvents].reduce(mapSubjects, stateOf(observation)));
}

/** The state before anything is decided. */
export function stateOf(observation: Observation): ReconcileState {
  const subjects = [...observation.issues.values()].map(
    (each): Subject => ({ ...each, desired: each.current, actions: [] }),
  );
  return { ...observation, issues: new Map(subjects.map((subject) => [subject.ref, subject])) };
}

/** A run is wanted only while its issue's record names it. Whatever ends a run does so by taking it off the record. */
export function unwantedRuns(state: ReconcileState): { item: Ref; runId: string; revision: number }[] {
  const gone = state.gone.map((each) => ({ ...each, desired: { run: undefined, revision: Number.POSITIVE_INFINITY } }));
  return [...issuesHere(state), ...gone].flatMap(({ ref, runStatus, desired: { run, revision } }) => {
    const isAlive = runStatus?.phase === 'active' || runStatus?.phase === 'waiting';
    return isAlive && runStatus.runId !== run?.id ? { item: ref, runId: runStatus.runId, revision } : [];
  });
}

export function decide(advanced: ReconcileState, layout: Layout | undefined): Decision {
  const state = [place, leadEpic].reduce<ReconcileState>(withinSlots, { ...advanced, layout });
  const here = issuesHere(state);
  const effects = effectsOf(here, state);

  const isNews = effects.some(({ actions }) => actions.some((action) => action.kind === 'record' && action.isNews));
  const elsewhere = [...state.issues.values()]
    .filter(({ ref }) => repoOf(ref) !== state.repo)
    .filter((item) => hasNewEpicCommand(item) || (isNews && isAffected(item, state)));
  const successors = state.gone.flatMap(({ successor }) => successor ?? []);
  const requeue: Requeue[] = [
    ...here.flatMap((item) => item.requeue ?? []),
    ...nextInLine(advanced, state).map((ref) => ({ key: keyFor(ref), why: 'a slot is free', routine: true })),
    ...elsewhere.map((item) => ({
      key: keyFor(item.ref),
      why: 'another repository has news for it',
      // Every child's news names its epic. If that could be a stop, the epic's repository would hardly get to publish.
      routine: !hasNewEpicCommand(item) && item.desired.state !== 'stopped',
    })),
    ...successors.map((ref) => ({ key: keyFor(ref), why: 'an issue has moved here' })),
  ];
  return { state, effects, requeue };
}

function hasNewEpicCommand({ desired, current }: Subject): boolean {
  return desired.owner?.command !== current.owner?.command;
}

/** Whether news here gives another repository something to do. Without news it is not asked, or two would never rest. */
function isAffected(item: Subject, state: ReconcileState): boolean {
  const { desired, current } = item;
  return (
    item.starting ||
    // Its pull request may be waiting for one of its epic's slots.
    (desired.state === 'waiting' && desired.pullRequest !== undefined) ||
    desired.state !== current.state ||
    desired.kind === 'epic' ||
    finalFindingsFor(item, state) !== undefined
  );
}
