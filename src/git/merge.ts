// Merges without a working tree.
import { type Identity, readCommit, signedBy, writeCommit } from './commits.js';
import { fieldsOf, type Git, objectId } from './git.js';

export interface Merge {
  /** With conflicts, this holds their markers. */
  tree: string;
  clean: boolean;
  conflicts: string[];
}

export type MergeOfAll = { commit: string } | { conflict: { head: string; files: string[] } };

export async function merge(git: Git, ours: string, theirs: string): Promise<Merge> {
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--allow-unrelated-histories'];
  const output = await git.cached([...args, objectId(ours), objectId(theirs)], { okExits: [1] });
  // A clean merge prints its tree alone. Otherwise come the files (some conflicts have none), a gap, and messages.
  const [tree = '', ...conflicts] = fieldsOf(output.split('\0\0')[0] ?? '', '\0');
  if (!tree) throw new Error(`git could not merge ${ours} with ${theirs}.`);
  return { tree, clean: output === `${tree}\0`, conflicts };
}

export async function mergeAll(git: Git, identity: Identity, base: string, heads: string[]): Promise<MergeOfAll> {
  let commit = base;
  for (const head of heads) {
    const { tree, clean, conflicts } = await merge(git, commit, head);
    if (!clean) return { conflict: { head, files: conflicts } };
    const signatures = signedBy(identity, await readCommit(git, head));
    commit = (await writeCommit(git, { tree, parents: [commit, head], message: `Merge ${head}`, ...signatures })).id;
  }
  return { commit };
}
