// A board as a whole: the cards in it, and the statuses that they can have.
import type { Board } from '../core/facts.js';
import type { ListedCard } from '../core/operations/survey.js';
import type { RepoName } from '../core/refs.js';
import { sameName } from '../core/text/names.js';
import type { GitHub } from './client.js';
import {
  CardsDocument,
  type CardsQuery,
  SetStatusOptionsDocument,
  StatusOptionsDocument,
} from './graphql/operations.generated.js';
import { allPages } from './graphql/paging.js';
import { refOfNode, statusOf } from './shapes.js';
import { retryWrite } from './transport/failures.js';
import type { Query } from './transport/graphql.js';

const KINDS = { ISSUE: 'issue', PULL_REQUEST: 'pull request', DRAFT_ISSUE: 'draft', REDACTED: 'hidden' } as const;

type ProjectNode = Extract<CardsQuery['node'], { __typename: 'ProjectV2' }>;
type CardNode = NonNullable<NonNullable<ProjectNode['items']['nodes']>[number]>;

/** Unarchived cards, in the board's order, at one point of the rate limit for each hundred that `filter` lets through. */
export function readCardNodes(query: Query, id: string, filter: string): Promise<CardNode[]> {
  return allPages(async (after) => {
    const { node } = await query(CardsDocument, { id, filter, after });
    return node?.__typename === 'ProjectV2' ? node.items : undefined;
  });
}

export async function listCards(github: GitHub, board: Board, filter = ''): Promise<ListedCard[]> {
  const cards = await readCardNodes(github.forBoards.query, board.id, filter);
  return cards.map((card) => {
    const { type, status, content } = card;
    return {
      kind: KINDS[type],
      status: statusOf(card),
      movedAt: status && 'updatedAt' in status ? status.updatedAt : undefined,
      issue:
        content?.__typename === 'Issue'
          ? {
              ref: refOfNode(content),
              title: content.title,
              open: content.state === 'OPEN',
              parent: content.parent ? refOfNode(content.parent) : undefined,
            }
          : undefined,
    };
  });
}

/** The open issues with exactly this status, from one repository or from all. */
export async function cardsInColumn(
  github: GitHub,
  board: Board,
  statusName: string,
  repo?: RepoName,
): Promise<(NonNullable<ListedCard['issue']> & Pick<ListedCard, 'movedAt'>)[]> {
  // GitHub documents no escapes in a filter. A name that would need one is matched here, not by GitHub.
  const terms = ['is:issue is:open', !/["\\]/.test(statusName) && `status:"${statusName}"`, repo && `repo:${repo}`];
  const filter = terms.filter(Boolean).join(' ');
  return (await listCards(github, board, filter)).flatMap(({ status, movedAt, issue }) =>
    status === statusName && issue?.open ? { ...issue, movedAt } : [],
  );
}

/**
 * Adds a status, just before another or else at the end. GitHub replaces the whole list, and empties every card whose
 * option is not sent back with its id, so the list is read afresh and sent back whole.
 */
export async function ensureStatus({ forBoards }: GitHub, field: string, name: string, before?: string): Promise<void> {
  await retryWrite(async () => {
    const { node } = await forBoards.query(StatusOptionsDocument, { field });
    if (node?.__typename !== 'ProjectV2SingleSelectField') throw new Error('The board has lost its Status field.');
    if (node.options.some((option) => sameName(option.name, name))) return;
    const place = node.options.findIndex((option) => option.name === before);
    const added = { name, color: 'GRAY', description: '' } as const;
    const cut = place === -1 ? node.options.length : place;
    const options = [...node.options.slice(0, cut), added, ...node.options.slice(cut)];
    await forBoards.mutate(SetStatusOptionsDocument, { field, options });
  });
}
