// What each step of an item or a workstream has at hand.
import { readCriteria } from '../../core/text/checklist.js';
import type { CriterionKey } from '../../core/thread/entries.js';
import { type Progress, progressOf } from '../../core/thread/progress.js';
import { Bench } from './bench.js';
import { loadProject, type Project } from './project.js';
import { type Run, threadOf } from './run.js';
import type { Turn } from './turn.js';

export interface Desk {
  project: Project;
  bench: Bench;
  turn: Turn;
  progress: Progress;
}

export async function openDesk(run: Run): Promise<{ project: Project; deskFor: (turn: Turn) => Desk }> {
  const { repository, settings } = run.assignment;
  const { change, onto = change.base } = progressOf(threadOf(run));
  const project = await loadProject(run, repository, settings, [change.base, change.head, onto]);
  const bench = new Bench(project);
  return { project, deskFor: (turn) => ({ project, bench, turn, progress: progressOf(threadOf(run)) }) };
}

/** The criteria that have these numbers in the brief. */
export function criteriaNumbered({ assignment }: Run, numbers: number[]): CriterionKey[] {
  return readCriteria(assignment.brief.item.body)
    .filter((_, index) => numbers.includes(index + 1))
    .map(({ text, occurrence }) => ({ text, occurrence }));
}
