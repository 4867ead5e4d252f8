// An epic only requests its children: each child reads its epic's latest decree, and obeys it once.

import { isActive, isUnclaimed } from '../../record/record.js';
import { isOutOfBudget } from '../budgets.js';
import { whyLeftOut } from '../eligibility.js';
import { ancestorsOf } from '../graph.js';
import { release, restart, resume } from '../item/attempts.js';
import { isFromWriter, type ReconcileState, type Subject } from '../state.js';
import { hasChildren, isLive, pullRequestOf } from '../subject.js';
import { amend, become, stop, stoppedBy } from '../transitions.js';

export function followEpic(item: Subject, state: ReconcileState): Subject {
  if (hasChildren(item) || item.desired.epic) return item;
  const { desired } = item;
  const ancestors = ancestorsOf(state, item);
  if (desired.owner && !ancestors.some(({ ref }) => ref === desired.owner?.epic)) return leaveEpic(item);

  const epic = ancestors
    .filter(
      (ancestor) =>
        ancestor.desired.epic && (ancestor.desired.state === 'working' || ancestor.ref === desired.owner?.epic),
    )
    .sort((one, other) => commandedAt(other) - commandedAt(one))[0];
  if (epic?.issue.abandoned && desired.approval?.on === epic.ref && isLive(item))
    return stop(item, { cause: 'ordered', headline: `Its epic, ${epic.ref}, was closed as not planned.`, quiet: true });
  return epic ? carryOnIfAllowed(applyEpicCommand(item, epic, state), epic, state) : item;
}

/** A hold that was lifted on the epic, or an epic's budget that was raised. */
function carryOnIfAllowed(item: Subject, epic: Subject, state: ReconcileState): Subject {
  if (epic.desired.stop || !item.issue.open) return item;
  if (stoppedBy(item, 'hold') && epic.desired.epic?.released?.includes(item.desired.stop?.id ?? ''))
    return release(item);
  return stoppedBy(item, 'epic-budget') && !isOutOfBudget(state, item) ? become(item, 'waiting', '') : item;
}

function applyEpicCommand(item: Subject, epic: Subject, state: ReconcileState): Subject {
  const { desired } = item;
  const { approval, epic: { decree, plan } = {} } = epic.desired;
  if (!approval || !decree || desired.owner?.decree === decree.id) return item;

  const obeying = amend(item, { owner: { epic: epic.ref, decree: decree.id } });
  if (decree.kind === 'stop') {
    if (!desired.owner) return item;
    // Closing an epic or taking its label off leaves what was handed back in review.
    return (stoppedBy(epic, 'ordered') ? isLive(item) : isActive(desired))
      ? stop(obeying, { cause: 'ordered', headline: `Its epic, ${epic.ref}, was stopped.`, quiet: true })
      : obeying;
  }
  if (!plan || !isFromWriter(state, item.repository.name, approval.by, approval.id)) return item;
  const inherited = { ...approval, seenText: item.current.textDigest };
  if (isUnclaimed(desired)) return whyLeftOut(item, epic, state) ? item : resume(obeying, state, inherited);

  const unfinished =
    item.issue.open && (isActive(desired) || desired.state === 'stopped') && !isOutOfBudget(state, item);
  if (!unfinished) return obeying;
  return decree.kind === 'restart' && !pullRequestOf(item)
    ? restart(obeying, inherited)
    : resume(obeying, state, inherited);
}

function leaveEpic(item: Subject): Subject {
  const { desired } = item;
  const left = amend(item, { owner: undefined });
  if (!isActive(desired) || desired.approval?.on === item.ref || pullRequestOf(item)) return left;
  return stop(left, { cause: 'withdrawn', headline: `It was taken out of its epic, ${desired.owner?.epic}.` });
}

function commandedAt({ desired }: Subject): number {
  return Date.parse(desired.epic?.decree.at ?? '');
}
