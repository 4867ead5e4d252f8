// What an item's blockers mean for it, given how far each has come.

import { type Ref, repoOf } from '../refs.js';
import { blockersOf, leavesOf, reachable } from './graph.js';
import { isFinished, pullRequestOf, rejectedPullRequestOf } from './item.js';
import { type Item, issuesHere, type World } from './snapshot.js';

/** The blockers whose work an item needs. One that changed nothing passes on its own. */
export function effectiveBlockersOf(world: World, item: Item): Item[] {
  const blockers = new Set(blockersOf(world, item));
  for (const blocker of blockers) {
    if (blocker.record.state === 'unchanged') for (const further of blockersOf(world, blocker)) blockers.add(further);
  }
  return [...blockers].filter(({ record }) => record.state !== 'unchanged');
}

/** Whether `blocker` has work in `item`'s repository that can be built on. The stack planner checks it in git. */
export function isStackable(blocker: Item, item: Item): boolean {
  return repoOf(blocker.ref) === repoOf(item.ref) && !!pullRequestOf(blocker) && !rejectedPullRequestOf(blocker);
}

export function stackableBlockersOf(world: World, item: Item): Item[] {
  if (item.record.idea) return [];
  return effectiveBlockersOf(world, item).filter((blocker) => blocker !== item && isStackable(blocker, item));
}

/** The blocker that an item with a pull request was built on, and whose own pull request has since been closed. */
export function lostBlockerOf(world: World, item: Item): Item | undefined {
  const inRepository = (node: Item): Item[] =>
    effectiveBlockersOf(world, node).filter((blocker) => repoOf(blocker.ref) === repoOf(item.ref) && !isMet(blocker));
  return reachable(item, inRepository).find(
    (blocker) => blocker.pullRequests.length > 0 && !isStackable(blocker, item),
  );
}

/** For the repository being reconciled: whose finishing should wake whom. */
export function waitsOf(world: World): { waiter: Ref; blocker: Ref }[] {
  return issuesHere(world)
    .filter(({ record }) => record.state === 'waiting' || record.epic)
    .flatMap((item) =>
      (item.record.epic
        ? leavesOf(world, item).filter(({ record }) => !record.owner)
        : effectiveBlockersOf(world, item)
      )
        .filter((blocker) => !isFinished(blocker))
        .map(({ ref }) => ({ waiter: item.ref, blocker: ref })),
    );
}

/** The blockers that keep an item from starting: neither finished, nor handed back where it can build on them. */
export function unmetBlockersOf(world: World, item: Item): Item[] {
  return effectiveBlockersOf(world, item).filter(
    (blocker) => !isMet(blocker) && !(isStackable(blocker, item) && blocker.record.state !== 'stopped'),
  );
}

/** Closing an issue whose pull request was rejected does not put its work anywhere. */
function isMet(blocker: Item): boolean {
  return isFinished(blocker) && (blocker.record.state === 'done' || !rejectedPullRequestOf(blocker));
}
