// The item loop as a workflow: its steps, and the outcome that they lead to.
import { digestOf } from '../../../core/digest.js';
import type { Change, FilePath, IssueText, Outcome } from '../../../core/run.js';
import { shorten } from '../../../core/text/characters.js';
import { readCriteria } from '../../../core/text/checklist.js';
import { visibleMarkdown } from '../../../core/text/visible.js';
import { currentRun, type ItemTask, type Move, type Step } from '../../../core/work/entries.js';
import { nextForItem } from '../../../core/work/item-router.js';
import { progressOf } from '../../../core/work/progress.js';
import { compileReceipt, settleCriteria } from '../../../core/work/receipt/compile.js';
import type { Project } from '../project.js';
import { type Run, type StepResult, threadOf, type Workflow } from '../run.js';
import { openStepContext, type StepContext } from '../steps/context.js';
import { fix, implement, resolve } from '../steps/implement.js';
import { reReview, review, rule } from '../steps/review.js';
import { baseline, testsAlone, verify } from '../steps/verify.js';

const MAX_PREVIEW_LENGTH = 20_000;

export function itemWorkflow(run: Run, task: ItemTask): Workflow {
  return {
    opening: { kind: 'order', task, text: requestDigestOf(run.assignment.brief.item) },
    next: nextForItem,
    async prepare() {
      const { project, contextFor } = await openStepContext(run);
      return {
        perform: (step, attempt) => performItemStep(step, contextFor(attempt)),
        conclude: () => itemOutcome(project, nextForItem(threadOf(run))),
      };
    },
  };
}

export async function performItemStep({ name }: Step, context: StepContext): Promise<StepResult> {
  const { project, attempt, progress } = context;
  switch (name) {
    case 'baseline':
      return { entry: await baseline(context) };
    case 'verify':
      return { entry: await verify(context) };
    case 'tests-alone':
      return { entry: { kind: name, outcome: await testsAlone(project, attempt, progress) } };
    case 'implement':
      return implement(context);
    case 'fix':
      return fix(context);
    case 'resolve':
      return resolve(context);
    case 'review':
      return { entry: await review(context) };
    case 're-review':
      return { entry: await reReview(context) };
    case 'rulings':
      return { entry: await rule(context) };
    default:
      throw new Error(`An item has no step "${name}".`);
  }
}

/** Ignores ticks and line endings, so that Armature's own ticking of a criterion does not count as a new request. */
export function requestDigestOf({ title, body }: IssueText): string {
  return digestOf(title, body.replace(/\[x\]/gi, '[ ]').replaceAll('\r\n', '\n').trim());
}

/** What the reconcile loop is told once an item's router has no step left. */
export async function itemOutcome(project: Project, move: Move): Promise<Outcome> {
  const { run, mirror } = project;
  const { brief, task } = run.assignment;
  const thread = threadOf(run);
  const thisRun = currentRun(thread);
  const { change, empty, verify: verified, replies } = progressOf(thread);

  if (move.kind === 'stop') {
    const latest =
      thisRun.flatMap((entry) => ('kept' in entry && entry.kept ? [entry.kept.change] : [])).at(-1) ?? change;
    return {
      kind: 'stopped',
      ...move.stop,
      ...(latest.head !== latest.base && { keptWork: await saveDownload(project, latest) }),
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
    saveDownload(project, change),
  ]);
  const criteria = await settleCriteria(readCriteria(brief.item.body), thread, {
    commands: verified?.commands ?? [],
    changedPaths: files.map(({ path }) => path),
    read: (path) => readEvidenceFile(project, change.head, path),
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
async function readEvidenceFile({ mirror }: Project, commit: string, path: string): Promise<string | undefined> {
  const inside = !path.includes('\0') && path.split('/').every((part) => !['', '.', '..'].includes(part));
  return inside ? mirror.readFile(commit, path) : undefined;
}

/** Saves the change as a patch for `git am`, or as a bundle when the patch would be truncated. */
async function saveDownload({ run, mirror }: Project, change: Change): Promise<FilePath> {
  const { files } = run.deps;
  const name = run.assignment.item;
  const patch = await mirror.patch(change);
  const bundle = patch.truncated && (await mirror.bundle(change.head, [change.base]));
  return bundle ? files.save(`${name}.bundle`, bundle) : files.save(`${name}.patch`, patch.bytes);
}
