// Reads files and differences.
import type { Change } from '../core/run.js';
import { fieldsOf, type Git, objectId } from './git.js';

export interface ChangedFile {
  path: string;
  /** A rename is a deletion and an addition, so that both paths are seen. */
  status: 'added' | 'modified' | 'deleted';
}

export interface Excerpt {
  text: string;
  /** The same, exactly: a patch to a file that is not UTF-8 applies only from these. */
  bytes: Buffer;
  truncated: boolean;
}

export interface TreeEntry {
  mode: string;
  id: string;
  path: string;
}

const MAX_DIFF_BYTES = 1024 ** 2;
const MAX_PATCH_BYTES = 32 * 1024 ** 2;
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted' };

export async function readFile(git: Git, commit: string, path: string): Promise<string | undefined> {
  const entry = (await listEntries(git, commit, path)).find((candidate) => candidate.path === path);
  const isRegularFile = entry?.mode.startsWith('100');
  return entry && isRegularFile ? (await git.run(['cat-file', 'blob', entry.id])).stdout.toString() : undefined;
}

export async function listEntries(git: Git, commit: string, under?: string): Promise<TreeEntry[]> {
  const listing = await git.recall(['ls-tree', '-r', '-z', objectId(commit), '--', ...(under ? [under] : [])]);
  return fieldsOf(listing, '\0').map((line) => {
    const tab = line.indexOf('\t');
    const [mode = '', , id = ''] = line.slice(0, tab).split(' ');
    return { mode, id, path: line.slice(tab + 1) };
  });
}

export async function changedFiles(git: Git, change: Change): Promise<ChangedFile[]> {
  const listing = await git.recall(['diff-tree', '-r', '-z', '--name-status', '--no-renames', ...endsOf(change)]);
  return [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, letter = '', path = '']) => ({
    path,
    status: STATUSES[letter] ?? 'modified',
  }));
}

export function diff(git: Git, change: Change, maxBytes: number = MAX_DIFF_BYTES): Promise<Excerpt> {
  return excerpt(git, ['diff-tree', '-r', '--patch', '--find-renames', ...endsOf(change)], maxBytes);
}

export function patch(git: Git, change: Change, maxBytes: number = MAX_PATCH_BYTES): Promise<Excerpt> {
  return excerpt(git, ['format-patch', '--stdout', '--binary', '--no-signature', endsOf(change).join('..')], maxBytes);
}

async function excerpt(git: Git, args: string[], maxBytes: number): Promise<Excerpt> {
  const { stdout, truncated } = await git.run(args, { maxBytes });
  return { text: stdout.toString(), bytes: stdout, truncated };
}

function endsOf({ base, head }: Change): string[] {
  return [objectId(base), objectId(head)];
}
