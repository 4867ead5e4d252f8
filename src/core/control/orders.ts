// Which happenings on an issue and its pull request are orders. Whether their author may give them is asked later.

import type { Actor, Comment, TimelineEntry } from '../facts.js';
import { isContinuation } from '../plans/continuation.js';
import { isNew } from '../record/cursor.js';
import { onceMarker, passedOnBy } from '../record/marker.js';
import { isUnclaimed } from '../record/record.js';
import type { Ref } from '../refs.js';
import { isBackwards } from '../settings/columns.js';
import { type Command, mayHoldCommands, readCommands } from '../text/commands.js';
import { sameName } from '../text/names.js';
import { hasChildren, titleKind } from './item.js';
import type { Surveyed } from './snapshot.js';

export type Demand =
  | Command
  /** The trigger was undone, which ends a first run but leaves a pull request alone. */
  | { name: 'withdraw'; how: 'removed the label' | 'moved the card back' }
  /** Words with no command, where Armature has asked for some. */
  | { name: 'answer' }
  /** Anyone who can close the issue ends its run. */
  | { name: 'close' };

export interface Order {
  id: string;
  at: string;
  by: Actor;
  /** The issue or pull request that it was given on. */
  on: Ref;
  comment?: Comment;
  /** A comment's are parsed when they are asked for, so ask only for a writer's: anyone can write slow Markdown. */
  readonly demands: Demand[];
}

type Subject = Pick<Surveyed, 'ref' | 'issue' | 'settings' | 'board' | 'recorded' | 'pullRequests'>;

export function pendingOrders(subject: Subject, installedAt: string): Order[] {
  const { ref, issue, recorded, pullRequests } = subject;
  const answers = new Set(answersIn(subject));
  const ordersIn = (on: Ref, entries: readonly TimelineEntry[]): Order[] =>
    entries
      .filter((entry) => Date.parse(entry.at) >= Date.parse(installedAt) && isNew(recorded.obeyed, entry))
      .flatMap((entry): Order | [] => {
        const { id, at, by } = entry;
        if (entry.kind !== 'comment') {
          const demands = demandsOf(entry, subject);
          return demands.length > 0 ? { id, at, by, on, demands } : [];
        }
        const login = passedOnBy(entry);
        if (login) return { id, at, by: { login, kind: 'person' }, on, demands: [{ name: 'work' }] };
        return mayCommand(entry) || answers.has(entry) ? writtenOrder(entry, on, answers.has(entry)) : [];
      });

  return [...ordersIn(ref, issue.timeline), ...pullRequests.flatMap((pull) => ordersIn(pull.ref, pull.comments))].sort(
    (one, other) => Date.parse(one.at) - Date.parse(other.at),
  );
}

/** An edited comment gives no order: GitHub lets others edit it under its author's name. */
export function isFirstHand({ by, lastEdit }: Comment): boolean {
  return by.kind === 'person' && !lastEdit;
}

/** A quick look, which parses nothing. */
export function mayCommand(comment: Comment): boolean {
  return isFirstHand(comment) && mayHoldCommands(comment.body) && !isContinuation(comment.body);
}

export function commandsIn(comment: Comment): Command[] {
  return mayCommand(comment) ? readCommands(comment.body) : [];
}

function writtenOrder(comment: Comment, on: Ref, mayAnswer: boolean): Order {
  const { id, at, by } = comment;
  return {
    id,
    at,
    by,
    on,
    comment,
    get demands(): Demand[] {
      const commands = commandsIn(comment);
      return commands.length === 0 && mayAnswer ? [{ name: 'answer' }] : commands;
    },
  };
}

function demandsOf(entry: TimelineEntry, { issue, settings, board }: Subject): Demand[] {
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

function answersIn(subject: Subject): Comment[] {
  const { issue, recorded } = subject;
  const { state, stop, idea } = recorded;
  const comments = issue.timeline.filter((entry) => entry.kind === 'comment');
  const after = (position: number): Comment[] =>
    position === -1 ? [] : comments.slice(position + 1).filter(isFirstHand);
  if (state === 'stopped' && stop?.cause === 'question') {
    return after(comments.findIndex(({ by, body }) => by.kind === 'armature' && body.startsWith(onceMarker(stop.id))));
  }
  // Until it is planned, replies revise a spec: on the idea that it came from, or on the spec itself.
  if (!isUnclaimed(recorded) || !issue.open) return [];
  if (idea?.kind === 'spec') return after(comments.findIndex(({ id }) => id === recorded.approval?.id));
  const isOwnDraft = !idea && issue.author.kind === 'armature' && titleKind(issue) === 'spec' && !hasChildren(subject);
  return isOwnDraft ? comments.filter(isFirstHand) : [];
}
