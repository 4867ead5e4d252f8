// Cherry-picks without a working tree. Authors and dates are kept, so the same replay always gives the same commits.
import type { Change } from '../core/run.js';
import { type Commit, signedBy, writeCommit } from '../git/commits.js';
import { type Merge, merge, mergeAll } from '../git/merge.js';
import { boundaryParents, type CommitGraph } from './commit-graph.js';

/** An item's own commits, parents first, and the commit at which they are all in effect. */
export interface Work {
  head: string;
  commits: Commit[];
}

export type Replay = Work | { conflicts: string[] };

/** A commit that would change nothing is dropped, as a merge is unless someone edited it. */
export async function replay(history: CommitGraph, commits: readonly Commit[], onto: string): Promise<Replay> {
  let top = await history.read(onto);
  const replayed: Commit[] = [];
  for (const commit of commits) {
    if (commit.parents.length === 1 && commit.parents[0] === top.id) {
      top = commit;
    } else {
      const { tree, clean, conflicts } = await pick(history, commit, top.tree);
      if (!clean) return { conflicts };
      if (tree === top.tree) continue;
      const { committer } = signedBy(history.identity, commit);
      top = await history.write({ ...commit, tree, parents: [top.id], committer });
    }
    replayed.push(top);
  }
  return { head: top.id, commits: replayed };
}

/** Returns the work as a plain range for an agent, without what it builds on or what was merged into it from there. */
export async function rangeOf(history: CommitGraph, { head, commits }: Work): Promise<Change> {
  const base = await history.baseOf(commits);
  if (boundaryParents(commits).length === 1 && commits.every(({ parents }) => parents.length === 1)) {
    return { base, head: commits.at(-1)?.id ?? head };
  }
  const straightened = await replay(history, commits, base);
  if ('head' in straightened) return { base, head: straightened.head };

  // Its base is then all that it builds on, merged. Where those conflict, settling that is part of the work.
  let whole = await history.read(base);
  for (const other of history.basesOf(commits)) {
    if (await history.contains(whole.id, other)) continue;
    whole = await join(history, whole, other, (await merge(history.git, whole.id, other)).tree);
  }
  if (whole.id === base) return { base, head };
  const top = await history.read(head);
  return { base: whole.id, head: (await join(history, top, whole.id, top.tree)).id };
}

function join(history: CommitGraph, first: Commit, second: string, tree: string): Promise<Commit> {
  const message = `Merge ${second}`;
  return history.write({ tree, parents: [first.id, second], message, ...signedBy(history.identity, first) });
}

async function pick(history: CommitGraph, commit: Commit, ontoTree: string): Promise<Merge> {
  const { git, identity } = history;
  // `merge-tree` cannot be told the merge base before git 2.40, so both sides are made children of the one that it needs.
  const childOf = async (parents: string[], tree: string): Promise<string> =>
    (await writeCommit(git, { tree, parents, message: 'Replay', ...signedBy(identity, commit) })).id;

  const [first, ...others] = commit.parents;
  if (!first) return merge(git, await childOf([], ontoTree), commit.id);

  // What a merge commit itself changed is its difference from the same merge made again.
  const before = await mergeAll(git, identity, first, others);
  if ('conflict' in before) return { tree: ontoTree, clean: false, conflicts: before.conflict.files };

  const { tree } = await history.read(before.commit);
  if (tree === ontoTree) return { tree: commit.tree, clean: true, conflicts: [] };
  if (tree === commit.tree) return { tree: ontoTree, clean: true, conflicts: [] };
  const theirs = others.length === 0 ? commit.id : await childOf([before.commit], commit.tree);
  return merge(git, await childOf([before.commit], ontoTree), theirs);
}
