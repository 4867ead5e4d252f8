// Finds changes to LFS files and submodules. Armature pushes neither LFS objects nor a submodule's commits.
import type { Change } from '../core/run.js';
import { GITLINK, isRegularFile, listEntries, type TreeEntry } from './contents.js';
import type { Git } from './git.js';
import { withIndexOf } from './rewrite.js';

/** Returns the `paths` that would point to nothing once pushed, or hold content in a pointer's place. Moves are fine. */
export async function brokenLinks(git: Git, change: Change, paths: string[]): Promise<string[]> {
  const after = await listEntries(git, change.head);
  const edited = new Set(paths);
  const changed = after.filter(({ path }) => edited.has(path));
  const hasAttributes = after.some(({ path }) => path.endsWith('.gitattributes'));
  const inLfs = hasAttributes ? await trackedByLfs(git, change.head, changed) : new Set<string>();
  const links = changed.filter(({ mode, path }) => mode === GITLINK || (isRegularFile(mode) && inLfs.has(path)));
  if (links.length === 0) return [];
  const known = new Set((await listEntries(git, change.base)).map(({ id }) => id));
  return links.filter(({ id }) => !known.has(id)).map(({ path }) => path);
}

async function trackedByLfs(git: Git, commit: string, entries: TreeEntry[]): Promise<Set<string>> {
  const input = entries.map(({ path }) => `${path}\0`).join('');
  // A bare repository reads attributes only from an index.
  const listing = await withIndexOf(git, commit, (env) =>
    git.text(['check-attr', '--cached', '--stdin', '-z', 'filter'], { env, input }),
  );
  const triples = [...listing.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)];
  return new Set(triples.flatMap(([, path = '', filter]) => (filter === 'lfs' ? [path] : [])));
}
