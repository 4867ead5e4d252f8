// Reads files and diffs from commits.
import type { Change } from '../core/run.js';
import { fieldsOf, type Git, objectId } from './git.js';

export interface ChangedFile {
  path: string;
  /** A rename is a deletion and an addition, so that both paths are seen. */
  status: 'added' | 'modified' | 'deleted';
}

export interface Diff {
  text: string;
  truncated: boolean;
}

export interface Patch {
  /** Bytes, because a patch to a file that is not UTF-8 would not survive decoding. */
  bytes: Buffer;
  truncated: boolean;
}

export interface TreeEntry {
  mode: string;
  id: string;
  path: string;
}

export interface TreeEdit {
  path: string;
  mode: string;
  /** Missing for a deletion. */
  id?: string;
  /** Missing for a deletion or a submodule. */
  content?: Buffer;
}

/** The mode of a submodule. */
export const GITLINK = '160000';
const MAX_DIFF_BYTES = 1024 ** 2;
const MAX_PATCH_BYTES = 32 * 1024 ** 2;
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted' };

export async function readFile(git: Git, commit: string, path: string): Promise<string | undefined> {
  const entry = (await listEntries(git, commit, path)).find((candidate) => candidate.path === path);
  return entry && isRegularFile(entry.mode) ? (await readBlob(git, entry.id)).toString() : undefined;
}

export async function readBlob(git: Git, id: string): Promise<Buffer> {
  return (await git.run(['cat-file', 'blob', id])).stdout;
}

export async function listEntries(git: Git, commit: string, under?: string): Promise<TreeEntry[]> {
  const listing = await git.cached(['ls-tree', '-r', '-z', objectId(commit), '--', ...(under ? [under] : [])]);
  return fieldsOf(listing, '\0').map((line) => {
    const tab = line.indexOf('\t');
    const [mode = '', , id = ''] = line.slice(0, tab).split(' ');
    return { mode, id, path: line.slice(tab + 1) };
  });
}

/** Returns each file's `<mode> <id>`. */
export async function entriesByPath(git: Git, commit: string): Promise<Map<string, string>> {
  return new Map((await listEntries(git, commit)).map(({ path, mode, id }) => [path, `${mode} ${id}`]));
}

export async function changedFiles(git: Git, change: Change): Promise<ChangedFile[]> {
  const listing = await git.cached(['diff-tree', '-r', '-z', '--name-status', '--no-renames', ...endsOf(change)]);
  return [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, letter = '', path = '']) => ({
    path,
    status: STATUSES[letter] ?? 'modified',
  }));
}

export async function diff(git: Git, change: Change): Promise<Diff> {
  const args = ['diff-tree', '-r', '--patch', '--find-renames', ...endsOf(change)];
  const { stdout, truncated } = await git.run(args, { maxBytes: MAX_DIFF_BYTES });
  return { text: stdout.toString(), truncated };
}

export async function patch(git: Git, change: Change, maxBytes: number = MAX_PATCH_BYTES): Promise<Patch> {
  const args = ['format-patch', '--stdout', '--binary', '--no-signature', endsOf(change).join('..')];
  const { stdout, truncated } = await git.run(args, { maxBytes });
  return { bytes: stdout, truncated };
}

export function isRegularFile(mode: string): boolean {
  return mode.startsWith('100');
}

export function endsOf({ base, head }: Change): string[] {
  return [objectId(base), objectId(head)];
}

/** Returns a file's text, through any symbolic links that stay inside the commit's tree. */
export async function readThroughLinks(git: Git, commit: string, path: string): Promise<string | undefined> {
  if (path.includes('\n')) return undefined;
  const input = `${objectId(commit)}:${path}\n`;
  const { stdout } = await git.run(['cat-file', '--batch', '--follow-symlinks'], { input });
  return /^[\da-f]+ blob \d+\n(.*)\n$/s.exec(stdout.toString())?.[1];
}

/** Returns the edits that turn the tree of `base` into that of `head`, deletions first. */
export async function editsOf(git: Git, change: Change): Promise<TreeEdit[]> {
  const listing = await git.text(['diff-tree', '-r', '-z', '--raw', '--no-renames', ...endsOf(change)]);
  const edits: TreeEdit[] = [];
  const entries = listing.matchAll(/:(\d+) (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g);
  for (const [, oldMode = '', mode = '', id = '', status, path = ''] of entries) {
    if (status === 'D') edits.unshift({ path, mode: oldMode });
    else edits.push({ path, mode, id, content: mode === GITLINK ? undefined : await readBlob(git, id) });
  }
  return edits;
}
