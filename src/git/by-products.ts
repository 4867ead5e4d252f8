// An agent runs setup and verify too. What those rewrite by themselves is no part of its change.
import type { Change } from '../core/run.js';
import type { RewrittenFile } from '../core/work/entries.js';
import { commitsOf } from './commits.js';
import { changedFiles, entriesByPath } from './contents.js';
import type { Git } from './git.js';
import { type EntriesByPath, rewriteFiles } from './rewrite.js';
import { COLLECTOR_EMAIL } from './workspace.js';

/** A tracked file as setup or verify left it, when they ran on the commit `measuredOn`. */
export interface ByProduct extends RewrittenFile {
  measuredOn: string;
}

/**
 * Restores each file that is exactly as those commands leave it, unless the agent gave it a commit with nothing else.
 * The file comes from the commit on which they ran, because its parent may have an edit that the agent has just undone.
 */
export async function withoutByProducts(git: Git, change: Change, byProducts: ByProduct[]): Promise<string> {
  if (byProducts.length === 0) return change.head;
  const originals = new Map<string, EntriesByPath>();
  for (const commit of new Set(byProducts.map(({ measuredOn }) => measuredOn)))
    originals.set(commit, await entriesByPath(git, commit));
  const head = await rewriteFiles(git, await commitsOf(git, change), async (commit, parent) => {
    const [before, after, changed] = await Promise.all([
      entriesByPath(git, parent),
      entriesByPath(git, commit.id),
      changedFiles(git, { base: commit.parents[0] ?? parent, head: commit.id }),
    ]);
    const restored = new Map(
      byProducts
        .filter(({ path, entry }) => after.get(path) === entry && before.get(path) !== entry)
        .map(({ path, measuredOn }) => [path, originals.get(measuredOn)?.get(path)]),
    );
    if (commit.author.email !== COLLECTOR_EMAIL && changed.every(({ path }) => restored.has(path)))
      for (const { path } of changed) restored.delete(path);
    return restored;
  });
  return head ?? change.head;
}
