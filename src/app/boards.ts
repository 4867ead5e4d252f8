import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { NeedsPerson } from '../core/errors.js';
import type { Board, BoardAddress, Issue, Repository } from '../core/facts.js';
import type { ObservedIssue } from '../core/reconcile/state.js';
import { type BoardCandidates, type BoardChoice, chooseBoard, nameOfBoard } from '../core/settings/board-choice.js';
import { type Columns, columnsOf } from '../core/settings/columns.js';
import { parseUserConfig } from '../core/settings/parse.js';
import type { Settings } from '../core/settings/settings.js';
import { readBoard } from '../github/boards.js';
import type { GitHub } from '../github/client.js';
import { hasStatus } from '../github/transport/failures.js';
import type { GitHubConfig } from './config/github.js';
import type { Configured } from './repositories.js';

export async function openBoards({ ARMATURE_BOARD: operator }: GitHubConfig): Promise<Boards> {
  const path = join(homedir(), '.config', 'armature', 'config.json');
  const user = existsSync(path) ? parseUserConfig(await readFile(path, 'utf8')).board : undefined;
  return new Boards({ operator, user });
}

/** Finds the board for a repository or an issue, and what its statuses mean. */
export class Boards {
  private readonly known = new LRUCache<string, Board, { github: GitHub; address: BoardAddress }>({
    max: 1000,
    ttl: 10 * 60_000,
    fetchMethod: (_key, _stale, { context }) => readBoard(context.github, context.address),
  });

  constructor(private readonly configured: { operator?: BoardAddress; user?: BoardAddress }) {}

  /** Nothing when there is no board, and `NeedsPerson` when there are several. */
  choose(candidates: Omit<BoardCandidates, 'operator' | 'user'>): BoardChoice | undefined {
    return chooseBoard({ ...this.configured, ...candidates });
  }

  async read(github: GitHub, address: BoardAddress): Promise<Board> {
    const key = `${keyOf(address)} ${github.id}`;
    const board = await this.known.fetch(key, { context: { github, address } }).catch((error) => {
      // A token that lacks a scope is told so by GitHub, in better words than these.
      if (!hasStatus(error, 403) || /scope/i.test(error.message)) throw error;
    });
    if (board) return board;
    throw new NeedsPerson(
      `Armature cannot see the board \`${nameOfBoard(address)}\`. It must exist and be open. The App sees an ` +
        "organization's boards once it is installed there, and a person's only with `ARMATURE_BOARD_TOKEN`.",
    );
  }

  /** Nothing when there is no board; `NeedsPerson` when there are several, or the one cannot be used. */
  async find(
    github: GitHub,
    repository: Pick<Repository, 'linkedBoards'>,
    settings: Settings,
    holding: BoardAddress[],
  ): Promise<(Board & { columns: Columns }) | undefined> {
    const address = this.choose({ repository: settings.board, holding, linked: repository.linkedBoards })?.address;
    if (!address) return undefined;
    const board = await this.read(github, address);
    try {
      return { ...board, columns: columnsOf(board, settings) };
    } catch (error) {
      // Someone is about to mend the board and try again.
      this.forget(address);
      throw error;
    }
  }

  forget(address: BoardAddress): void {
    for (const key of [...this.known.keys()]) if (key.startsWith(`${keyOf(address)} `)) this.known.delete(key);
  }
}

/** An issue's board, or what is wrong with it. */
export async function boardOf(
  { github, boards }: { github: GitHub; boards: Boards },
  issue: Issue,
  { repository, settings }: Configured,
): Promise<Pick<ObservedIssue, 'board' | 'problem'>> {
  try {
    const holding = issue.cards.map(({ board }) => board);
    return { board: await boards.find(github, repository, settings, holding) };
  } catch (error) {
    if (error instanceof NeedsPerson) return { problem: error.message };
    throw error;
  }
}

function keyOf({ owner, number }: BoardAddress): string {
  return `${owner.toLowerCase()}/${number}`;
}
