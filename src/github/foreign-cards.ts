// An issue does not list its cards on a board that has another owner than its repository, and GitHub gives no error.
// Its timeline still names the board, so those cards are read from the board's side.
import type { Card } from '../core/facts.js';
import { type Ref, repoOf, splitRepo } from '../core/refs.js';
import { readCardNodes } from './columns.js';
import type { TimelineItemFragment } from './graphql/operations.generated.js';
import { addressOf, refOfNode, statusOf } from './shapes.js';
import type { Query } from './transport/graphql.js';

/** `ref` is the issue's canonical one. A card that has never had a status is not found. */
export type ForeignCards = (ref: Ref, timeline: TimelineItemFragment[]) => Promise<Card[]>;

/** Lists each board once for each repository, however many of its issues are asked about. */
export function foreignCardReader(query: Query): ForeignCards {
  const listings = new Map<string, Promise<Map<Ref, Card>>>();
  return async (ref, timeline) => {
    const repo = repoOf(ref);
    const named = timeline.flatMap((item) =>
      item.__typename === 'ProjectV2ItemStatusChangedEvent' && item.project && !item.project.closed ? item.project : [],
    );
    const boards = [...new Map(named.map((board) => [board.id, { ...addressOf(board), id: board.id }])).values()];
    const cards = boards
      .filter(({ owner }) => owner !== splitRepo(repo).owner)
      .map(async (board) => {
        const key = `${board.id} ${repo}`;
        const listing = listings.get(key) ?? cardsByIssue(query, board, `repo:${repo}`);
        listings.set(key, listing);
        return (await listing).get(ref) ?? [];
      });
    return (await Promise.all(cards)).flat();
  };
}

async function cardsByIssue(query: Query, board: Card['board'], filter: string): Promise<Map<Ref, Card>> {
  const cards = await readCardNodes(query, board.id, filter);
  return new Map(
    cards.flatMap((card) =>
      card.content?.__typename === 'Issue'
        ? [[refOfNode(card.content), { id: card.id, board, status: statusOf(card) }]]
        : [],
    ),
  );
}
