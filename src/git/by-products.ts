// An agent runs setup and verify too. What those rewrite by themselves is no part of its change.
import type { Change } from '../core/run.js';
import type { Rewritten } from '../core/work/entries.js';
import { commitsOf } from './commits.js';
import { changedFiles, entriesByPath } from './contents.js';
import type { Git } from './git.js';
import { rewriteFiles } from './rewrite.js';
import { COLLECTOR_EMAIL } from './workspace.js';

/** Puts back each file that is exactly as those commands leave it, unless the agent gave it a commit with nothing else. */
export async function withoutByProducts(git: Git, change: Change, rewritten: Rewritten[]): Promise<string> {
  if (rewritten.length === 0) return change.head;
  const head = await rewriteFiles(git, await commitsOf(git, change), async (commit, parent) => {
    const [before, after, changed] = await Promise.all([
      entriesByPath(git, parent),
      entriesByPath(git, commit.id),
      changedFiles(git, { base: commit.parents[0] ?? parent, head: commit.id }),
    ]);
    const found = new Set(rewritten.filter(({ path, entry }) => after.get(path) === entry).map(({ path }) => path));
    if (commit.author.email !== COLLECTOR_EMAIL && changed.every(({ path }) => found.has(path)))
      for (const { path } of changed) found.delete(path);
    return new Map([...found].map((path) => [path, before.get(path)]));
  });
  return head ?? change.head;
}
