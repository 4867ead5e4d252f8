// The item loop, as a workflow for the engine.
import { digestOf } from '../../../core/digest.js';
import type { IssueText } from '../../../core/run.js';
import type { ItemTask, Step } from '../../../core/work/entries.js';
import { nextForItem } from '../../../core/work/item-router.js';
import { type Run, type StepResult, threadOf, type Workflow } from '../run.js';
import { openStepContext, type StepContext } from '../steps/context.js';
import { fix, implement, resolve } from '../steps/implement.js';
import { reReview, review, rule } from '../steps/review.js';
import { testsAlone, verifyClean } from '../steps/verify.js';
import { itemOutcome } from './item-outcome.js';

export function itemWorkflow(run: Run, task: ItemTask): Workflow {
  return {
    order: { kind: 'order', task, text: digestOfRequest(run.assignment.brief.item) },
    next: nextForItem,
    async prepare() {
      const { project, deskFor } = await openStepContext(run);
      return {
        perform: (step, attempt) => performItemStep(step, deskFor(attempt)),
        conclude: () => itemOutcome(project, nextForItem(threadOf(run))),
      };
    },
  };
}

export async function performItemStep({ name }: Step, context: StepContext): Promise<StepResult> {
  const { project, bench, turn: attempt, progress } = context;
  const commit = progress.change.head;
  switch (name) {
    case 'baseline':
      return { entry: { kind: name, commit, ...(await bench.baseline(commit, progress.despiteBaseline)) } };
    case 'verify':
      return { entry: { kind: name, commit, ...(await verifyClean(project, attempt, name, commit)) } };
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

/** Ticking a box, which Armature itself does, changes nothing about what is asked. */
export function digestOfRequest({ title, body }: IssueText): string {
  return digestOf(title, body.replace(/\[x\]/gi, '[ ]').replaceAll('\r\n', '\n').trim());
}
