// Why an item is running, or is not.
import { whyLeftOut } from '../control/eligibility.js';
import { ancestorsOf } from '../control/graph.js';
import { hasChildren } from '../control/item.js';
import type { Order } from '../control/orders.js';
import { type Item, isWriter, type World } from '../control/snapshot.js';
import { isActive, type State } from '../record/record.js';
import { codeSpan } from '../text/inert.js';
import { dollars } from '../views/format.js';
import { nextStepAfter } from '../views/next-steps.js';
import { type PullRequestSummary, pullRequestsOf } from './epic.js';
import { obstacleOf, type Standing, standingOf } from './standing.js';

export interface Explanation extends Standing {
  /** Markdown, the most telling first. */
  reasons: string[];
  /** Markdown: what a person can do about it. */
  nextStep?: string | undefined;
  branch?: string | undefined;
  pullRequests: PullRequestSummary[];
}

const MEANINGS: Record<Exclude<State, 'idle'>, string> = {
  waiting: 'It was ordered, and resumes by itself.',
  working: 'It is running.',
  review: 'It has been handed back, and waits for people to review and merge.',
  stopped: 'It stays stopped until a person acts.',
  unchanged: 'There was nothing to change.',
  done: 'Armature has finished with it.',
};

export function explanationOf(item: Item, world: World): Explanation {
  const { state, note, approval, spentUsd, branch } = item.record;
  const orders = ordersOn(item).map((order) => aboutOrder(order, item, world));
  const reasons =
    state === 'idle'
      ? whyIdle(item, world, orders)
      : [
          MEANINGS[state],
          note,
          approval &&
            `${codeSpan(approval.by)} ordered it on ${approval.on} at ${approval.at}, and it has spent ${dollars(spentUsd)}.`,
          ...orders,
        ];
  return {
    ...standingOf(item),
    reasons: reasons.flatMap((reason) => reason || []),
    nextStep: nextStepFor(item, world),
    branch,
    pullRequests: pullRequestsOf(item),
  };
}

/** Those whose access `explanationOf` reads. */
export function peopleBehind(item: Item, world: World): string[] {
  const approver = orderedEpicOf(item, world)?.record.approval?.by;
  return [...ordersOn(item).map(({ by }) => by.login), ...(approver ? [approver] : [])];
}

/** An order is on its way to it, and has left no mark on its record yet. */
export function isAboutToStart(item: Item, world: World): boolean {
  const isOrdered = (each: Item): boolean => ordersOn(each).some(({ demands }) => demands[0]?.name !== 'stop');
  const leads = (epic: Item): boolean => isOrdered(epic) || (!!epic.record.epic && isActive(epic.record));
  return item.issue.open && (isOrdered(item) || (item.record.state === 'idle' && ancestorsOf(world, item).some(leads)));
}

function whyIdle(item: Item, world: World, orders: string[]): (string | undefined)[] {
  if (!item.issue.open) return ['It is closed, and Armature never worked it.'];
  const epic = orderedEpicOf(item, world);
  const leftOut = epic && whyLeftOut(item, epic, world);
  if (leftOut) return [`Its epic, ${epic.ref}, was ordered and leaves it out.`, leftOut, ...orders];
  if (epic && isActive(epic.record))
    return [`Its epic, ${epic.ref}, was ordered, and has not got to it yet.`, ...orders];
  const obstacle = hasChildren(item) ? item.problem : obstacleOf(item, world);
  return [
    ...(orders.length > 0
      ? orders
      : ['Nobody has ordered it. Bots, automated card moves and edited comments give no orders.']),
    epic && `Its epic, ${epic.ref}, is in the state \`${epic.record.state}\`.`,
    obstacle && `An order would not start it now. ${obstacle}`,
  ];
}

function nextStepFor(item: Item, world: World): string | undefined {
  const { state, stop } = item.record;
  if (state === 'stopped' && stop) return nextStepAfter(stop.cause);
  if (state !== 'idle' || !item.issue.open) return undefined;
  if (ordersOn(item).some(({ by }) => isWriter(world, item.repository.name, by.login))) {
    return 'If nothing happens within a minute, see that the service is running, and run `armature doctor`.';
  }
  if (isAboutToStart(item, world) && ordersOn(item).length === 0) return undefined;
  const { label, column } = item.settings.triggers;
  return `To order it, run \`armature work ${item.ref}\`, add the label ${codeSpan(label)}, or move its card to ${codeSpan(column)}.`;
}

function aboutOrder({ by, at, demands }: Order, item: Item, world: World): string {
  const given = `${codeSpan(by.login)} gave the order \`${demands[0]?.name}\` at ${at}`;
  return isWriter(world, item.repository.name, by.login)
    ? `${given}, and the service has not taken it up. One from before the App was installed never counts.`
    : `${given}, but cannot write to ${item.repository.name}, so it does not count.`;
}

/** Questions and mistakes are answered and leave no record, so they cannot be told from new ones. */
function ordersOn({ orders, record }: Item): Order[] {
  const counted = record.state === 'idle' ? ['work'] : ['work', 'stop', 'retry', 'restart', 'fix', 'publish'];
  return orders.filter(({ demands }) => counted.includes(demands[0]?.name ?? ''));
}

function orderedEpicOf(item: Item, world: World): Item | undefined {
  return ancestorsOf(world, item).find(({ record }) => record.epic);
}
