// What each command does to a record.

import { past } from '../../record/cursor.js';
import { findOwnComment, onceMarker } from '../../record/marker.js';
import { isActive } from '../../record/record.js';
import { HELP } from '../../text/commands.js';
import { dollars } from '../../views/format.js';
import { statusReply } from '../../views/status-comment.js';
import { accountOf, ceilingOf, isOutOfBudget } from '../budgets.js';
import { startEpic, startsAsEpic } from '../epic/lead.js';
import { leavesOf, ownChildrenOf } from '../graph.js';
import { approvalBy, release, type StartName, startItem, stopClosed } from '../item/attempts.js';
import { reviseSpec, startPlanning } from '../planning.js';
import { type Command, type Intent, isFromWriter, isWriter, type ReconcileState, type Subject } from '../state.js';
import { isEpic, isLive, openPullRequestOf, pullRequestOf } from '../subject.js';
import { act, amend, become, hasSaid, sayOnce, stop, stoppedBy, waitingState } from '../transitions.js';
import { excessIn, floodNotice } from './flood.js';

/** A command either changes the item or gets a reply, which only a typed command can be given. */
type Applied = Subject | { reply: string };

export function applyCommands(item: Subject, state: ReconcileState): Subject {
  const fromWriters = new Set(
    item.commands.filter(
      ({ id, by }) => by.kind === 'person' && isFromWriter(state, item.repository.name, by.login, id),
    ),
  );
  const excess = excessIn(item, [...fromWriters]);
  let applied = item;
  for (const command of item.commands) {
    if (fromWriters.has(command)) {
      const over = excess.get(command.id);
      applied = over ? applyOnly('stop', applied, state, command) : applyIntents(applied, state, command);
      if (over === 'begins') applied = sayOnce(applied, `${command.id}.flood`, floodNotice(command), command.on);
    } else if (!command.comment) applied = applyOnly('close', applied, state, command);
  }
  return amend(applied, { appliedCommands: past(item.desired.appliedCommands, item.commands) });
}

function applyIntents(item: Subject, state: ReconcileState, command: Command): Subject {
  let applied = item;
  for (const [index, intent] of command.intents.entries()) {
    // An issue with no record has no cursor, so there a reply is what shows that a command is spent.
    if (hasSaid(applied, `${command.id}.${index}`, command.on)) continue;
    const result = applyIntent(applied, state, command, intent);
    if (!('reply' in result)) applied = result;
    else if (command.comment) applied = sayOnce(applied, `${command.id}.${index}`, result.reply, command.on);
  }
  // An issue with no record sees its old commands again on every pass, so it reacts only when it also replies.
  const mayReact = applied.desired.state !== 'idle' || applied.actions.length > item.actions.length;
  const understood = command.intents.some(({ name }) => name !== 'mistake');
  return command.comment && understood && mayReact
    ? act(applied, { kind: 'react', comment: command.comment })
    : applied;
}

/** A stop or a closing counts even in a command that is otherwise ignored. It gets no reply and no reaction. */
function applyOnly(name: 'close' | 'stop', item: Subject, state: ReconcileState, command: Command): Subject {
  const result = command.intents.some((intent) => intent.name === name)
    ? applyIntent(item, state, command, { name })
    : item;
  return 'reply' in result ? item : result;
}

function applyIntent(item: Subject, state: ReconcileState, command: Command, intent: Intent): Applied {
  const { desired } = item;
  const who = `\`${command.by.login}\``;
  switch (intent.name) {
    case 'work':
    case 'retry':
    case 'restart':
      return start(item, state, command, intent.name);
    case 'fix':
      if (!openPullRequestOf(item)) {
        return { reply: 'There is no open pull request to fix. `/armature retry <guidance>` resumes stopped work.' };
      }
      // The request itself is picked up with the rest of the pull request's feedback.
      return desired.state === 'stopped' ? start(item, state, command, 'retry') : item;
    case 'stop':
      if (!isStoppable(item, state)) return { reply: 'Nothing is running here.' };
      return passStopToChildren(stop(item, { cause: 'ordered', headline: `${who} ordered a stop.` }), command);
    case 'withdraw':
      if (![item, ...ownChildrenOf(state, item)].some(isBeforeHandBack)) return item;
      return passStopToChildren(stop(item, { cause: 'withdrawn', headline: `${who} ${intent.how}.` }), command);
    case 'close':
      return isEndedByClosing(item) ? passStopToChildren(stopClosed(item), command) : item;
    case 'publish':
      return publish(item, state, command);
    case 'budget':
      return raiseBudget(item, state, command, intent.usd);
    case 'answer':
      return stoppedBy(item, 'question') ? start(item, state, command, 'retry') : reviseSpec(item, state, command);
    case 'spec':
    case 'plan':
    case 'workstream':
    case 'research':
    case 'write-agent':
      return whyNotStartable(item, state) ?? startPlanning(item, command, intent);
    case 'next':
    case 'doctor':
    case 'onboard':
      return answerOnce(item, command, intent.name);
    case 'status':
      return { reply: statusReply(item, state) };
    case 'help':
      return { reply: HELP };
    case 'mistake':
      return { reply: `${intent.problem}\n\n${HELP}` };
  }
}

/** Each command of a comment has a marker of its own, or the second reply would be deleted as a double. */
function answerOnce(item: Subject, command: Command, kind: 'next' | 'doctor' | 'onboard'): Subject {
  const key = `${command.id}.${kind}-reply`;
  // A stored reply may have the command's id alone.
  const isAnswered = [key, command.id].some((each) => hasSaid(item, each, command.on));
  return isAnswered ? item : act(item, { kind, command, marker: onceMarker(key) });
}

/** Whether anything could start on it, or on one of its children, that nobody has asked for since. */
function isStoppable(item: Subject, state: ReconcileState): boolean {
  if (stoppedBy(item, 'question', 'epic-budget') || isEndedByClosing(item)) return true;
  return [item, ...ownChildrenOf(state, item)].some(isLive);
}

/** A merge closes an issue that is in review. An epic that has finished may still have children waiting to start. */
function isEndedByClosing({ desired }: Subject): boolean {
  return desired.kind === 'epic' ? !desired.stop && desired.state !== 'done' : isActive(desired);
}

function whyNotStartable(item: Subject, state: ReconcileState): { reply: string } | undefined {
  if (!item.issue.open) return { reply: 'This issue is closed. Reopen it, then give the order again.' };
  if (isOutOfBudget(state, item)) return { reply: 'The budget is used up. Raise it with `/armature budget <amount>`.' };
  return undefined;
}

function start(item: Subject, state: ReconcileState, command: Command, name: StartName): Applied {
  const { desired } = item;
  const refusal = whyNotStartable(item, state);
  if (refusal) return refusal;
  if (name === 'retry' && desired.run && !isEpic(item) && command.intents.some((intent) => 'guidance' in intent)) {
    return {
      reply:
        'A run is under way, and cannot take guidance. Comment `/armature stop` first, or `/armature fix` once the pull request is open.',
    };
  }
  const approval = approvalBy(command, item, name === 'retry');
  return startsAsEpic(item, name) ? startEpic(item, approval, name) : startItem(item, state, approval, name);
}

function publish(item: Subject, state: ReconcileState, command: Command): Applied {
  const held = (isEpic(item) ? leavesOf(state, item) : [item]).filter(
    (each) => wasShownBefore(each, command) && isWriter(state, each.repository.name, command.by.login),
  );
  if (held.length === 0) return { reply: 'No work is waiting to be published here.' };
  return isEpic(item)
    ? amend(item, { released: held.flatMap(({ desired }) => desired.stop?.id ?? []) })
    : release(item);
}

/** Nobody can have read a change that was not on its issue yet. Comments' ids grow, and tell more than whole seconds. */
function wasShownBefore(item: Subject, command: Command): boolean {
  const notice = findOwnComment(item.issue.timeline, onceMarker(item.desired.stop?.id ?? ''));
  return stoppedBy(item, 'hold') && !!notice && !!command.comment && notice.databaseId < command.comment.databaseId;
}

function isBeforeHandBack(item: Subject): boolean {
  return isActive(item.desired) && !pullRequestOf(item);
}

function raiseBudget(item: Subject, state: ReconcileState, command: Command, usd: number): Applied {
  const { capUsd } = accountOf(state, item);
  const ceiling = ceilingOf(state, item);
  if (usd > ceiling)
    return { reply: `The operator allows at most ${dollars(ceiling)} here. The budget stays ${dollars(capUsd)}.` };
  if (usd <= capUsd) return { reply: `The budget is already ${dollars(capUsd)}. This command only raises it.` };
  const raised = amend(item, { budgetUsd: usd });
  if (item.desired.state === 'idle')
    return sayOnce(raised, command.id, `The budget will be ${dollars(usd)} once work starts.`, command.on);
  return stoppedBy(item, 'item-budget', 'epic-budget') ? become(raised, waitingState(item), '') : raised;
}

function passStopToChildren(item: Subject, { id, at }: Command): Subject {
  return isEpic(item) ? amend(item, { command: { id, at, kind: 'stop' } }) : item;
}
