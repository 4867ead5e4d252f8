// The item loop, as a workflow for the engine.
import { digestOf } from '../../core/digest.js';
import type { IssueText } from '../../core/run.js';
import type { ItemTask, Step } from '../../core/thread/entries.js';
import { nextForItem } from '../../core/thread/item-router.js';
import { testsAlone, verifyClean } from './checks.js';
import { type Desk, openDesk } from './desk.js';
import { itemOutcome } from './item-outcome.js';
import { reReview, review, rule } from './judging.js';
import { type Run, type StepResult, threadOf, type Workflow } from './run.js';
import { fix, implement, resolve } from './writing.js';

export function itemWorkflow(run: Run, task: ItemTask): Workflow {
  return {
    order: { kind: 'order', task, text: digestOfRequest(run.assignment.brief.item) },
    next: nextForItem,
    async prepare() {
      const { project, deskFor } = await openDesk(run);
      return {
        perform: (step, turn) => performItemStep(step, deskFor(turn)),
        conclude: () => itemOutcome(project, nextForItem(threadOf(run))),
      };
    },
  };
}

export async function performItemStep({ name }: Step, desk: Desk): Promise<StepResult> {
  const { project, bench, turn, progress } = desk;
  const commit = progress.change.head;
  switch (name) {
    case 'baseline':
      return { entry: { kind: name, commit, ...(await bench.baseline(commit, progress.despiteBaseline)) } };
    case 'verify':
      return { entry: { kind: name, commit, ...(await verifyClean(project, turn, name, commit)) } };
    case 'tests-alone':
      return { entry: { kind: name, outcome: await testsAlone(project, turn, progress) } };
    case 'implement':
      return implement(desk);
    case 'fix':
      return fix(desk);
    case 'resolve':
      return resolve(desk);
    case 'review':
      return { entry: await review(desk) };
    case 're-review':
      return { entry: await reReview(desk) };
    case 'rulings':
      return { entry: await rule(desk) };
    default:
      throw new Error(`An item has no step "${name}".`);
  }
}

/** Ticking a box, which Armature itself does, changes nothing about what is asked. */
export function digestOfRequest({ title, body }: IssueText): string {
  return digestOf(title, body.replace(/\[x\]/gi, '[ ]').replaceAll('\r\n', '\n').trim());
}
