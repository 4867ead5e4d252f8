// One bare copy of each repository: the only place where this machine runs git.
import type { Change } from '../core/run.js';
import type { Push } from '../core/stack-layout.js';
import { type BareRepo, BareRepositories, type Tips } from './bare.js';
import { createBundle, importBundle } from './bundles.js';
import { type Commit, commitsOf, type Identity, missingCommits, readCommit } from './commits.js';
import {
  type ChangedFile,
  changedFiles,
  type Diff,
  diff,
  listEntries,
  type Patch,
  patch,
  readFile,
} from './contents.js';
import type { Git } from './git.js';
import { type MergeOfAll, mergeAll } from './merge.js';
import { fetchBranches, fetchIfServed, listBranches, push, type Remote } from './remote.js';
import { rewriteMessages, withFilesFrom } from './rewrite.js';

export interface MirrorsOptions {
  /** No other process may use it. */
  directory: string;
  /** The author of Armature's commits. */
  identity: () => Promise<Identity>;
}

export interface Mirrors {
  /** Makes no network call. */
  open(remote: Remote): Promise<Mirror>;
}

/** Commits are always named by their full id. */
export interface Mirror {
  /** `git upload-pack` serves any commit from here, whether or not a ref reaches it. */
  readonly directory: string;
  readonly git: Git;
  identity(): Promise<Identity>;

  /** Brings in the default branch and `armature/*`. */
  fetch(defaultBranch: string): Promise<Tips>;
  /** As of a recent fetch and the pushes since. A failed push clears them. */
  lastTips(): Tips | undefined;
  /** Asks the remote for the tips of the branches that start with `prefix`, and fetches nothing. */
  listBranches(prefix: string): Promise<Map<string, string>>;
  /** Makes no network call when they are all here already. */
  fetchCommits(commits: readonly string[]): Promise<void>;
  /** The same, but returns those that the remote no longer has instead of failing. */
  fetchIfServed(commits: readonly string[]): Promise<string[]>;
  /** All or none. Rejects with `LostRace` when a lease is lost, and `NeedsPerson` when a rule forbids it. */
  push(pushes: readonly Push[]): Promise<void>;

  has(commit: string): Promise<boolean>;
  treeOf(commit: string): Promise<string>;
  /** `undefined` unless a regular file is there: a symlink is not followed. */
  readFile(commit: string, path: string): Promise<string | undefined>;
  /** Paths from the root, at any depth. */
  listFiles(commit: string, directory?: string): Promise<string[]>;
  changedFiles(change: Change): Promise<ChangedFile[]>;
  /** Oldest first. */
  commits(change: Change): Promise<Commit[]>;
  /** At most 1 MiB. */
  diff(change: Change): Promise<Diff>;
  /** A mailbox for `git am`, binary files included. At most 32 MiB by default. */
  patch(change: Change, maxBytes?: number): Promise<Patch>;

  /** The bundle is not trusted: its objects are checked, and the refs that it names are ignored. */
  importBundle(bytes: Uint8Array, head: string): Promise<void>;
  /** Names `head` as `HEAD`. `undefined` when there is nothing to pack. */
  bundle(head: string, excluding: readonly string[]): Promise<Buffer | undefined>;

  /** Returns the new head. Trees stay as they are; Armature becomes author and committer. */
  rewriteMessages(change: Change, rewrite: (message: string) => string): Promise<string>;
  /** Writes a commit on `base` that takes just these files from `head`, and deletes those that `head` lacks. */
  withFilesFrom(base: string, head: string, paths: string[]): Promise<string>;
  mergeAll(base: string, heads: string[]): Promise<MergeOfAll>;
}

export function createMirrors({ directory, identity }: MirrorsOptions): Mirrors {
  const repositories = new BareRepositories(directory);
  return { open: async (remote) => mirrorOf(await repositories.open(remote.name), remote, identity) };
}

function mirrorOf(bare: BareRepo, remote: Remote, identity: () => Promise<Identity>): Mirror {
  const { git } = bare;
  return {
    directory: git.directory,
    git,
    identity,

    fetch: (defaultBranch) => fetchBranches(bare, remote, defaultBranch),
    lastTips: () => bare.tips.get('last'),
    listBranches: (prefix) => listBranches(git, remote, prefix),
    fetchCommits: async (commits) => {
      const gone = await fetchIfServed(git, remote, commits);
      if (gone.length > 0) throw new Error(`${remote.name} does not have ${gone.join(', ')}.`);
    },
    fetchIfServed: (commits) => fetchIfServed(git, remote, commits),
    push: (pushes) => push(bare, remote, pushes),

    has: async (commit) => (await missingCommits(git, [commit])).length === 0,
    treeOf: async (commit) => (await readCommit(git, commit)).tree,
    readFile: (commit, path) => readFile(git, commit, path),
    listFiles: async (commit, directory) => (await listEntries(git, commit, directory)).map(({ path }) => path),
    changedFiles: (change) => changedFiles(git, change),
    commits: (change) => commitsOf(git, change),
    diff: (change) => diff(git, change),
    patch: (change, maxBytes) => patch(git, change, maxBytes),

    importBundle: (bytes, head) => importBundle(git, bytes, head),
    bundle: (head, excluding) => createBundle(git, head, excluding),

    rewriteMessages: async (change, rewrite) => rewriteMessages(git, await identity(), change, rewrite),
    withFilesFrom: async (base, head, paths) => withFilesFrom(git, await identity(), { base, head }, paths),
    mergeAll: async (base, heads) => mergeAll(git, await identity(), base, heads),
  };
}
