// An epic only requests its children: each child reads its epic's latest decree, and obeys it once.

import { isActive, isUnclaimed } from '../record/record.js';
import { release, restart, resume } from './attempts.js';
import { isOutOfBudget } from './budgets.js';
import { whyLeftOut } from './eligibility.js';
import { ancestorsOf } from './graph.js';
import { hasChildren, isLive, pullRequestOf } from './item.js';
import { type Item, isByWriter, type World } from './snapshot.js';
import { amend, become, stop, stoppedBy } from './transitions.js';

export function obeyEpic(item: Item, world: World): Item {
  if (hasChildren(item) || item.record.epic) return item;
  const { record } = item;
  const ancestors = ancestorsOf(world, item);
  if (record.owner && !ancestors.some(({ ref }) => ref === record.owner?.epic)) return leaveEpic(item);

  const epic = ancestors
    .filter(
      (ancestor) =>
        ancestor.record.epic && (ancestor.record.state === 'working' || ancestor.ref === record.owner?.epic),
    )
    .sort((one, other) => decreedAt(other) - decreedAt(one))[0];
  if (epic?.issue.abandoned && record.approval?.on === epic.ref && isLive(item))
    return stop(item, { cause: 'ordered', headline: `Its epic, ${epic.ref}, was closed as not planned.`, quiet: true });
  return epic ? carryOnIfAllowed(obeyDecree(item, epic, world), epic, world) : item;
}

/** A hold that was lifted on the epic, or an epic's budget that was raised. */
function carryOnIfAllowed(item: Item, epic: Item, world: World): Item {
  if (epic.record.stop || !item.issue.open) return item;
  if (stoppedBy(item, 'hold') && epic.record.epic?.released?.includes(item.record.stop?.id ?? '')) return release(item);
  return stoppedBy(item, 'epic-budget') && !isOutOfBudget(world, item) ? become(item, 'waiting', '') : item;
}

function obeyDecree(item: Item, epic: Item, world: World): Item {
  const { record } = item;
  const { approval, epic: { decree, plan } = {} } = epic.record;
  if (!approval || !decree || record.owner?.decree === decree.id) return item;

  const obeying = amend(item, { owner: { epic: epic.ref, decree: decree.id } });
  if (decree.kind === 'stop') {
    if (!record.owner) return item;
    // Closing an epic or taking its label off leaves what was handed back in review.
    return (stoppedBy(epic, 'ordered') ? isLive(item) : isActive(record))
      ? stop(obeying, { cause: 'ordered', headline: `Its epic, ${epic.ref}, was stopped.`, quiet: true })
      : obeying;
  }
  if (!plan || !isByWriter(world, item.repository.name, approval.by, approval.id)) return item;
  const inherited = { ...approval, seenText: item.recorded.textDigest };
  if (isUnclaimed(record)) return whyLeftOut(item, epic, world) ? item : resume(obeying, world, inherited);

  const unfinished = item.issue.open && (isActive(record) || record.state === 'stopped') && !isOutOfBudget(world, item);
  if (!unfinished) return obeying;
  return decree.kind === 'restart' && !pullRequestOf(item)
    ? restart(obeying, inherited)
    : resume(obeying, world, inherited);
}

function leaveEpic(item: Item): Item {
  const { record } = item;
  const left = amend(item, { owner: undefined });
  if (!isActive(record) || record.approval?.on === item.ref || pullRequestOf(item)) return left;
  return stop(left, { cause: 'withdrawn', headline: `It was taken out of its epic, ${record.owner?.epic}.` });
}

function decreedAt({ record }: Item): number {
  return Date.parse(record.epic?.decree.at ?? '');
}
