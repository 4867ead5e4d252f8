// Finds changes to what a repository only points to. Armature pushes neither LFS objects nor a submodule's commits.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Change } from '../core/run.js';
import { listEntries, type TreeEntry } from './contents.js';
import { type Git, objectId } from './git.js';
import { GITLINK } from './workspace-submodules.js';

/** Those of `paths` that would point to nothing once pushed, or hold content in a pointer's place. Moves are fine. */
export async function brokenLinks(git: Git, change: Change, paths: string[]): Promise<string[]> {
  const after = await listEntries(git, change.head);
  const edited = new Set(paths);
  const changed = after.filter(({ path }) => edited.has(path));
  const hasAttributes = after.some(({ path }) => path.endsWith('.gitattributes'));
  const inLfs = hasAttributes ? await trackedByLfs(git, change.head, changed) : new Set<string>();
  const links = changed.filter(({ mode, path }) => mode === GITLINK || (mode.startsWith('100') && inLfs.has(path)));
  if (links.length === 0) return [];
  const known = new Set((await listEntries(git, change.base)).map(({ id }) => id));
  return links.filter(({ id }) => !known.has(id)).map(({ path }) => path);
}

async function trackedByLfs(git: Git, commit: string, entries: TreeEntry[]): Promise<Set<string>> {
  // A bare repository reads attributes only from an index.
  const scratch = await mkdtemp(join(tmpdir(), 'armature-index-'));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    await git.run(['read-tree', objectId(commit)], { env });
    const input = entries.map(({ path }) => `${path}\0`).join('');
    const listing = await git.text(['check-attr', '--cached', '--stdin', '-z', 'filter'], { env, input });
    const triples = [...listing.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)];
    return new Set(triples.flatMap(([, path = '', filter]) => (filter === 'lfs' ? [path] : [])));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
