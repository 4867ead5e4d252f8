// Which waiting items may start now, and what the others wait for.

import type { Ref } from '../refs.js';
import { correctionOf } from './commands/guidance.js';
import { blockersOf, chainLengths, epicOf, leavesOf, lookUp } from './graph.js';
import { obstacleOf } from './readiness.js';
import { mapSubjects, type ReconcileState, type Subject } from './state.js';
import { hasRunToResume, isEpic, pullRequestOf } from './subject.js';
import { become, queue, stop } from './transitions.js';

export function schedule(state: ReconcileState): ReconcileState {
  const checked = mapSubjects(state, (item) => (isDue(item, state) ? checkReadiness(item, state) : item));
  const refused = refusedAmong(checked, ({ starting }) => starting);
  return mapSubjects(checked, (item) => (refused.has(item) ? queue(item) : item));
}

function checkReadiness(item: Subject, state: ReconcileState): Subject {
  const obstacle = obstacleOf(item, state);
  if (!obstacle) return { ...item, starting: true };
  const { reason, stop: cause } = obstacle;
  return cause ? stop(item, { cause, headline: reason }) : become(item, 'waiting', reason);
}

/**
 * Applies a stage that launches runs, and no more of them than there are slots. Only such a stage learns that a pull
 * request needs a run, which may then take a slot that `schedule` had meant for a new item.
 */
export function withinSlots(
  state: ReconcileState,
  stage: (item: Subject, state: ReconcileState) => Subject,
): ReconcileState {
  const wished = mapSubjects(state, stage);
  const refused = refusedAmong(wished, ({ ref, launch }) => launch && !state.issues.get(ref)?.launch);
  return mapSubjects(state, (item) => {
    const [after = item] = lookUp(wished, [item.ref]);
    return refused.has(after) ? stage(queue(item), state) : after;
  });
}

/** Whether it needs an agent before anything else: it has no pull request yet, a run to resume, or work to correct. */
export function isDue(item: Subject, state: ReconcileState): boolean {
  const { desired } = item;
  if (desired.state !== 'waiting' || desired.run || isEpic(item)) return false;
  return !pullRequestOf(item) || hasRunToResume(item) || correctionOf(item, state) !== undefined;
}

/**
 * Fills the free slots of each repository and each epic, and returns the applicants that are left over. Work that is
 * under way goes first. New items go in turns between epics, and longest chain first in each.
 */
function refusedAmong(state: ReconcileState, applies: (item: Subject) => unknown): Set<Subject> {
  const items = [...state.issues.values()];
  const applicants = items.filter(applies);
  const busy = items.filter((item) => takesSlot(item) && !applies(item));
  const starters = applicants.filter(({ starting }) => starting);
  const groups = new Set(starters.map((item) => epicOf(state, item) ?? item));

  const turns = [...groups].flatMap((group) => {
    const taken = busy.filter((item) => epicOf(state, item) === group).length;
    const line = (isEpic(group) ? workingOrder(state, group) : [group]).filter((item) => starters.includes(item));
    return line.map((item, index) => ({ item, turn: (item.desired.parked ? items.length : 0) + taken + index }));
  });
  turns.sort((one, other) => one.turn - other.turn || approvedAt(one.item) - approvedAt(other.item));

  const refused = new Set(applicants);
  for (const item of [...applicants.filter(({ starting }) => !starting), ...turns.map((each) => each.item)]) {
    const epic = epicOf(state, item);
    const inRepository = busy.filter((other) => other.repository.name === item.repository.name).length;
    const inEpic = busy.filter((other) => epicOf(state, other) === epic).length;
    if (inRepository >= item.settings.limits.concurrency || (epic && inEpic >= epic.settings.limits.concurrency))
      continue;
    refused.delete(item);
    busy.push(item);
  }
  return refused;
}

/** Every kind of run takes one. A first build keeps it until its hand-back, so that its dependants get their turn. */
function takesSlot({ desired: { run, state }, runStatus }: Subject): boolean {
  if (!run) return false;
  const hasEnded = runStatus?.runId === run.id && runStatus.phase === 'ended';
  return !hasEnded || ((run.kind === 'build' || run.kind === 'workstream') && state === 'working');
}

function workingOrder(state: ReconcileState, epic: Subject): Subject[] {
  const leaves = leavesOf(state, epic);
  if (epic.settings.limits.concurrency === 1) return leaves;
  const lengths = chainLengths(leaves, (leaf) => blockersOf(state, leaf));
  return leaves.sort((one, other) => (lengths.get(other) ?? 0) - (lengths.get(one) ?? 0));
}

function approvedAt({ desired }: Subject): number {
  return Date.parse(desired.approval?.at ?? '');
}

/** Its place in the workers' queue: how many of its epic's items are ahead of it, so that epics take turns there too. */
export function turnOf(item: Subject, state: ReconcileState): number {
  const epic = epicOf(state, item);
  if (!epic) return 0;
  const running = workingOrder(state, epic).filter(({ desired }) => desired.run);
  return running.filter((other, index) => other !== item && (!other.launch || index < running.indexOf(item))).length;
}

/** Slots are handed out before hand-backs free any, so when one has, the first queued item of each repository asks again. */
export function nextInLine(before: ReconcileState, after: ReconcileState): Ref[] {
  const slotsIn = ({ issues }: ReconcileState): Ref[] => [...issues.values()].filter(takesSlot).map(({ ref }) => ref);
  const taken = slotsIn(after);
  if (slotsIn(before).every((ref) => taken.includes(ref))) return [];
  const queued = [...after.issues.values()].filter((item) => item.queued);
  return [...new Map(queued.reverse().map((item) => [item.repository.name, item.ref])).values()];
}
