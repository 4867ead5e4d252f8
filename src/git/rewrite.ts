// Writes new trees and commits from existing ones, without a working tree.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Change } from '../core/run.js';
import { type Commit, commitsOf, type Identity, readCommit, signedBy, writeCommit } from './commits.js';
import { entriesByPath } from './contents.js';
import { type Git, objectId } from './git.js';

/** By path, a file's `<mode> <id>`, or undefined to delete it. */
export type EntriesByPath = Map<string, string | undefined>;

const REMOVED = `0 ${'0'.repeat(40)}`;

export async function rewriteMessages(
  git: Git,
  identity: Identity,
  change: Change,
  rewrite: (message: string) => string,
): Promise<string> {
  const rewritten = new Map<string, string>();
  for (const commit of await commitsOf(git, change)) {
    const parents = commit.parents.map((parent) => rewritten.get(parent) ?? parent);
    const message = rewrite(commit.message);
    const { id } = await writeCommit(git, { tree: commit.tree, parents, message, ...signedBy(identity, commit) });
    rewritten.set(commit.id, id);
  }
  return rewritten.get(change.head) ?? change.head;
}

export async function withFilesFrom(git: Git, identity: Identity, change: Change, paths: string[]): Promise<string> {
  const atHead = await entriesByPath(git, change.head);
  const tree = await treeWith(git, change.base, new Map(paths.map((path) => [path, atHead.get(path)])));
  const message = `Take some files from ${change.head}`;
  const signatures = signedBy(identity, await readCommit(git, change.head));
  return (await writeCommit(git, { tree, parents: [change.base], message, ...signatures })).id;
}

/**
 * Rewrites a line of commits and returns the new head. `entriesFor` gets each commit with its rewritten parent, and gives
 * the files to replace in it. A commit that is left with no change is dropped.
 */
export async function rewriteFiles(
  git: Git,
  commits: Commit[],
  entriesFor: (commit: Commit, parent: string) => EntriesByPath | Promise<EntriesByPath>,
): Promise<string | undefined> {
  let tip: string | undefined;
  for (const commit of commits) {
    const [first = commit.id, ...merged] = commit.parents;
    const parent = tip ?? first;
    const entries = await entriesFor(commit, parent);
    const tree = entries.size > 0 ? await treeWith(git, commit.id, entries) : commit.tree;
    if (parent === first && tree === commit.tree) tip = commit.id;
    else if (tree === (await readCommit(git, parent)).tree) tip = parent;
    else tip = (await writeCommit(git, { ...commit, tree, parents: [parent, ...merged] })).id;
  }
  return tip;
}

export function treeWith(git: Git, commit: string, entries: EntriesByPath): Promise<string> {
  const input = [...entries].map(([path, entry = REMOVED]) => `${entry}\t${path}\0`).join('');
  return withIndexOf(git, commit, async (env) => {
    await git.run(['update-index', '-z', '--index-info'], { env, input });
    return git.text(['write-tree'], { env });
  });
}

/** A bare repository has no index. Given `env`, git uses a temporary one that starts as `commit`. */
export async function withIndexOf<Result>(
  git: Git,
  commit: string,
  use: (env: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const scratch = await mkdtemp(join(tmpdir(), 'armature-index-'));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    await git.run(['read-tree', objectId(commit)], { env });
    return await use(env);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
