import { NeedsPerson } from '../errors.js';
import type { BoardAddress } from '../facts.js';

export interface BoardCandidates {
  /** `ARMATURE_BOARD`. */
  operator?: BoardAddress | undefined;
  /** `.armature.json`. */
  repository?: BoardAddress | undefined;
  /** `~/.config/armature/config.json`. */
  user?: BoardAddress | undefined;
  /** Boards that have a card for the issue. */
  holding?: BoardAddress[] | undefined;
  /** Boards linked to the repository. */
  linked?: BoardAddress[] | undefined;
}

export interface BoardChoice {
  address: BoardAddress;
  source: keyof BoardCandidates;
}

const PRECEDENCE = ['operator', 'repository', 'user', 'holding', 'linked'] as const;

export function chooseBoard(candidates: BoardCandidates): BoardChoice | undefined {
  for (const source of PRECEDENCE) {
    const boards = [candidates[source] ?? []].flat();
    const distinct = [...new Map(boards.map((board) => [nameOfBoard(board).toLowerCase(), board])).values()];
    const [first] = distinct;
    if (!first) continue;
    if (distinct.length === 1) return { address: { owner: first.owner, number: first.number }, source };
    const situation = source === 'holding' ? 'This issue is on' : 'This repository is linked to';
    const names = distinct.map((board) => `\`${nameOfBoard(board)}\``).join(', ');
    throw new NeedsPerson(
      `${situation} several boards: ${names}. Name one in \`.armature.json\`, as in \`"board": "${nameOfBoard(first)}"\`.`,
    );
  }
  return undefined;
}

export function nameOfBoard({ owner, number }: BoardAddress): string {
  return `github:${owner}/${number}`;
}
