import type { Change } from '../core/run.js';
import { endsOf, GITLINK } from './contents.js';
import type { Git } from './git.js';

export interface TreeEdit {
  path: string;
  mode: string;
  /** Missing for a deletion. */
  id?: string;
  /** Missing for a deletion or a submodule. */
  content?: Buffer;
}

/** What turns the tree of `base` into that of `head`, deletions first. */
export async function editsOf(git: Git, change: Change): Promise<TreeEdit[]> {
  const listing = await git.text(['diff-tree', '-r', '-z', '--raw', '--no-renames', ...endsOf(change)]);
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
        content: mode === GITLINK ? undefined : (await git.run(['cat-file', 'blob', id])).stdout,
      });
  }
  return edits;
}
