import pRetry from 'p-retry';
import { LostRace, messageOf, NeedsPerson } from '../../core/errors.js';
import type { Board } from '../../core/facts.js';
import { listOf } from '../../core/views/format.js';
import { ensureCard, moveCard } from '../../github/boards.js';
import type { GitHub } from '../../github/client.js';
import type { OperationContext } from './context.js';

export interface Write {
  /** What it does, in the imperative: "add it to the board". */
  does: string;
  send(): Promise<unknown>;
}

export interface WriteReport {
  dryRun: boolean;
  /** What was done, or in a dry run what would have been. */
  writes: string[];
}

/** Sends writes in order, or in a dry run none. Once one has landed, a failure says which did and which did not. */
export async function send(
  { dryRun = false }: OperationContext,
  writes: Write[],
  advice = (): string => '',
): Promise<WriteReport> {
  const descriptions = writes.map(({ does }) => does);
  for (const [index, write] of dryRun ? [] : writes.entries()) {
    try {
      await write.send();
    } catch (error) {
      if (index === 0) throw error;
      const untried = descriptions.slice(index + 1);
      const account = [
        `Only some of it landed. Done: ${listOf(descriptions.slice(0, index))}.`,
        `Failed: ${write.does} (${messageOf(error)}).`,
        untried.length > 0 && `Not tried: ${untried.join(', ')}.`,
        advice(),
      ];
      throw new NeedsPerson(account.filter(Boolean).join(' '), { cause: error });
    }
  }
  return { dryRun, writes: descriptions };
}

/**
 * Puts an issue on a board, with a status. Most boards have a workflow that gives a new card a status of its own a
 * moment later, so losing one race is no reason to give up. Returns false, and moves nothing, if
 * the card already has a status for which `keeps` is true.
 */
export function addCard(
  github: GitHub,
  board: Board,
  issueId: string,
  { status, keeps }: { status: string | undefined; keeps(present: string): boolean },
): Promise<boolean> {
  const place = async (): Promise<boolean> => {
    const card = await ensureCard(github, board, issueId);
    if (card.status && keeps(card.status)) return false;
    if (status && status !== card.status) await moveCard(github, board, card, status, { exclusive: true });
    return true;
  };
  return pRetry(place, { retries: 1, minTimeout: 0, shouldRetry: ({ error }) => error instanceof LostRace });
}
