// Hands a claimed item to the work loop.

import type { Launch } from '../../../core/reconcile/actions.js';
import { assignmentFor, commentsBefore } from '../../../core/reconcile/brief.js';
import { turnOf } from '../../../core/reconcile/schedule.js';
import type { ReconcileState, Subject } from '../../../core/reconcile/state.js';
import { openPullRequestOf } from '../../../core/reconcile/subject.js';
import type { Assignment, Task } from '../../../core/run.js';
import { paragraphs } from '../../../core/views/format.js';
import type { Pass } from '../pass.js';
import { readFeedback } from './feedback.js';
import { neighboursOf } from './neighbours.js';

export async function dispatch(
  pass: Pass,
  state: ReconcileState,
  item: Subject,
  runId: string,
  launch: Launch | undefined,
): Promise<void> {
  if (launch) {
    const commenters = commentsBefore(item)
      .flatMap(({ by, lastEdit }) => [by, ...(lastEdit ? [lastEdit.by] : [])])
      .filter(({ kind }) => kind === 'person')
      .map(({ login }) => ({ repo: pass.repo, login }));
    const [answers, task] = await Promise.all([
      pass.access.ask(pass.github, commenters),
      completeTask(pass, item, launch),
    ]);
    const access = new Map([...answers, ...state.access]);
    const assignment = await withNeighbours(pass, item, assignmentFor(item, { ...state, access }, runId, task));
    for (const commit of plannedCommitsOf(task)) {
      if (commit !== assignment.repository.commit) await pass.commits.save(assignment.repository, commit);
    }
    await pass.runs.assign(pass.lease, assignment);
  }
  await pass.queues.dispatch({ item: item.ref, runId }, turnOf(item, state));
}

async function completeTask(pass: Pass, item: Subject, { task, failedChecks = [] }: Launch): Promise<Task> {
  const pullRequest = openPullRequestOf(item);
  if (task.kind !== 'revise' || !pullRequest) return task;
  const more = await readFeedback(pass, pullRequest, task.feedback, failedChecks);
  return { ...task, feedback: [...task.feedback, ...more] };
}

async function withNeighbours(pass: Pass, item: Subject, assignment: Assignment): Promise<Assignment> {
  const { task, brief, repository } = assignment;
  if (task.kind !== 'spec' && task.kind !== 'plan') return assignment;
  const text = paragraphs(brief.item.title, brief.item.body, brief.spec?.body, task.words);
  const neighbours = await neighboursOf(pass, item, text);
  const repositories = [repository, ...neighbours].map(({ name }) => name);
  return { ...assignment, neighbours, task: task.kind === 'plan' ? { ...task, repositories } : task };
}

/** Commits that the stack planner may have made just now, on this worker's disk alone. */
function plannedCommitsOf(task: Task): string[] {
  switch (task.kind) {
    case 'build':
      return [task.base];
    case 'verify':
      return [task.change.base, task.change.head];
    case 'resolve':
      return [task.change.base, task.change.head, task.onto];
    default:
      return [];
  }
}
