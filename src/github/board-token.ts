// An App cannot see a board that belongs to a person, so a classic token can stand in for it there, and only there.
import type { Actor, Card, TimelineEntry } from '../core/facts.js';
import type { Ref } from '../core/refs.js';
import type { GitHub } from './client.js';
import type { ForeignCards } from './foreign-cards.js';
import { IssueOnBoardsDocument } from './graphql/operations.generated.js';
import { allNodes } from './graphql/paging.js';
import { actorOfRest, cardsOf, refOfNode, splitRef } from './shapes.js';
import { timelineEntryOf } from './timeline.js';
import type { Query } from './transport/graphql.js';

/** How far GitHub's time for a move may be from ours, after a slow write or with clocks that disagree. */
const SAME_MOVE_MS = 60_000;

/** `query` is a batch of `github.forBoards`. An issue that the token cannot see is on no board. */
export async function readOnBoards(
  github: GitHub,
  query: Query,
  ref: Ref,
  foreignCards: ForeignCards,
): Promise<{ cards: Card[]; moves: TimelineEntry[] }> {
  const read = async (cursors: { projectItems?: string; timelineItems?: string }) =>
    (await query(IssueOnBoardsDocument, { ...splitRef(ref), ...cursors }, 'repository.issue')).repository?.issue;
  const issue = await read({});
  if (!issue) return { cards: [], moves: [] };
  const [self, listed, events] = await Promise.all([
    github.self(),
    allNodes(issue.projectItems, async (projectItems) => (await read({ projectItems }))?.projectItems).then(cardsOf),
    allNodes(issue.timelineItems, async (timelineItems) => (await read({ timelineItems }))?.timelineItems),
  ]);
  const cards = [...listed, ...(await foreignCards(refOfNode(issue), events))];
  const own = (await Promise.all(cards.map(({ id }) => github.ownMoves?.of(id) ?? []))).flat();
  const moverOf = (move: Extract<TimelineEntry, { kind: 'moved' }>): Actor =>
    !move.automated && own.some(({ to, at }) => to === move.to && Math.abs(at - Date.parse(move.at)) < SAME_MOVE_MS)
      ? actorOfRest({ login: self }, self)
      : move.by;
  const moves = events
    .filter((event) => event.__typename === 'ProjectV2ItemStatusChangedEvent')
    .map((event) => timelineEntryOf(event, self))
    .filter((entry) => entry?.kind === 'moved');
  return { cards, moves: moves.map((move) => ({ ...move, by: moverOf(move) })) };
}
