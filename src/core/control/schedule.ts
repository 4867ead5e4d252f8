// Which waiting items may start now, and what the others wait for.

import type { Ref } from '../refs.js';
import { blockersOf, chainLengths, leavesOf, lookUp } from './graph.js';
import { correctionOf } from './guidance.js';
import { hasRunToResume, isEpic, pullRequestOf } from './item.js';
import { checkPrerequisites } from './prerequisites.js';
import { type Item, mapItems, type World } from './snapshot.js';
import { queue } from './transitions.js';

export function schedule(world: World): World {
  const checked = mapItems(world, (item) => (isDue(item, world) ? checkPrerequisites(item, world) : item));
  const refused = refusedAmong(checked, ({ starting }) => starting);
  return mapItems(checked, (item) => (refused.has(item) ? queue(item) : item));
}

/**
 * Applies a stage that launches runs, and no more of them than there are slots. Only such a stage learns that a pull
 * request needs a run, which may then take a slot that `schedule` had meant for a new item.
 */
export function withinSlots(world: World, stage: (item: Item, world: World) => Item): World {
  const wished = mapItems(world, stage);
  const refused = refusedAmong(wished, ({ ref, launch }) => launch && !world.issues.get(ref)?.launch);
  return mapItems(world, (item) => {
    const [after = item] = lookUp(wished, [item.ref]);
    return refused.has(after) ? stage(queue(item), world) : after;
  });
}

/** Whether it needs an agent before anything else: it has no pull request yet, a run to resume, or work to correct. */
export function isDue(item: Item, world: World): boolean {
  const { record } = item;
  if (record.state !== 'waiting' || record.run || isEpic(item)) return false;
  return !pullRequestOf(item) || hasRunToResume(item) || correctionOf(item, world) !== undefined;
}

/**
 * Fills the free slots of each repository and each epic, and returns the applicants that are left over. Work that is
 * under way goes first. New items go in turns between epics, and longest chain first in each.
 */
function refusedAmong(world: World, applies: (item: Item) => unknown): Set<Item> {
  const items = [...world.issues.values()];
  const applicants = items.filter(applies);
  const busy = items.filter((item) => takesSlot(item) && !applies(item));
  const epicOf = (item: Item): Item | undefined => lookUp(world, [item.record.owner?.epic])[0];
  const starters = applicants.filter(({ starting }) => starting);
  const groups = new Set(starters.map((item) => epicOf(item) ?? item));

  const turns = [...groups].flatMap((group) => {
    const taken = busy.filter((item) => epicOf(item) === group).length;
    const line = (isEpic(group) ? workingOrder(world, group) : [group]).filter((item) => starters.includes(item));
    return line.map((item, index) => ({ item, turn: (item.record.parked ? items.length : 0) + taken + index }));
  });
  turns.sort((one, other) => one.turn - other.turn || orderedAt(one.item) - orderedAt(other.item));

  const refused = new Set(applicants);
  for (const item of [...applicants.filter(({ starting }) => !starting), ...turns.map((each) => each.item)]) {
    const epic = epicOf(item);
    const inRepository = busy.filter((other) => other.repository.name === item.repository.name).length;
    const inEpic = busy.filter((other) => epicOf(other) === epic).length;
    if (inRepository >= item.settings.limits.concurrency || (epic && inEpic >= epic.settings.limits.concurrency))
      continue;
    refused.delete(item);
    busy.push(item);
  }
  return refused;
}

/** Every kind of run takes one. A first build keeps it until its hand-back, so that its dependants get their turn. */
function takesSlot({ record: { run, state }, runStatus }: Item): boolean {
  if (!run) return false;
  const hasEnded = runStatus?.runId === run.id && runStatus.phase === 'ended';
  return !hasEnded || ((run.kind === 'build' || run.kind === 'workstream') && state === 'working');
}

function workingOrder(world: World, epic: Item): Item[] {
  const leaves = leavesOf(world, epic);
  if (epic.settings.limits.concurrency === 1) return leaves;
  const lengths = chainLengths(leaves, (leaf) => blockersOf(world, leaf));
  return leaves.sort((one, other) => (lengths.get(other) ?? 0) - (lengths.get(one) ?? 0));
}

function orderedAt({ record }: Item): number {
  return Date.parse(record.approval?.at ?? '');
}

/** Its place in the workers' queue: how many of its epic's items are ahead of it, so that epics take turns there too. */
export function turnOf(item: Item, world: World): number {
  const [epic] = lookUp(world, [item.record.owner?.epic]);
  if (!epic) return 0;
  const running = workingOrder(world, epic).filter(({ record }) => record.run);
  return running.filter((other, index) => other !== item && (!other.launch || index < running.indexOf(item))).length;
}

/** Slots are handed out before hand-backs free any, so when one has, the first queued item of each repository asks again. */
export function nextInLine(before: World, after: World): Item[] {
  const slotsIn = ({ issues }: World): Ref[] => [...issues.values()].filter(takesSlot).map(({ ref }) => ref);
  const taken = slotsIn(after);
  if (slotsIn(before).every((ref) => taken.includes(ref))) return [];
  const queued = [...after.issues.values()].filter((item) => item.queued);
  return [...new Map(queued.reverse().map((item) => [item.repository.name, item])).values()];
}
