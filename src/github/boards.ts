import { z } from 'zod';
import { LostRace, messageOf, NeedsPerson } from '../core/errors.js';
import type { Board, BoardAddress, Card } from '../core/facts.js';
import type { GitHub } from './client.js';
import {
  AddCardDocument,
  BoardDocument,
  type BoardQuery,
  CardDocument,
  RestoreCardDocument,
  SetStatusDocument,
} from './graphql/operations.generated.js';
import { allNodes } from './graphql/paging.js';
import { statusOf } from './shapes.js';
import { hasStatus, retryWrite, UnknownOutcome } from './transport/failures.js';

/** Undefined for a board that is missing, closed or out of the App's sight. */
export async function readBoard(github: GitHub, { owner, number }: BoardAddress): Promise<Board | undefined> {
  const read = async (cursor: { after?: string }, sought?: string): Promise<BoardQuery['repositoryOwner']> =>
    (await github.forBoards.query(BoardDocument, { owner, number, ...cursor }, sought)).repositoryOwner;
  const repositoryOwner = await read({}, 'repositoryOwner.projectV2');
  const project = repositoryOwner?.projectV2;
  if (!project || project.closed) return undefined;
  const fields = await allNodes(project.fields, async (after) => (await read({ after }))?.projectV2?.fields);
  const status = fields
    .filter((field) => field.__typename === 'ProjectV2SingleSelectField')
    .find(({ name }) => name === 'Status');
  const { id, title, url } = project;
  const statusField = status && { id: status.id, options: status.options };
  return { owner: repositoryOwner.login, number, id, title, url, statusField };
}

/** Returns the issue's card, and adds one if it has none. An archived card is restored. */
export function ensureCard(github: GitHub, board: Board, issueId: string): Promise<Card> {
  return retryWrite(async () => {
    const added = await github.forBoards.mutate(AddCardDocument, { board: board.id, issue: issueId }).catch((error) => {
      // The board's own workflow added it at the same moment. A second request returns that card.
      throw /already exists/i.test(messageOf(error)) ? new UnknownOutcome(messageOf(error)) : error;
    });
    const item = added.addProjectV2ItemById?.item;
    if (!item) throw new Error(`GitHub gave no card for the issue on ${board.url}.`);
    if (item.isArchived) await github.forBoards.mutate(RestoreCardDocument, { board: board.id, card: item.id });
    return { id: item.id, board: { owner: board.owner, number: board.number, id: board.id }, status: statusOf(item) };
  });
}

interface MoveOptions {
  /** The move also counts as a lost race if someone else made the very same move first. */
  exclusive?: boolean;
  /** GitHub has just returned this card, so it need not be read again before the write. */
  justRead?: boolean;
  /** False when nothing depends on the move, so that a person's move just after it simply stands. */
  confirm?: boolean;
}

/** A board has no compare-and-set, so the card is read before and after the write. */
export async function moveCard(
  github: GitHub,
  board: Board,
  card: Card,
  statusName: string,
  { exclusive = false, justRead = false, confirm = true }: MoveOptions = {},
): Promise<void> {
  const field = board.statusField;
  const option = field?.options.find(({ name }) => name === statusName);
  if (!field || !option)
    throw new NeedsPerson(`${board.url} has no status named "${statusName}". Add it to the board.`);

  await retryWrite(async (again) => {
    const before = justRead && !again ? card.status : await readStatus(github, card);
    if (before === statusName && (again || !exclusive)) return;
    if (before !== card.status) throw movedTo(before);
    await github.ownMoves?.note(card.id, statusName);
    try {
      await github.forBoards.mutate(SetStatusDocument, {
        board: board.id,
        card: card.id,
        field: field.id,
        option: option.id,
      });
    } catch (error) {
      // A card that was removed just now is a lost race, not a refusal.
      if (hasStatus(error, 404, 422)) await readStatus(github, card);
      throw error;
    }
    const after = confirm ? await readStatus(github, card) : statusName;
    if (after !== statusName) throw movedTo(after);
  });
}

async function readStatus(github: GitHub, card: Card): Promise<string | undefined> {
  const { node } = await github.forBoards.query(CardDocument, { id: card.id }, 'node');
  if (node?.__typename !== 'ProjectV2Item' || node.isArchived)
    throw new LostRace('Someone took the card off the board.');
  return statusOf(node);
}

function movedTo(status: string | undefined): LostRace {
  return new LostRace(`Someone moved the card to ${status ?? 'No Status'}.`);
}

export type ListedBoard = BoardAddress & { title: string };

const projectSchema = z.object({ number: z.number(), title: z.string(), closed_at: z.string().nullable() });

/** An organization's open boards. */
export async function listBoards(github: GitHub, owner: string): Promise<ListedBoard[]> {
  const projects = await github.rest.list('GET /orgs/{org}/projectsV2', { org: owner }, z.array(projectSchema));
  return projects.filter(({ closed_at }) => !closed_at).map(({ number, title }) => ({ owner, number, title }));
}
