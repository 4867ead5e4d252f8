// What the reconcile loop is told once an item's router has no step left.

import type { Change, FilePath, Outcome } from '../../../core/run.js';
import { shorten } from '../../../core/text/characters.js';
import { readCriteria } from '../../../core/text/checklist.js';
import { visibleMarkdown } from '../../../core/text/visible.js';
import { currentRun, type Move } from '../../../core/work/entries.js';
import { progressOf } from '../../../core/work/progress.js';
import { compileReceipt } from '../../../core/work/receipt/compile.js';
import { settleCriteria } from '../../../core/work/receipt/criteria.js';
import type { Project } from '../project.js';
import { threadOf } from '../run.js';

const MAX_PREVIEW_LENGTH = 20_000;

export async function itemOutcome(project: Project, move: Move): Promise<Outcome> {
  const { run, mirror } = project;
  const { brief, task } = run.assignment;
  const thread = threadOf(run);
  const thisRun = currentRun(thread);
  const { change, empty, verify, replies } = progressOf(thread);

  if (move.kind === 'stop') {
    const latest =
      thisRun.flatMap((entry) => ('kept' in entry && entry.kept ? [entry.kept.change] : [])).at(-1) ?? change;
    return {
      kind: 'stopped',
      ...move.stop,
      ...(latest.head !== latest.base && { keptWork: await save(project, latest) }),
    };
  }
  if (empty) {
    const last = thisRun.findLast((entry) => 'status' in entry);
    return {
      kind: 'unchanged',
      summary: last ? last.summary || last.note : 'Its new base already has all of this change.',
    };
  }

  const [tree, files, diff, file] = await Promise.all([
    mirror.treeOf(change.head),
    mirror.changedFiles(change),
    mirror.diff(change),
    save(project, change),
  ]);
  const criteria = await settleCriteria(readCriteria(brief.item.body), thread, {
    commands: verify?.commands ?? [],
    changedPaths: files.map(({ path }) => path),
    read: (path) => readOffered(project, change.head, path),
  });
  const template = project.template && visibleMarkdown(project.template).trim();
  return {
    kind: 'ready',
    change,
    tree,
    receipt: compileReceipt(thread, { itemTitle: brief.item.title, template, criteria }),
    agentWrote: task.kind !== 'verify' || thisRun.some(({ kind }) => kind === 'fix'),
    patch: { file, preview: shorten(diff.text, MAX_PREVIEW_LENGTH) },
    replies,
  };
}

/** An agent chose the path, and git refuses one that leads out of the tree. */
async function readOffered({ mirror }: Project, commit: string, path: string): Promise<string | undefined> {
  const inside = !path.includes('\0') && path.split('/').every((part) => !['', '.', '..'].includes(part));
  return inside ? mirror.readFile(commit, path) : undefined;
}

/** As a patch for `git am`, or as a bundle when the patch would be cut short. */
async function save({ run, mirror }: Project, change: Change): Promise<FilePath> {
  const { files } = run.deps;
  const name = run.assignment.item;
  const patch = await mirror.patch(change);
  const bundle = patch.truncated && (await mirror.bundle(change.head, [change.base]));
  return bundle ? files.save(`${name}.bundle`, bundle) : files.save(`${name}.patch`, patch.bytes);
}
