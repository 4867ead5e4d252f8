// An epic never writes to its children, which may be in other repositories. Each child reads its epic's latest command
// and applies it once.

import { isActive } from '../../record/record.js';
import { isUnclaimed } from '../../record/states.js';
import { isOutOfBudget } from '../budgets.js';
import { ancestorsOf } from '../graph.js';
import { release, restart, resume } from '../item/attempts.js';
import { whyLeftOut } from '../readiness.js';
import { type Epic, isFromWriter, type ReconcileState, type Subject } from '../state.js';
import { hasChildren, isEpic, isLive, pullRequestOf } from '../subject.js';
import { amend, become, stop, stoppedBy } from '../transitions.js';

export function followEpic(item: Subject, state: ReconcileState): Subject {
  if (hasChildren(item) || isEpic(item)) return item;
  const { desired } = item;
  const ancestors = ancestorsOf(state, item);
  if (desired.owner && !ancestors.some(({ ref }) => ref === desired.owner?.epic)) return leaveEpic(item);

  const epic = ancestors
    .filter(isEpic)
    .filter((ancestor) => ancestor.desired.state === 'working' || ancestor.ref === desired.owner?.epic)
    .sort((one, other) => commandedAt(other) - commandedAt(one))[0];
  if (epic?.issue.abandoned && desired.approval?.on === epic.ref && isLive(item))
    return stop(item, { cause: 'ordered', headline: `Its epic, ${epic.ref}, was closed as not planned.`, quiet: true });
  return epic ? carryOnIfAllowed(applyEpicCommand(item, epic, state), epic, state) : item;
}

/** Resumes a child whose hold was lifted on the epic, or whose epic's budget was raised. */
function carryOnIfAllowed(item: Subject, epic: Epic, state: ReconcileState): Subject {
  if (epic.desired.stop || !item.issue.open) return item;
  if (stoppedBy(item, 'hold') && epic.desired.released?.includes(item.desired.stop?.id ?? '')) return release(item);
  return stoppedBy(item, 'epic-budget') && !isOutOfBudget(state, item) ? become(item, 'waiting', '') : item;
}

function applyEpicCommand(item: Subject, epic: Epic, state: ReconcileState): Subject {
  const { desired } = item;
  const { approval, command, plan } = epic.desired;
  if (!approval || desired.owner?.command === command.id) return item;

  const following = amend(item, { owner: { epic: epic.ref, command: command.id } });
  if (command.kind === 'stop') {
    if (!desired.owner) return item;
    // Closing an epic or taking its label off leaves what was handed back in review.
    return (stoppedBy(epic, 'ordered') ? isLive(item) : isActive(desired))
      ? stop(following, { cause: 'ordered', headline: `Its epic, ${epic.ref}, was stopped.`, quiet: true })
      : following;
  }
  if (!plan || !isFromWriter(state, item.repository.name, approval.by, approval.id)) return item;
  const inherited = { ...approval, seenText: item.current.textDigest };
  if (isUnclaimed(desired)) return whyLeftOut(item, epic, state) ? item : resume(following, state, inherited);

  const unfinished =
    item.issue.open && (isActive(desired) || desired.state === 'stopped') && !isOutOfBudget(state, item);
  if (!unfinished) return following;
  return command.kind === 'restart' && !pullRequestOf(item)
    ? restart(following, inherited)
    : resume(following, state, inherited);
}

function leaveEpic(item: Subject): Subject {
  const { desired } = item;
  const left = amend(item, { owner: undefined });
  if (!isActive(desired) || desired.approval?.on === item.ref || pullRequestOf(item)) return left;
  return stop(left, { cause: 'withdrawn', headline: `It was taken out of its epic, ${desired.owner?.epic}.` });
}

function commandedAt({ desired }: Epic): number {
  return Date.parse(desired.command.at);
}
