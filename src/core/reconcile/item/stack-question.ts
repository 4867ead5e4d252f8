// Puts a repository's items to the stack planner as one question.

import type { StackItem, StackQuestion, UnpushedChange } from '../../stack-layout.js';
import { lostBlockerOf, stackableBlockersOf } from '../blockers.js';
import { lookUp, reachable } from '../graph.js';
import { isDue } from '../schedule.js';
import { issuesHere, type ReconcileState, type Subject } from '../state.js';
import { branchOf, isEpic, pullRequestOf, readyWorkOf } from '../subject.js';

/** Missing when git has nothing to say, which keeps a plain first start off the network. */
export function stackQuestion(state: ReconcileState): StackQuestion | undefined {
  const here = issuesHere(state).filter((item) => !isEpic(item));
  const live = here.filter(
    ({ desired }) => desired.state !== 'idle' && desired.state !== 'done' && desired.state !== 'unchanged',
  );
  const asking = live.filter(
    (item) =>
      pullRequestOf(item) || readyWorkOf(item) || (item.starting && stackableBlockersOf(state, item).length > 0),
  );
  const [first] = asking;
  if (!first?.trunk) return undefined;

  const beneath = (item: Subject): Subject[] => [
    ...stackableBlockersOf(state, item),
    ...lookUp(state, [item.desired.place?.parent]),
  ];
  const members = new Set(asking.flatMap((item) => [item, ...reachable(item, beneath)]));
  return {
    defaultBranch: first.trunk.name,
    collisions: first.settings.collisions,
    items: [...members].sort(byPublication).map((item) => stackItemOf(state, item)),
  };
}

function stackItemOf(state: ReconcileState, item: Subject): StackItem {
  const pullRequest = pullRequestOf(item);
  return {
    ref: item.ref,
    branch: branchOf(item),
    blockers: stackableBlockersOf(state, item).map(({ ref }) => ref),
    epic: item.desired.owner?.epic,
    place: item.desired.place,
    pullRequest,
    formerPullRequests: item.pullRequests.filter((other) => other !== pullRequest),
    unpushed: unpushedChangeOf(item),
    activity: activityOf(state, item),
  };
}

function unpushedChangeOf(item: Subject): UnpushedChange | undefined {
  const { run } = item.desired;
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

function activityOf(state: ReconcileState, item: Subject): StackItem['activity'] {
  const { desired } = item;
  if (desired.state === 'stopped' || desired.state === 'unchanged' || lostBlockerOf(state, item)) return 'paused';
  if (isDue(item, state)) return item.starting && !pullRequestOf(item) ? 'starting' : 'paused';
  if (!desired.run || readyWorkOf(item)) return 'idle';
  return desired.run.kind === 'verify' ? 'verifying' : 'running';
}

/** Pull requests in the order they were opened, then the rest. */
function byPublication(one: Subject, other: Subject): number {
  const rank = ({ ref, pullRequests }: Subject): string => (pullRequests[0] ? `0 ${pullRequests[0].ref}` : `1 ${ref}`);
  return rank(one).localeCompare(rank(other), 'en', { numeric: true });
}
