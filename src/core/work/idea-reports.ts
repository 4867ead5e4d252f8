// What the designer, the planner and a workstream's roles hand back. A model reads these descriptions.
import { type ZodType, z } from 'zod';
import type { RepoName } from '../refs.js';
import { line, listOf, prose } from './reports.js';

/** A spec is one issue, and making it inert makes it longer. */
const MAX_SPEC_LENGTH = 40_000;

const summary = z.string().min(1).max(200);

export const designReport = z.object({
  message: prose
    .min(1)
    .describe('To the maintainer. With no `spec`, your one question. With one, what to look at first.'),
  spec: z
    .object({ title: summary.describe('A summary, without "Spec:".'), body: z.string().min(1).max(MAX_SPEC_LENGTH) })
    .optional()
    .describe('The whole spec, never only what changed. Leave it out to ask a question.'),
});

const task = z.object({
  id: z.string().min(1).max(20).describe('1, 2, 3…'),
  title: summary.describe('What will be true, in the imperative.'),
  repository: z.string(),
  body: prose.describe('Markdown: the goal, files, interfaces and tests. No criteria and no dependencies.'),
  criteria: z.array(line).min(1).max(30).describe('Each is one line that a test, a command or a file can prove.'),
  dependsOn: listOf(z.string()).describe('Ids of the tasks whose code this one needs in order to pass its own tests.'),
});
const plan = z.object({
  title: summary.describe('A summary, without "Epic:".'),
  header: prose.describe('Markdown that binds every task: the goal, the architecture and the global constraints.'),
  tasks: z.array(task).min(1).max(100),
});
const planReport = z.object({
  message: prose.describe('To the maintainer. With no `plan`, your one question. With one, what you decided.'),
  plan: plan.optional(),
});

export function planReportFor(repositories: RepoName[]): ZodType<PlanReport> {
  const tasks = z.array(task.extend({ repository: z.enum(repositories) }));
  return planReport.extend({ plan: plan.extend({ tasks: tasks.min(1).max(100) }).optional() });
}

const attachment = z.object({
  name: z
    .string()
    .regex(/^[A-Za-z0-9][A-Za-z0-9._-]{0,79}$/)
    .describe('Such as options.md.'),
  text: prose,
});

export const roleReport = z.object({
  title: summary.describe('Heads your entry.'),
  body: prose.describe('Your entry, in Markdown, without a heading or next steps. Later roles read it word for word.'),
  next: listOf(z.object({ what: line, to: line.describe("A role's name, `user` or `done`.") })).describe(
    'The next steps, most urgent first. Give at least one.',
  ),
  files: z.array(attachment).max(10).default([]).describe('Long material that your entry points to. Never committed.'),
  pullRequestTitle: line.optional().describe('When you end with changed files: a Conventional Commit subject.'),
});

export const researchReport = roleReport.extend({
  findings: listOf(
    z.object({
      claim: prose,
      sources: z.array(line).max(20).describe('URLs that you were shown, or paths with line numbers. None for recall.'),
      confidence: z.enum(['high', 'medium', 'low']),
    }),
  ),
  openQuestions: listOf(line),
});

export type PlanReport = z.infer<typeof planReport>;
export type RoleReport = z.infer<typeof roleReport>;
export type ResearchReport = z.infer<typeof researchReport>;
