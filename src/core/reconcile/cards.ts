import type { Card, TimelineEntry } from '../facts.js';
import { isUnclaimed, type SubjectState } from '../record/states.js';
import type { Columns } from '../settings/columns.js';
import type { Action } from './actions.js';
import type { ObservedIssue, Subject } from './state.js';

type Move = Extract<TimelineEntry, { kind: 'moved' }>;

/** A workflow that answers every correction with another move would otherwise be a write loop. */
const MAX_CORRECTIONS = 3;

export function cardOf({ issue, board }: ObservedIssue): Card | undefined {
  return issue.cards.find((card) => card.board.id === board?.id);
}

export function lastMoveOf(item: ObservedIssue): Move | undefined {
  return movesOf(item).at(-1);
}

/** A card moves when its item changes state. Between changes, a person may put it where they like. */
export function cardActions(item: Subject): Action[] {
  const { board, desired, current } = item;
  // A card says where the issue's own work stands, which a spec, a plan or a report does not change.
  if (!board || item.refusal || desired.state === 'idle' || (desired.kind === 'planning' && !desired.pullRequest))
    return [];
  if (desired.kind === 'epic' && !item.issue.open) return [];
  const card = cardOf(item);
  const to = columnFor(desired, board.columns);
  if (!card)
    return isUnclaimed(current) || item.launch || desired.pullRequest !== current.pullRequest
      ? [{ kind: 'move-card', board, to }]
      : [];
  if (to === undefined || card.status === to) return [];
  const changed = to !== columnFor(current, board.columns) || item.launch?.task.kind === 'build';
  // A move of our own that is not the one wanted now has landed late.
  const isOutOfDate = lastMoveOf(item)?.by.kind === 'armature' && lastMoveOf(item)?.to === card.status;
  const misplaced = isOutOfDate || (item.issue.open && (card.status === board.columns.trigger || wasOverwritten(item)));
  return changed || misplaced ? [{ kind: 'move-card', board, card, to }] : [];
}

function columnFor(desired: SubjectState, { claimed, review = claimed, blocked, done }: Columns): string | undefined {
  switch (desired.state) {
    case 'idle':
    case 'waiting':
      return undefined;
    case 'working':
      return desired.pullRequest ? review : claimed;
    case 'review':
    case 'unchanged':
      return review;
    case 'stopped':
      if (desired.stop?.cause === 'withdrawn' || desired.stop?.cause === 'closed') return undefined;
      return blocked ?? (desired.pullRequest ? review : desired.branch && claimed);
    case 'done':
      // People close an epic, and a board's workflow may close whatever reaches done.
      return desired.kind === 'epic' ? review : done;
  }
}

function wasOverwritten(item: Subject): boolean {
  const moves = movesOf(item);
  const sincePerson = moves.slice(moves.findLastIndex(({ by, automated }) => by.kind === 'person' && !automated) + 1);
  return moves.at(-1)?.automated === true && sincePerson.filter(({ automated }) => automated).length <= MAX_CORRECTIONS;
}

export function movesOf({ issue, board }: ObservedIssue): Move[] {
  return issue.timeline.filter((entry): entry is Move => entry.kind === 'moved' && entry.boardId === board?.id);
}
