import type { Change } from '../core/run.js';
import { type Git, objectId } from './git.js';

export interface TreeEdit {
  path: string;
  mode: string;
  /** Missing for a deletion. */
  id?: string;
  /** Missing for a deletion or a submodule. */
  content?: Buffer;
}

/** What turns the tree of `base` into that of `head`, deletions first. */
export async function editsOf(git: Git, { base, head }: Change): Promise<TreeEdit[]> {
  const listing = await git.text(['diff-tree', '-r', '-z', '--raw', '--no-renames', objectId(base), objectId(head)]);
  const edits: TreeEdit[] = [];
  for (const [, oldMode = '', mode = '', id = '', status, path = ''] of listing.matchAll(
    /:(\d+) (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g,
  )) {
    if (status === 'D') edits.unshift({ path, mode: oldMode });
    else
      edits.push({
        path,
        mode,
        id,
        content: mode === '160000' ? undefined : (await git.run(['cat-file', 'blob', id])).stdout,
      });
  }
  return edits;
}
