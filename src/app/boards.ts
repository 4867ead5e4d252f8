import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { NeedsPerson } from '../core/errors.js';
import type { Board, BoardAddress, Issue, Repository } from '../core/facts.js';
import type { ObservedIssue } from '../core/reconcile/state.js';
import type { RepoName } from '../core/refs.js';
import { type BoardCandidates, type BoardChoice, chooseBoard, nameOfBoard } from '../core/settings/board-choice.js';
import { type Columns, columnsOf } from '../core/settings/columns.js';
import { parseUserConfig } from '../core/settings/parse.js';
import type { Settings } from '../core/settings/settings.js';
import { sameName } from '../core/text/names.js';
import { readBoard } from '../github/boards.js';
import type { GitHub } from '../github/client.js';
import { hasStatus } from '../github/transport/failures.js';
import type { GitHubConfig } from './config/github.js';
import type { Configured } from './repositories.js';

/** The `.armature.json` in the working tree that a person runs a command in. It need not have been pushed. */
export interface CheckoutSettings extends Pick<Configured, 'settings' | 'problem'> {
  repo: RepoName | undefined;
}

export async function openBoards(
  { ARMATURE_BOARD: operator }: GitHubConfig,
  checkout?: CheckoutSettings,
): Promise<Boards> {
  const path = join(homedir(), '.config', 'armature', 'config.json');
  const user = existsSync(path) ? parseUserConfig(await readFile(path, 'utf8')).board : undefined;
  return new Boards({ operator, user }, checkout);
}

/** Finds the board for a repository or an issue, and what its statuses mean. */
export class Boards {
  private readonly known = new LRUCache<string, Board, { github: GitHub; address: BoardAddress }>({
    max: 1000,
    ttl: 10 * 60_000,
    fetchMethod: (_key, _stale, { context }) => readBoard(context.github, context.address),
  });

  constructor(
    private readonly configured: { operator?: BoardAddress; user?: BoardAddress },
    private readonly checkout?: CheckoutSettings,
  ) {}

  /**
   * Returns nothing when there is no board, and throws `NeedsPerson` when there are several. A checkout names the
   * board for its own repository, and for any other that has none.
   */
  choose(candidates: Omit<BoardCandidates, 'operator' | 'user'>, repo?: RepoName): BoardChoice | undefined {
    const repository = this.checkoutOf(repo)?.settings.board ?? candidates.repository;
    return (
      chooseBoard({ ...this.configured, ...candidates, repository }) ??
      chooseBoard({ repository: this.checkout?.settings.board })
    );
  }

  /** The checkout's settings, unless the question is about another repository. */
  checkoutOf(repo: RepoName | undefined): CheckoutSettings | undefined {
    return !repo || sameName(repo, this.checkout?.repo ?? '') ? this.checkout : undefined;
  }

  async read(github: GitHub, address: BoardAddress): Promise<Board> {
    const key = `${keyOf(address)} ${github.id}`;
    const board = await this.known.fetch(key, { context: { github, address } }).catch((error) => {
      // A token that lacks a scope gets a more exact message from GitHub than the one below.
      if (!hasStatus(error, 403) || /scope/i.test(error.message)) throw error;
    });
    if (board) return board;
    throw new NeedsPerson(
      `Armature cannot see the board \`${nameOfBoard(address)}\`. It must exist and be open. The App sees an ` +
        "organization's boards once it is installed there, and a person's only with `ARMATURE_BOARD_TOKEN`.",
    );
  }

  /** Returns nothing when there is no board. Throws `NeedsPerson` when there are several, or it cannot be used. */
  async find(
    github: GitHub,
    { name, linkedBoards: linked }: Partial<Pick<Repository, 'name' | 'linkedBoards'>>,
    settings: Settings,
    holding: BoardAddress[],
  ): Promise<(Board & { columns: Columns }) | undefined> {
    const checkout = this.checkoutOf(name);
    if (checkout?.problem) throw new NeedsPerson(checkout.problem);
    const address = this.choose({ repository: settings.board, holding, linked }, name)?.address;
    if (!address) return undefined;
    const board = await this.read(github, address);
    try {
      return { ...board, columns: columnsOf(board, checkout?.settings ?? settings) };
    } catch (error) {
      // Someone is likely to fix the board and try again, so it must not stay cached.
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
