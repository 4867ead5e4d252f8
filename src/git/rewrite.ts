// Derives new commits from an agent's.
import type { Change } from '../core/run.js';
import { commitsOf, type Identity, readCommit, signedBy, writeCommit } from './commits.js';
import { listEntries } from './contents.js';
import type { Git } from './git.js';
import { withIndexOf } from './scratch-index.js';

const REMOVED = `0 ${'0'.repeat(40)}`;

export async function rewriteMessages(
  git: Git,
  identity: Identity,
  change: Change,
  rewrite: (message: string) => string,
): Promise<string> {
  const rewritten = new Map<string, string>();
  for (const commit of await commitsOf(git, change)) {
    const { id } = await writeCommit(git, {
      tree: commit.tree,
      parents: commit.parents.map((parent) => rewritten.get(parent) ?? parent),
      message: rewrite(commit.message),
      ...signedBy(identity, commit),
    });
    rewritten.set(commit.id, id);
  }
  return rewritten.get(change.head) ?? change.head;
}

export async function withFilesFrom(git: Git, identity: Identity, change: Change, paths: string[]): Promise<string> {
  const atHead = new Map((await listEntries(git, change.head)).map(({ path, mode, id }) => [path, `${mode} ${id}`]));
  const input = paths.map((path) => `${atHead.get(path) ?? REMOVED}\t${path}\0`).join('');
  const tree = await withIndexOf(git, change.base, async (env) => {
    await git.run(['update-index', '-z', '--index-info'], { env, input });
    return git.text(['write-tree'], { env });
  });
  const { id } = await writeCommit(git, {
    tree,
    parents: [change.base],
    message: `Take some files from ${change.head}`,
    ...signedBy(identity, await readCommit(git, change.head)),
  });
  return id;
}
