// What each step of an item or a workstream is given.
import { aroundSlug } from '../../../core/branches.js';
import { type CriterionKey, readCriteria } from '../../../core/text/checklist.js';
import { type Progress, progressOf } from '../../../core/work/progress.js';
import { type Commit, walk } from '../../../git/commits.js';
import { ImplementerWorkspace } from '../implementer-workspace.js';
import { loadProject, type Project } from '../project.js';
import { type Run, type StepAttempt, threadOf } from '../run.js';

export interface StepContext {
  project: Project;
  implementer: ImplementerWorkspace;
  attempt: StepAttempt;
  progress: Progress;
  /** The item's commits that were on GitHub when the run began. */
  pushed: Commit[];
}

export async function openStepContext(
  run: Run,
): Promise<{ project: Project; contextFor: (attempt: StepAttempt) => StepContext }> {
  const { repository, settings } = run.assignment;
  const progress = progressOf(threadOf(run));
  const { change, onto = change.base, initialHead, reviewed = change.head } = progress;
  // `initialHead` and `reviewed` are named because they leave the history when a fix is squashed into them.
  const project = await loadProject(run, repository, settings, [change.base, change.head, onto, initialHead, reviewed]);
  const implementer = new ImplementerWorkspace(project);
  const pushed = await pushedCommits(project, progress);
  return {
    project,
    contextFor: (attempt) => ({ project, implementer, attempt, pushed, progress: progressOf(threadOf(run)) }),
  };
}

/** Asks git, because the thread cannot tell: a push may have been refused, and a person may have pushed since. */
async function pushedCommits({ mirror, run }: Project, { change, revised }: Progress): Promise<Commit[]> {
  if (change.head === change.base) return [];
  const { start, end } = aroundSlug(run.assignment.item, run.assignment.attempt);
  const tips = [...(await mirror.listBranches(start))].filter(([name]) => name.endsWith(end)).map(([, tip]) => tip);
  const heads = revised ? [revised, ...tips] : tips;
  const gone = await mirror.fetchIfServed(heads);
  const served = heads.filter((head) => !gone.includes(head));
  return walk(mirror.git, served, [change.base]);
}

/** The criteria that have these numbers in the brief. */
export function criteriaNumbered({ assignment }: Run, numbers: number[]): CriterionKey[] {
  return readCriteria(assignment.brief.item.body)
    .filter((_, index) => numbers.includes(index + 1))
    .map(({ text, occurrence }) => ({ text, occurrence }));
}
