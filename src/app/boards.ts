import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { NeedsPerson } from '../core/errors.js';
import type { Board, BoardAddress, Repository } from '../core/facts.js';
import { chooseBoard } from '../core/settings/board-choice.js';
import { type Columns, columnsOf } from '../core/settings/columns.js';
import { parseUserConfig } from '../core/settings/parse.js';
import type { Settings } from '../core/settings/settings.js';
import { readBoard } from '../github/boards.js';
import type { GitHub } from '../github/client.js';
import type { GitHubConfig } from './config/github.js';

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

  /** Nothing when there is no board; `NeedsPerson` when there are several, or the one cannot be used. */
  async find(
    github: GitHub,
    repository: Repository,
    settings: Settings,
    holding: BoardAddress[],
  ): Promise<(Board & { columns: Columns }) | undefined> {
    const choice = chooseBoard({
      ...this.configured,
      repository: settings.board,
      holding,
      linked: repository.linkedBoards,
    });
    if (!choice) return undefined;
    const { address } = choice;
    const board = await this.known.fetch(keyOf(address), { context: { github, address } });
    if (!board) {
      throw new NeedsPerson(
        `The App cannot see the board \`github:${address.owner}/${address.number}\`. It must exist, and belong to an organization that has installed the App.`,
      );
    }
    try {
      return { ...board, columns: columnsOf(board, settings) };
    } catch (error) {
      // Someone is about to mend the board and try again.
      this.forget(address);
      throw error;
    }
  }

  forget(address: BoardAddress): void {
    this.known.delete(keyOf(address));
  }
}

function keyOf({ owner, number }: BoardAddress): string {
  return `${owner.toLowerCase()}/${number}`;
}
