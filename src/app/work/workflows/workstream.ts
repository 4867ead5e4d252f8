// A workstream, as a workflow for the engine. Its roles' turns are its own steps; all others are the item loop's.
import { repoOf } from '../../../core/refs.js';
import type { Outcome } from '../../../core/run.js';
import { shorten } from '../../../core/text/characters.js';
import { codeSpan } from '../../../core/text/inert.js';
import { paragraphs } from '../../../core/views/format.js';
import { threadMarkdown, type WorkstreamTask, withoutEpicSteps } from '../../../core/work/entries.js';
import { progressOf } from '../../../core/work/progress.js';
import { attachmentsOf } from '../../../core/work/prompts.js';
import { hasDeliveredChange, nextForWorkstream, openingFor, slugFor } from '../../../core/work/workstream-router.js';
import type { Project } from '../project.js';
import { type Run, threadOf, type Workflow } from '../run.js';
import { openStepContext } from '../steps/context.js';
import { FINDINGS_FILE, performRoleTurn } from '../steps/role.js';
import { itemOutcome, itemWorkflow, performItemStep, requestDigestOf } from './item.js';

export async function workstreamWorkflow(run: Run, task: WorkstreamTask): Promise<Workflow | Outcome> {
  if (hasDeliveredChange(threadOf(run)))
    return itemWorkflow(run, { kind: 'build', base: task.base, despiteBaseline: true, guidance: task.words });
  const slug = slugFor(threadOf(run), task, run.assignment);
  const started = run.entries.at(-1)?.runId === run.assignment.runId;
  if (!started && !(await adoptWorkstream(run, slug, task.slug !== undefined))) {
    const headline = `This repository has no workstream ${codeSpan(shorten(slug, 100))}. One is kept for 30 days after its last order.`;
    return { kind: 'stopped', cause: 'blocked', headline, detail: '' };
  }
  return {
    opening: openingFor(threadOf(run), task, slug, requestDigestOf(run.assignment.brief.item)),
    next: nextForWorkstream,
    async prepare() {
      const { project, contextFor } = await openStepContext(run);
      return {
        perform: (step, attempt) =>
          step.role ? performRoleTurn(step.role, contextFor(attempt)) : performItemStep(step, contextFor(attempt)),
        conclude: () => outcomeOf(project, slug),
      };
    },
  };
}

/** Moves a workstream to this issue, copying the entries that it gained elsewhere. Returns false if it is missing. */
async function adoptWorkstream(
  { assignment, store, entries }: Run,
  slug: string,
  mustExist: boolean,
): Promise<boolean> {
  const repo = repoOf(assignment.item);
  const theirs = withoutEpicSteps(await store.workstream(repo, slug));
  if (mustExist && theirs.length === 0) return false;
  const missing = theirs.filter(
    ({ runId, markdown }) => !entries.some((own) => own.runId === runId && own.markdown === markdown),
  );
  await store.adoptWorkstream(repo, slug, missing);
  entries.push(...missing);
  return true;
}

async function outcomeOf(project: Project, slug: string): Promise<Outcome> {
  const { run } = project;
  const thread = threadOf(run);
  const move = nextForWorkstream(thread);
  if (move.kind === 'stop' || !progressOf(thread).empty) return itemOutcome(project, move);

  const last = thread.findLast((entry) => entry.kind === 'role');
  const findings = last?.files.find(({ name }) => name.endsWith(FINDINGS_FILE));
  const whole = { name: 'thread.md', text: threadMarkdown(run.entries) };
  const files = await Promise.all(
    [...attachmentsOf(thread), whole].map(async ({ name, text }) => ({
      name,
      file: await run.deps.files.save(`${run.assignment.item}.${name}`, text),
    })),
  );
  return { kind: 'workstream', slug, report: paragraphs(last?.body, findings?.text), files };
}
