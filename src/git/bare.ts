// Makes and maintains a bare repository on disk, whatever state a killed process left it in.
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { RepoName } from '../core/refs.js';
import { createGit, type Git } from './git.js';

export interface Tips {
  defaultTip: string;
  /** Every `armature/*` branch, by its full name. */
  branches: ReadonlyMap<string, string>;
}

export interface Bare {
  git: Git;
  /** Where the remote's branches were last seen. */
  tips: LRUCache<'last', Tips>;
  /** Runs work that writes refs, one piece at a time. Writing objects needs no turn. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
}

// Drafts have no ref: they are served by id, and outlive collection for six weeks.
// A fetch is kept as one pack, which appears whole or not at all, so a commit that is here has all of its history.
const CONFIG = `[uploadpack]
	allowAnySHA1InWant = true
[gc]
	pruneExpire = 6.weeks.ago
	cruftPacks = true
	autoDetach = false
	writeCommitGraph = false
[fetch]
	unpackLimit = 1
`;
const COLLECT_EVERY_MS = 3_600_000;
const TIPS_MEMORY_MS = 3_600_000;

/** Opens each once, so that all who use it share its turns. A failure to open one is not remembered. */
export class BareRepositories {
  readonly #opened = new Map<string, Promise<Bare>>();

  constructor(private readonly directory: string) {}

  open(name: RepoName): Promise<Bare> {
    const path = resolve(this.directory, `${name.toLowerCase()}.git`);
    const bare =
      this.#opened.get(path) ??
      openBare(path).catch((error: unknown) => {
        this.#opened.delete(path);
        throw error;
      });
    this.#opened.set(path, bare);
    return bare;
  }
}

export async function openBare(directory: string): Promise<Bare> {
  if (!existsSync(directory)) await create(directory);
  const git = createGit(directory);
  const inTurn = pLimit(1);
  let collectedAt = Date.now();

  return {
    git,
    tips: new LRUCache({ max: 1, ttl: TIPS_MEMORY_MS }),
    exclusively: (work) =>
      inTurn(async () => {
        await removeLocks(directory);
        if (Date.now() - collectedAt > COLLECT_EVERY_MS) {
          collectedAt = Date.now();
          await git.run(['gc', '--auto', '--quiet']);
        }
        return work();
      }),
  };
}

/** It is built aside and renamed, so a repository that exists is a whole one. */
async function create(directory: string): Promise<void> {
  const unfinished = `${directory}.unfinished`;
  await rm(unfinished, { recursive: true, force: true });
  await mkdir(unfinished, { recursive: true, mode: 0o700 });
  await createGit(unfinished).run(['init', '--bare', '--quiet', '--template=']);
  await appendFile(join(unfinished, 'config'), CONFIG);
  await rename(unfinished, directory);
}

/** Between turns nothing holds a lock, so any that is there belonged to a git that was killed. */
async function removeLocks(directory: string): Promise<void> {
  const refs = await readdir(join(directory, 'refs'), { recursive: true });
  const locks = refs.filter((path) => path.endsWith('.lock')).map((path) => join('refs', path));
  const leftovers = [...locks, 'packed-refs.lock', 'packed-refs.new', 'HEAD.lock', 'gc.pid.lock'];
  await Promise.all(leftovers.map((path) => rm(join(directory, path), { force: true })));
}
