// A design conversation or a planning run, as a workflow for the engine.
import type { Outcome } from '../../../core/run.js';
import { acceptPlan, nextForDesign } from '../../../core/work/design-router.js';
import type { DesignTask, Entry, Thread } from '../../../core/work/entries.js';
import { designInstructions, planInstructions } from '../../../core/work/prompts.js';
import { designReport, planReportFor } from '../../../core/work/reports.js';
import { askReader } from '../ask.js';
import { loadProject, type Project } from '../project.js';
import { type Run, type StepAttempt, threadOf, type Workflow } from '../run.js';

export function designWorkflow(run: Run, task: DesignTask): Workflow {
  const { repository, settings } = run.assignment;
  return {
    opening: { kind: 'design-order', task },
    next: nextForDesign,
    async prepare() {
      const project = await loadProject(run, repository, settings, []);
      return {
        perform: async (_, attempt) => ({ entry: await draft(project, attempt, task) }),
        conclude: async () => outcomeOf(threadOf(run)),
      };
    },
  };
}

async function draft(project: Project, attempt: StepAttempt, task: DesignTask): Promise<Entry> {
  const { run, settings } = project;
  const model = settings.models.strong;
  const view = { commit: run.assignment.repository.commit };
  if (task.kind === 'spec') {
    const instructions = designInstructions(run.assignment.brief);
    const question = { step: 'design', instructions, model, report: designReport } as const;
    const { message, spec } = await askReader(project, attempt, question, view);
    return { kind: 'design', model, message, draft: spec };
  }
  const instructions = planInstructions(threadOf(run), task.repositories);
  const report = planReportFor(task.repositories);
  const { message, plan } = await askReader(project, attempt, { step: 'plan', instructions, model, report }, view);
  return { kind: 'plan', model, message, ...(plan && acceptPlan(plan)) };
}

function outcomeOf(thread: Thread): Outcome {
  const move = nextForDesign(thread);
  const last = thread.at(-1);
  if (move.kind === 'stop') return { kind: 'stopped', ...move.stop };
  if (last?.kind === 'design' && last.draft) return { kind: 'spec', spec: last.draft, note: last.message };
  if (last?.kind === 'plan' && last.draft) return { kind: 'plan', plan: last.draft, note: last.message };
  throw new Error('A design run finished with no draft.');
}
