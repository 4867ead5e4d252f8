// Turns the files that a resolver left into history. It runs on the mirror, so no author or message comes from a sandbox.
//
//   base ── A ── B (head)             onto ── A' ── B' ── rest?
//   onto ── resolved            =>    with the tree of `resolved`
import type { Change } from '../core/run.js';
import { type Commit, readCommit, signedBy, writeCommit } from './commits.js';
import { merge } from './merge.js';
import type { Mirror } from './mirror.js';

/** Each commit keeps its author and message, and takes the files in which it conflicts from `resolved`. */
export async function replayResolved(mirror: Mirror, change: Change, onto: string, resolved: string): Promise<string> {
  const { git } = mirror;
  const identity = await mirror.identity();
  const alreadyThere = new Set((await mirror.commits({ base: change.base, head: onto })).map(({ id }) => id));
  let tip = await readCommit(git, onto);

  for (const commit of await mirror.commits(change)) {
    if (commit.parents.length !== 1 || alreadyThere.has(commit.id)) continue;
    const { committer } = signedBy(identity, commit);
    const tree = await pick(mirror, commit, tip, resolved);
    tip = await writeCommit(git, { ...commit, tree, parents: [tip.id], committer });
  }

  const last = await readCommit(git, resolved);
  if (tip.tree === last.tree) return tip.id;
  const message = 'chore: adapt the change to its new base';
  return (await writeCommit(git, { tree: last.tree, parents: [tip.id], message, ...signedBy(identity, last) })).id;
}

async function pick(mirror: Mirror, commit: Commit, tip: Commit, resolved: string): Promise<string> {
  // As a sibling of the commit, the tip's tree is merged with just that commit's own change.
  const sibling = await writeCommit(mirror.git, { ...tip, parents: commit.parents });
  const { tree, conflicts } = await merge(mirror.git, sibling.id, commit.id);
  if (conflicts.length === 0) return tree;
  const withMarkers = await writeCommit(mirror.git, { ...tip, tree });
  return mirror.treeOf(await mirror.withFilesFrom(withMarkers.id, resolved, conflicts));
}
