// Puts a repository's items to the stack planner as one question.

import type { Draft, StackItem, StackQuestion } from '../stack/layout.js';
import { lostBlockerOf, stackableBlockersOf } from './blockers.js';
import { lookUp, reachable } from './graph.js';
import { branchOf, isEpic, pullRequestOf, readyWorkOf } from './item.js';
import { isDue } from './schedule.js';
import { type Item, issuesHere, type World } from './snapshot.js';

/** Missing when git has nothing to say, which keeps a plain first start off the network. */
export function stackQuestion(world: World): StackQuestion | undefined {
  const here = issuesHere(world).filter((item) => !isEpic(item));
  const live = here.filter(
    ({ record }) => record.state !== 'idle' && record.state !== 'done' && record.state !== 'unchanged',
  );
  const asking = live.filter(
    (item) =>
      pullRequestOf(item) || readyWorkOf(item) || (item.starting && stackableBlockersOf(world, item).length > 0),
  );
  const [first] = asking;
  if (!first?.trunk) return undefined;

  const beneath = (item: Item): Item[] => [
    ...stackableBlockersOf(world, item),
    ...lookUp(world, [item.record.place?.parent]),
  ];
  const members = new Set(asking.flatMap((item) => [item, ...reachable(item, beneath)]));
  return {
    defaultBranch: first.trunk.name,
    collisions: first.settings.collisions,
    items: [...members].sort(byPublication).map((item) => stackItemOf(world, item)),
  };
}

function stackItemOf(world: World, item: Item): StackItem {
  const pullRequest = pullRequestOf(item);
  return {
    ref: item.ref,
    branch: branchOf(item),
    blockers: stackableBlockersOf(world, item).map(({ ref }) => ref),
    epic: item.record.owner?.epic,
    place: item.record.place,
    pullRequest,
    formerPullRequests: item.pullRequests.filter((other) => other !== pullRequest),
    draft: draftOf(item),
    activity: activityOf(world, item),
  };
}

function draftOf(item: Item): Draft | undefined {
  const { run } = item.record;
  const ready = readyWorkOf(item);
  if (ready)
    return {
      ...ready.change,
      from: run?.from,
      verified: true,
      agentWrote: ready.agentWrote || (run?.replay?.agentWrote ?? true),
    };
  return run?.replay && { ...run.replay, from: run.from, verified: false };
}

function activityOf(world: World, item: Item): StackItem['activity'] {
  const { record } = item;
  if (record.state === 'stopped' || record.state === 'unchanged' || lostBlockerOf(world, item)) return 'held';
  if (isDue(item, world)) return item.starting && !pullRequestOf(item) ? 'starting' : 'held';
  if (!record.run || readyWorkOf(item)) return 'idle';
  return record.run.kind === 'verify' ? 'verifying' : 'running';
}

/** Pull requests in the order they were opened, then the rest. */
function byPublication(one: Item, other: Item): number {
  const rank = ({ ref, pullRequests }: Item): string => (pullRequests[0] ? `0 ${pullRequests[0].ref}` : `1 ${ref}`);
  return rank(one).localeCompare(rank(other), 'en', { numeric: true });
}
