// Which events on an issue and its pull request are commands. Whether their author may give them is asked later.

import type { Comment, TimelineEntry } from '../../facts.js';
import { isContinuation } from '../../plans/continuation.js';
import { isNew } from '../../record/cursor.js';
import { onceMarker, passedOnBy } from '../../record/marker.js';
import { isUnclaimed } from '../../record/states.js';
import type { Ref } from '../../refs.js';
import { isBackwards } from '../../settings/columns.js';
import { mayHoldCommands, readCommands, type SlashCommand } from '../../text/commands.js';
import { sameName } from '../../text/names.js';
import type { Command, Intent, ObservedIssue } from '../state.js';
import { hasChildren, titleKind } from '../subject.js';

type CommandSource = Pick<ObservedIssue, 'ref' | 'issue' | 'settings' | 'board' | 'current' | 'pullRequests'>;

export function pendingCommands(subject: CommandSource, installedAt: string): Command[] {
  const { ref, issue, current, pullRequests } = subject;
  const answers = new Set(answersIn(subject));
  const commandsIn = (on: Ref, entries: readonly TimelineEntry[]): Command[] =>
    entries
      .filter((entry) => Date.parse(entry.at) >= Date.parse(installedAt) && isNew(current.appliedCommands, entry))
      .flatMap((entry): Command | [] => {
        const { id, at, by } = entry;
        if (entry.kind !== 'comment') {
          const intents = intentsOf(entry, subject);
          return intents.length > 0 ? { id, at, by, on, intents } : [];
        }
        const login = passedOnBy(entry);
        if (login) return { id, at, by: { login, kind: 'person' }, on, intents: [{ name: 'work' }] };
        return mayCommand(entry) || answers.has(entry) ? commentCommand(entry, on, answers.has(entry)) : [];
      });

  return [
    ...commandsIn(ref, issue.timeline),
    ...pullRequests.flatMap((pull) => commandsIn(pull.ref, pull.comments)),
  ].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

/** An edited comment gives no command: GitHub lets others edit it under its author's name. */
export function isFirstHand({ by, lastEdit }: Comment): boolean {
  return by.kind === 'person' && !lastEdit;
}

/** A quick look, which parses nothing. */
export function mayCommand(comment: Comment): boolean {
  return isFirstHand(comment) && mayHoldCommands(comment.body) && !isContinuation(comment.body);
}

export function slashCommandsIn(comment: Comment): SlashCommand[] {
  return mayCommand(comment) ? readCommands(comment.body) : [];
}

function commentCommand(comment: Comment, on: Ref, mayAnswer: boolean): Command {
  const { id, at, by } = comment;
  return {
    id,
    at,
    by,
    on,
    comment,
    get intents(): Intent[] {
      const commands = slashCommandsIn(comment);
      return commands.length === 0 && mayAnswer ? [{ name: 'answer' }] : commands;
    },
  };
}

function intentsOf(entry: TimelineEntry, { issue, settings, board }: CommandSource): Intent[] {
  if (entry.kind === 'closed') return [{ name: 'close' }];
  if (entry.by.kind !== 'person') return [];
  // A command on a closed issue gets a reply. A label or a card move there must not lie in wait for its reopening.
  if (wasClosedAt(entry, issue.timeline)) return [];
  switch (entry.kind) {
    case 'labeled':
      return sameName(entry.label, settings.triggers.label) ? [{ name: 'work' }] : [];
    case 'unlabeled':
      return sameName(entry.label, settings.triggers.label) ? [{ name: 'withdraw', how: 'removed the label' }] : [];
    case 'moved':
      // With no board of its own to be found, a move on any board counts: the stop then says what is wrong.
      if (entry.automated || (board && entry.boardId !== board.id)) return [];
      if (sameName(entry.to, settings.triggers.column)) return [{ name: 'work' }];
      return board && !isBackwards(entry.from, board, settings) && isBackwards(entry.to, board, settings)
        ? [{ name: 'withdraw', how: 'moved the card back' }]
        : [];
    default:
      return [];
  }
}

function wasClosedAt(entry: TimelineEntry, timeline: TimelineEntry[]): boolean {
  const before = timeline.slice(0, timeline.indexOf(entry));
  return before.findLast(({ kind }) => kind === 'closed' || kind === 'reopened')?.kind === 'closed';
}

function answersIn(subject: CommandSource): Comment[] {
  const { issue, current } = subject;
  const { state, stop } = current;
  const comments = issue.timeline.filter((entry) => entry.kind === 'comment');
  const after = (position: number): Comment[] =>
    position === -1 ? [] : comments.slice(position + 1).filter(isFirstHand);
  if (state === 'stopped' && stop?.cause === 'question') {
    return after(comments.findIndex(({ by, body }) => by.kind === 'armature' && body.startsWith(onceMarker(stop.id))));
  }
  // Until it is planned, replies revise a spec: on the idea that it came from, or on the spec itself.
  if (!isUnclaimed(current) || !issue.open) return [];
  if (current.kind === 'planning' && current.activity === 'spec')
    return after(comments.findIndex(({ id }) => id === current.approval?.id));
  const isOwnDraft =
    current.kind === 'item' && issue.author.kind === 'armature' && titleKind(issue) === 'spec' && !hasChildren(subject);
  return isOwnDraft ? comments.filter(isFirstHand) : [];
}
