import type { Card, TimelineEntry } from '../facts.js';
import { type IssueRecord, isUnclaimed } from '../record/record.js';
import type { Columns } from '../settings/columns.js';
import type { Action } from './actions.js';
import type { Item, Surveyed } from './snapshot.js';

type Move = Extract<TimelineEntry, { kind: 'moved' }>;

/** A workflow that answers every correction with another move would otherwise be a write loop. */
const MAX_CORRECTIONS = 3;

export function cardOf({ issue, board }: Surveyed): Card | undefined {
  return issue.cards.find((card) => card.board.id === board?.id);
}

export function lastMoveOf(item: Surveyed): Move | undefined {
  return movesOf(item).at(-1);
}

/** A card moves when its item changes state. Between changes, a person may put it where they like. */
export function cardActions(item: Item): Action[] {
  const { board, record, recorded } = item;
  // A card says where the issue's own work stands, which a spec, a plan or a report does not change.
  if (!board || item.refusal || record.state === 'idle' || (record.idea && !record.pullRequest)) return [];
  if (record.epic && !item.issue.open) return [];
  const card = cardOf(item);
  const to = columnFor(record, board.columns);
  if (!card)
    return isUnclaimed(recorded) || item.launch || record.pullRequest !== recorded.pullRequest
      ? [{ kind: 'move-card', board, to }]
      : [];
  if (to === undefined || card.status === to) return [];
  const changed = to !== columnFor(recorded, board.columns) || item.launch?.task.kind === 'build';
  // A move of our own that is not the one wanted now has landed late.
  const isOutOfDate = lastMoveOf(item)?.by.kind === 'armature' && lastMoveOf(item)?.to === card.status;
  const misplaced = isOutOfDate || (item.issue.open && (card.status === board.columns.trigger || wasOverwritten(item)));
  return changed || misplaced ? [{ kind: 'move-card', board, card, to }] : [];
}

function columnFor(record: IssueRecord, { claimed, review = claimed, blocked, done }: Columns): string | undefined {
  switch (record.state) {
    case 'idle':
    case 'waiting':
      return undefined;
    case 'working':
      return record.pullRequest ? review : claimed;
    case 'review':
    case 'unchanged':
      return review;
    case 'stopped':
      if (record.stop?.cause === 'withdrawn' || record.stop?.cause === 'closed') return undefined;
      return blocked ?? (record.pullRequest ? review : record.branch && claimed);
    case 'done':
      // People close an epic, and a board's workflow may close whatever reaches done.
      return record.epic ? review : done;
  }
}

function wasOverwritten(item: Item): boolean {
  const moves = movesOf(item);
  const sincePerson = moves.slice(moves.findLastIndex(({ by, automated }) => by.kind === 'person' && !automated) + 1);
  return moves.at(-1)?.automated === true && sincePerson.filter(({ automated }) => automated).length <= MAX_CORRECTIONS;
}

export function movesOf({ issue, board }: Surveyed): Move[] {
  return issue.timeline.filter((entry): entry is Move => entry.kind === 'moved' && entry.boardId === board?.id);
}
