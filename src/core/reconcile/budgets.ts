import { isUnclaimed } from '../record/states.js';
import type { Account, Assignment } from '../run.js';
import { lookUp, ownChildrenOf } from './graph.js';
import type { ReconcileState, Subject } from './state.js';
import { hasChildren, isEpic } from './subject.js';

/** A budget can be raised before the command that starts an epic. */
function hasEpicBudget(item: Subject): boolean {
  return isEpic(item) || (isUnclaimed(item.desired) && hasChildren(item));
}

export function ceilingOf({ policy: { ceiling } }: ReconcileState, item: Subject): number {
  return hasEpicBudget(item) ? ceiling.epicBudgetUsd : ceiling.itemBudgetUsd;
}

export function accountOf(state: ReconcileState, item: Subject): Account {
  const { limits } = item.settings;
  const configuredUsd = hasEpicBudget(item) ? limits.epicBudgetUsd : limits.itemBudgetUsd;
  const capUsd = Math.max(item.desired.budgetUsd ?? 0, configuredUsd);
  // An epic's record is rewritten less often than its children's, so after a loss of Redis their sum may know more.
  const childrenUsd = ownChildrenOf(state, item).reduce((sum, child) => sum + child.spentUsd, 0);
  const spentUsd = Math.max(item.spentUsd, childrenUsd);
  return { ref: item.ref, capUsd: Math.min(capUsd, ceilingOf(state, item)), spentUsd };
}

export function accountsOf(state: ReconcileState, item: Subject): Assignment['accounts'] {
  if (hasEpicBudget(item)) return { epic: accountOf(state, item) };
  const [epic] = lookUp(state, [item.desired.owner?.epic]);
  return { item: accountOf(state, item), ...(epic && { epic: accountOf(state, epic) }) };
}

export function capsOf(state: ReconcileState, item: Subject): number {
  const accounts = accountsOf(state, item);
  return (accounts.item?.capUsd ?? 0) + (accounts.epic?.capUsd ?? 0);
}

/** True from a budget's stop until one of its caps is raised. No retry, restart or card move gets past it. */
export function isOutOfBudget(state: ReconcileState, item: Subject): boolean {
  const { stop } = item.desired;
  const byBudget = stop?.cause === 'item-budget' || stop?.cause === 'epic-budget';
  return byBudget && capsOf(state, item) <= (stop.run?.capsUsd ?? 0);
}
