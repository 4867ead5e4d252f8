// What each order does to a record.

import { past } from '../record/cursor.js';
import { findOwnComment, onceMarker } from '../record/marker.js';
import { type EpicRecord, isActive } from '../record/record.js';
import { HELP } from '../text/commands.js';
import { dollars } from '../views/format.js';
import { statusReply } from '../views/status-comment.js';
import { approvalBy, release, restart, resume, stopClosed } from './attempts.js';
import { accountOf, ceilingOf, isOutOfBudget } from './budgets.js';
import { excessIn, floodNotice } from './flood.js';
import { leavesOf } from './graph.js';
import { reviseSpec, startIdea } from './ideas.js';
import { hasChildren, isEpic, isLive, openPullRequestOf, pullRequestOf } from './item.js';
import type { Demand, Order } from './orders.js';
import { type Item, isByWriter, isWriter, type World } from './snapshot.js';
import { act, amend, become, hasSaid, sayOnce, stop, stoppedBy } from './transitions.js';

/** An order either changes the item or gets a reply, which only a typed command can be given. */
type Obeyed = Item | { reply: string };

export function obeyOrders(item: Item, world: World): Item {
  const fromWriters = new Set(
    item.orders.filter(({ id, by }) => by.kind === 'person' && isByWriter(world, item.repository.name, by.login, id)),
  );
  const excess = excessIn(item, [...fromWriters]);
  let obeyed = item;
  for (const order of item.orders) {
    if (fromWriters.has(order)) {
      const over = excess.get(order.id);
      obeyed = over ? obeyOnly('stop', obeyed, world, order) : obeyAll(obeyed, world, order);
      if (over === 'begins') obeyed = sayOnce(obeyed, `${order.id}.flood`, floodNotice(order), order.on);
    } else if (!order.comment) obeyed = obeyOnly('close', obeyed, world, order);
  }
  return amend(obeyed, { obeyed: past(item.record.obeyed, item.orders) });
}

function obeyAll(item: Item, world: World, order: Order): Item {
  let obeyed = item;
  for (const [index, demand] of order.demands.entries()) {
    // An issue with no record has no cursor, so there a reply is what shows that an order is spent.
    if (hasSaid(obeyed, `${order.id}.${index}`, order.on)) continue;
    const result = obey(obeyed, world, order, demand);
    if (!('reply' in result)) obeyed = result;
    else if (order.comment) obeyed = sayOnce(obeyed, `${order.id}.${index}`, result.reply, order.on);
  }
  // An issue with no record meets its old commands again on every pass, and reacts only along with its reply.
  const isNews = obeyed.record.state !== 'idle' || obeyed.actions.length > item.actions.length;
  const understood = order.demands.some(({ name }) => name !== 'mistake');
  return order.comment && understood && isNews ? act(obeyed, { kind: 'react', comment: order.comment }) : obeyed;
}

/** What ends a run counts where the rest of an order does not. It gets no reply and no reaction. */
function obeyOnly(name: 'close' | 'stop', item: Item, world: World, order: Order): Item {
  const result = order.demands.some((demand) => demand.name === name) ? obey(item, world, order, { name }) : item;
  return 'reply' in result ? item : result;
}

function obey(item: Item, world: World, order: Order, demand: Demand): Obeyed {
  const { record } = item;
  const who = `\`${order.by.login}\``;
  switch (demand.name) {
    case 'work':
    case 'retry':
    case 'restart':
      return start(item, world, order, demand.name);
    case 'fix':
      if (!openPullRequestOf(item)) {
        return { reply: 'There is no open pull request to fix. `/armature retry <guidance>` resumes stopped work.' };
      }
      // The request itself is picked up with the rest of the pull request's feedback.
      return record.state === 'stopped' ? start(item, world, order, 'retry') : item;
    case 'stop':
      if (!isStoppable(item, world)) return { reply: 'Nothing is running here.' };
      return decree(stop(item, { cause: 'ordered', headline: `${who} ordered a stop.` }), order, 'stop');
    case 'withdraw':
      if (![item, ...ownChildrenOf(world, item)].some(isBeforeHandBack)) return item;
      return decree(stop(item, { cause: 'withdrawn', headline: `${who} ${demand.how}.` }), order, 'stop');
    case 'close':
      return isEndedByClosing(item) ? decree(stopClosed(item), order, 'stop') : item;
    case 'publish':
      return publish(item, world, order);
    case 'budget':
      return raiseBudget(item, world, order, demand.usd);
    case 'answer':
      return stoppedBy(item, 'question') ? start(item, world, order, 'retry') : reviseSpec(item, world, order);
    case 'spec':
    case 'plan':
    case 'workstream':
    case 'research':
    case 'write-agent':
      return whyNotStartable(item, world) ?? startIdea(item, order, demand);
    case 'next':
    case 'doctor':
      return answerOnce(item, order, demand.name);
    case 'status':
      return { reply: statusReply(item, world) };
    case 'help':
      return { reply: HELP };
    case 'mistake':
      return { reply: `${demand.problem}\n\n${HELP}` };
  }
}

/** Each command of a comment has a marker of its own, or the second reply would be deleted as a double. */
function answerOnce(item: Item, order: Order, kind: 'next' | 'doctor'): Item {
  const key = `${order.id}.${kind}-reply`;
  // A stored reply may have the order's id alone.
  const isAnswered = [key, order.id].some((each) => hasSaid(item, each, order.on));
  return isAnswered ? item : act(item, { kind, order, marker: onceMarker(key) });
}

/** Whether anything could start on it, or on one of its children, that nobody has asked for since. */
function isStoppable(item: Item, world: World): boolean {
  if (stoppedBy(item, 'question', 'epic-budget') || isEndedByClosing(item)) return true;
  return [item, ...ownChildrenOf(world, item)].some(isLive);
}

function ownChildrenOf(world: World, epic: Item): Item[] {
  return leavesOf(world, epic).filter(({ record }) => record.owner?.epic === epic.ref);
}

/** A merge closes an issue that is in review. An epic that has finished may still have children waiting to start. */
function isEndedByClosing({ record }: Item): boolean {
  return record.epic ? !record.stop && record.state !== 'done' : isActive(record);
}

function whyNotStartable(item: Item, world: World): { reply: string } | undefined {
  if (!item.issue.open) return { reply: 'This issue is closed. Reopen it, then give the order again.' };
  if (isOutOfBudget(world, item)) return { reply: 'The budget is used up. Raise it with `/armature budget <amount>`.' };
  return undefined;
}

function start(item: Item, world: World, order: Order, name: 'work' | 'retry' | 'restart'): Obeyed {
  const { record } = item;
  const refusal = whyNotStartable(item, world);
  if (refusal) return refusal;
  if (name === 'retry' && record.run && !record.epic && order.demands.some((demand) => 'guidance' in demand)) {
    return {
      reply:
        'A run is under way, and cannot take guidance. Comment `/armature stop` first, or `/armature fix` once the pull request is open.',
    };
  }
  const approval = approvalBy(order, item, name === 'retry');
  // An item that stopped and was then split into sub-issues is an epic from now on.
  const isSplit = hasChildren(item) && !record.run && !openPullRequestOf(item) && (name === 'work' || !record.idea);
  if (!isEpic(item) && !isSplit) {
    if (name === 'restart') return restart(item, approval);
    return name === 'work' && record.idea && !record.run && !pullRequestOf(item)
      ? amend(restart(item, approval), { idea: undefined })
      : resume(item, world, approval);
  }

  // The three triggers often arrive together, and are one order.
  if (name === 'work' && record.state === 'working') return item;
  const ordered = amend(become(item, 'working', ''), { approval, idea: undefined, branch: undefined });
  const epic = { timesFinished: 0, ...record.epic, decree: { id: order.id, at: order.at, kind: 'work' } } as const;
  if (name !== 'restart') return amend(ordered, { epic });
  const afresh = { timesFinished: epic.timesFinished, decree: { ...epic.decree, kind: 'restart' } } as const;
  return amend(ordered, { epic: afresh, run: undefined, attempt: record.attempt + 1 });
}

function publish(item: Item, world: World, order: Order): Obeyed {
  const { epic } = item.record;
  const held = (epic ? leavesOf(world, item) : [item]).filter(
    (each) => wasShownBefore(each, order) && isWriter(world, each.repository.name, order.by.login),
  );
  if (held.length === 0) return { reply: 'No work is waiting to be published here.' };
  return epic
    ? amend(item, { epic: { ...epic, released: held.flatMap(({ record }) => record.stop?.id ?? []) } })
    : release(item);
}

/** Nobody can have read a change that was not on its issue yet. Comments' ids grow, and tell more than whole seconds. */
function wasShownBefore(item: Item, order: Order): boolean {
  const notice = findOwnComment(item.issue.timeline, onceMarker(item.record.stop?.id ?? ''));
  return stoppedBy(item, 'hold') && !!notice && !!order.comment && notice.databaseId < order.comment.databaseId;
}

function isBeforeHandBack(item: Item): boolean {
  return isActive(item.record) && !pullRequestOf(item);
}

function raiseBudget(item: Item, world: World, order: Order, usd: number): Obeyed {
  const { capUsd } = accountOf(world, item);
  const ceiling = ceilingOf(world, item);
  if (usd > ceiling)
    return { reply: `The operator allows at most ${dollars(ceiling)} here. The budget stays ${dollars(capUsd)}.` };
  if (usd <= capUsd) return { reply: `The budget is already ${dollars(capUsd)}. This command only raises it.` };
  const raised = amend(item, { budgetUsd: usd });
  if (item.record.state === 'idle')
    return sayOnce(raised, order.id, `The budget will be ${dollars(usd)} once work starts.`, order.on);
  return stoppedBy(item, 'item-budget', 'epic-budget')
    ? become(raised, isEpic(item) ? 'working' : 'waiting', '')
    : raised;
}

/** Passes an order on to an epic's children. */
function decree(item: Item, { id, at }: Order, kind: EpicRecord['decree']['kind']): Item {
  const { epic } = item.record;
  return epic ? amend(item, { epic: { ...epic, decree: { id, at, kind } } }) : item;
}
