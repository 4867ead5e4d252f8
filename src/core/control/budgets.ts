import type { Account, Assignment } from '../run.js';
import { leavesOf, lookUp } from './graph.js';
import { isEpic } from './item.js';
import type { Item, World } from './snapshot.js';

export function ceilingOf({ policy: { ceiling } }: World, item: Item): number {
  return isEpic(item) ? ceiling.epicBudgetUsd : ceiling.itemBudgetUsd;
}

export function accountOf(world: World, item: Item): Account {
  const { limits } = item.settings;
  const capUsd = Math.max(item.record.budgetUsd ?? 0, isEpic(item) ? limits.epicBudgetUsd : limits.itemBudgetUsd);
  // An epic's record is rewritten less often than its children's, so after a loss of Redis their sum may know more.
  const children = leavesOf(world, item).filter(({ record }) => record.owner?.epic === item.ref);
  const spentUsd = Math.max(
    item.spentUsd,
    children.reduce((sum, child) => sum + child.spentUsd, 0),
  );
  return { ref: item.ref, capUsd: Math.min(capUsd, ceilingOf(world, item)), spentUsd };
}

export function accountsOf(world: World, item: Item): Assignment['accounts'] {
  if (isEpic(item)) return { epic: accountOf(world, item) };
  const [epic] = lookUp(world, [item.record.owner?.epic]);
  return { item: accountOf(world, item), ...(epic && { epic: accountOf(world, epic) }) };
}

export function capsOf(world: World, item: Item): number {
  const accounts = accountsOf(world, item);
  return (accounts.item?.capUsd ?? 0) + (accounts.epic?.capUsd ?? 0);
}

/** True from a budget's stop until one of its caps is raised. No retry, restart or card move gets past it. */
export function isOutOfBudget(world: World, item: Item): boolean {
  const { stop } = item.record;
  const byBudget = stop?.cause === 'item-budget' || stop?.cause === 'epic-budget';
  return byBudget && capsOf(world, item) <= (stop.run?.capsUsd ?? 0);
}
