import pRetry from 'p-retry';
import { LostRace } from '../../core/errors.js';
import type { Board } from '../../core/facts.js';
import { ensureCard, moveCard } from '../../github/boards.js';
import type { GitHub } from '../../github/client.js';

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
