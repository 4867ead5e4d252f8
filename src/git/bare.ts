// Makes and maintains a bare repository on disk, whatever state a killed process left it in.
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { RepoName } from '../core/refs.js';
import { Git } from './git.js';

export interface Tips {
  defaultTip: string;
  /** Every `armature/*` branch, by its full name. */
  branches: ReadonlyMap<string, string>;
}

export interface BareRepo {
  git: Git;
  /** Where the remote's branches were last seen. */
  tips: LRUCache<'last', Tips>;
  /** Runs work that writes refs, one piece at a time. Writing objects needs no lock. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
}

// Unpushed commits have no ref: they are served by id, and garbage collection keeps them for six weeks.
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
const TIPS_TTL_MS = 3_600_000;

/** Opens each repository once, so that all its users share one lock. A failure to open one is not cached. */
export class BareRepositories {
  readonly #opened = new Map<string, Promise<BareRepo>>();

  constructor(private readonly directory: string) {}

  open(name: RepoName): Promise<BareRepo> {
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

export async function openBare(directory: string): Promise<BareRepo> {
  if (!existsSync(directory)) await create(directory);
  const git = new Git(directory);
  const oneAtATime = pLimit(1);
  let collectedAt = Date.now();

  return {
    git,
    tips: new LRUCache({ max: 1, ttl: TIPS_TTL_MS }),
    exclusively: (work) =>
      oneAtATime(async () => {
        await removeLocks(directory);
        if (Date.now() - collectedAt > COLLECT_EVERY_MS) {
          collectedAt = Date.now();
          await git.run(['gc', '--auto', '--quiet']);
        }
        return work();
      }),
  };
}

/** Builds it under another name and then renames it, so a repository that exists is complete. */
async function create(directory: string): Promise<void> {
  const unfinished = `${directory}.unfinished`;
  await rm(unfinished, { recursive: true, force: true });
  await mkdir(unfinished, { recursive: true, mode: 0o700 });
  await new Git(unfinished).run(['init', '--bare', '--quiet', '--template=']);
  await appendFile(join(unfinished, 'config'), CONFIG);
  await rename(unfinished, directory);
}

/** No git is writing refs when this runs, so any lock file was left by a git that was killed. */
async function removeLocks(directory: string): Promise<void> {
  const refs = await readdir(join(directory, 'refs'), { recursive: true });
  const locks = refs.filter((path) => path.endsWith('.lock')).map((path) => join('refs', path));
  const leftovers = [...locks, 'packed-refs.lock', 'packed-refs.new', 'HEAD.lock', 'gc.pid.lock'];
  await Promise.all(leftovers.map((path) => rm(join(directory, path), { force: true })));
}
