// A design conversation and a planning run: one step each, which ends in a draft or in a question.
import { inFilingOrder } from '../plans/graph.js';
import { inertPlan } from '../plans/issues.js';
import type { Plan } from '../plans/plan.js';
import { repoNameSchema } from '../refs.js';
import { inertMarkdown } from '../text/inert.js';
import { paragraphs } from '../views/format.js';
import { currentRun, type Move, stopAmong, type Thread } from './entries.js';
import type { PlanReport } from './reports.js';

export function nextForDesign(thread: Thread): Move {
  const [opening, ...entries] = currentRun(thread);
  const stop = stopAmong(entries);
  if (stop) return { kind: 'stop', stop };
  const name = opening?.kind === 'design-order' && opening.task.kind === 'plan' ? 'plan' : 'design';
  const answers = entries.filter((entry) => entry.kind === 'design' || entry.kind === 'plan');
  const last = answers.at(-1);
  if (!last) return { kind: 'steps', steps: [{ name }] };
  if (last.kind === 'plan' && last.problem) {
    if (answers.length === 1) return { kind: 'steps', steps: [{ name }] };
    const headline = 'The planner twice gave a plan that cannot be filed.';
    return { kind: 'stop', stop: { cause: 'agent', headline, detail: last.problem } };
  }
  if (last.draft) return { kind: 'finish' };
  const headline = `The ${name === 'plan' ? 'planner' : 'designer'} has a question.`;
  return { kind: 'stop', stop: { cause: 'question', headline, detail: last.message } };
}

/** The planner's graph as it would be filed, and why it cannot be, if it cannot. */
export function acceptPlan(reported: NonNullable<PlanReport['plan']>): { draft: Plan; problem?: string } {
  const tasks = reported.tasks.map(({ criteria, body, repository, ...task }) => {
    const checklist = criteria.map((criterion) => `- [ ] ${criterion.replace(/\s+/g, ' ').trim()}`).join('\n');
    // The body is made inert on its own first, so that a code fence that it leaves open cannot swallow the criteria.
    const whole = paragraphs(inertMarkdown(body), '## Acceptance criteria', checklist);
    return { ...task, repository: repoNameSchema.parse(repository), body: whole };
  });
  const draft = inertPlan({ ...reported, tasks });
  const order = inFilingOrder(tasks);
  return 'problem' in order ? { draft, problem: `The plan cannot be filed: ${order.problem}.` } : { draft };
}
