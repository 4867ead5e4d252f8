// A conflict shows whole stretches of a file, so a change that was made next to another's lines brings them along. When
// its new base has dropped those lines, a resolver that keeps both sides would put them back:
//
//   base:  home, a       head:  home, a, b       onto:  home       "this change" reads a, b, and should read b
import type { Change } from '../core/run.js';
import { type Identity, readCommit, signedBy, writeCommit } from './commits.js';
import { endsOf, isRegularFile, readBlob } from './contents.js';
import { type Git, objectId } from './git.js';
import { type EntriesByPath, treeWith } from './rewrite.js';

/** Lines from `start` up to `end`, counted from 0. An empty span marks a position between two lines. */
interface Span {
  start: number;
  end: number;
}

interface Hunk {
  before: Span;
  after: Span;
}

/** The two blobs of a changed file. */
interface Edit {
  path: string;
  formerPath: string;
  mode: string;
  before: string | undefined;
  after: string | undefined;
}

const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]+)|\w)\0([^\0]+)\0/g;
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;

/**
 * Returns the change without the lines that only came from work beneath it, where `onto` lacks them and they would conflict.
 * Its base keeps them, so the conflict still reaches a resolver. The new head is a merge, which no replay carries over.
 */
export async function withOwnLines(git: Git, identity: Identity, change: Change, onto: string): Promise<Change> {
  const { base, head } = change;
  const fork = await git.cached(['merge-base', objectId(base), objectId(onto)], { okExits: [1] });
  if (!fork || fork === base) return change;
  const [beneath, own, moved] = await Promise.all([
    editsBetween(git, { base: fork, head: base }),
    editsBetween(git, change),
    editsBetween(git, { base, head: onto }),
  ]);

  const entries: EntriesByPath = new Map();
  for (const edit of own) {
    const lower = beneath.find(({ path }) => path === edit.formerPath);
    const gone = moved.find(({ formerPath }) => formerPath === edit.formerPath);
    if (!lower || !gone || !edit.before || !edit.after) continue;
    const blob = await withoutForeignLines(git, edit.after, { lower, edit, gone });
    if (blob !== edit.after) entries.set(edit.path, `${edit.mode} ${blob}`);
  }
  if (entries.size === 0) return change;

  const tree = await treeWith(git, head, entries);
  const message = 'Leave out lines of work that is no longer beneath this change';
  const signatures = signedBy(identity, await readCommit(git, head));
  return { base, head: (await writeCommit(git, { tree, parents: [head, base], message, ...signatures })).id };
}

async function withoutForeignLines(
  git: Git,
  blob: string,
  { lower, edit, gone }: Record<'lower' | 'edit' | 'gone', Edit>,
): Promise<string> {
  const [added, own, dropped] = await Promise.all([hunksOf(git, lower), hunksOf(git, edit), hunksOf(git, gone)]);
  // Anywhere else git drops the lines by itself. A file that moved or went conflicts as a whole.
  const isWhole = !gone.after || edit.path !== edit.formerPath;
  const conflicting = dropped.filter(({ before }) => isWhole || own.some((hunk) => touch(hunk.before, before)));
  const foreign = conflicting
    .flatMap(({ before: { start, end } }) => Array.from({ length: end - start }, (_, offset) => start + offset))
    .filter(
      (line) => added.some(({ after }) => contains(after, line)) && !own.some(({ before }) => contains(before, line)),
    );
  if (foreign.length === 0) return blob;

  const positions = new Set(foreign.map((line) => positionAfter(own, line)));
  // Latin-1 maps each byte to one character, which keeps every encoding as it is.
  const lines = (await readBlob(git, blob)).toString('latin1').split(/(?<=\n)/);
  return writeBlob(git, Buffer.from(lines.filter((_, line) => !positions.has(line)).join(''), 'latin1'));
}

async function editsBetween(git: Git, change: Change): Promise<Edit[]> {
  const listing = await git.cached(['diff-tree', '-r', '-z', '--raw', '--find-renames', ...endsOf(change)]);
  return [...listing.matchAll(RAW_ENTRY)].map(
    ([, formerMode = '', mode = '', before, after, formerPath, path = '']) => ({
      path,
      formerPath: formerPath ?? path,
      mode,
      before: isRegularFile(formerMode) ? before : undefined,
      after: isRegularFile(mode) ? after : undefined,
    }),
  );
}

/** Aligns lines as a merge does. A line that was only indented, or given a line end, is still the same line. */
async function hunksOf(git: Git, { before, after }: Edit): Promise<Hunk[]> {
  const blobs = await Promise.all([before, after].map((id) => id ?? writeBlob(git, Buffer.alloc(0))));
  const options = ['--unified=0', '--histogram', '--no-indent-heuristic', '--ignore-all-space'];
  const patch = await git.cached(['diff', ...options, ...blobs]);
  const spanOf = (first = '', count = '1'): Span => {
    const start = count === '0' ? Number(first) : Number(first) - 1;
    return { start, end: start + Number(count) };
  };
  return [...patch.matchAll(HUNK_HEADER)].map(([, oldFirst, oldCount, newFirst, newCount]) => ({
    before: spanOf(oldFirst, oldCount),
    after: spanOf(newFirst, newCount),
  }));
}

function writeBlob(git: Git, input: Buffer): Promise<string> {
  return git.text(['hash-object', '-w', '--stdin'], { input });
}

/** Returns the new position of a line that the hunks leave alone. */
function positionAfter(hunks: Hunk[], line: number): number {
  const last = hunks.findLast(({ before }) => before.end <= line);
  return last ? line - last.before.end + last.after.end : line;
}

function contains({ start, end }: Span, line: number): boolean {
  return start <= line && line < end;
}

function touch(one: Span, other: Span): boolean {
  return one.start <= other.end && other.start <= one.end;
}
