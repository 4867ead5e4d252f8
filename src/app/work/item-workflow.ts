// The item loop, as a workflow for the engine.
import { digestOf } from '../../core/digest.js';
import type { IssueText } from '../../core/run.js';
import type { ItemTask, Step } from '../../core/thread/entries.js';
import { next } from '../../core/thread/item-router.js';
import { progressOf } from '../../core/thread/progress.js';
import { Bench } from './bench.js';
import { testsAlone, verifyClean } from './checks.js';
import { itemOutcome } from './item-outcome.js';
import { reReview, review, rule } from './judging.js';
import { loadProject, type Project } from './project.js';
import { type Run, type StepResult, threadOf, type Workflow } from './run.js';
import type { Turn } from './turn.js';
import { type Desk, fix, implement, resolve } from './writing.js';

export function itemWorkflow(run: Run, task: ItemTask): Workflow {
  return {
    order: { kind: 'order', task, text: digestOfRequest(run.assignment.brief.item) },
    next,
    async prepare() {
      const { project, deskFor } = await openDesk(run);
      return {
        perform: (step, turn) => performItemStep(step, deskFor(turn)),
        conclude: () => itemOutcome(project, next(threadOf(run))),
      };
    },
  };
}

export async function openDesk(run: Run): Promise<{ project: Project; deskFor: (turn: Turn) => Desk }> {
  const { repository, settings } = run.assignment;
  const { change, onto = change.base } = progressOf(threadOf(run));
  const project = await loadProject(run, repository, settings, [change.base, change.head, onto]);
  const bench = new Bench(project);
  return { project, deskFor: (turn) => ({ project, bench, turn, progress: progressOf(threadOf(run)) }) };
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
