// The report that each role returns. A model reads the schemas' descriptions, so they are part of its prompt.
import { type ZodType, z } from 'zod';
import type { RepoName } from '../refs.js';

const prose = z.string().max(50_000);
const line = z.string().max(1000);
const listOf = <Item extends ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> => z.array(item).max(200).default([]);

/** Every key is required, so that nothing can be passed over in silence. */
function oneForEach<Value extends ZodType>(keys: string[], value: Value): z.ZodObject<Record<string, Value>> {
  return z.object(Object.fromEntries(keys.map((key) => [key, value])));
}

const evidence = z.object({
  criterion: z.int().describe("The criterion's number in the brief."),
  kind: z.enum(['test', 'command', 'file']),
  subject: line.describe('test, file: a path from the root. command: one of the verify commands, exactly.'),
  quote: line.optional().describe("test: the test's name. file: text that proves the point. Exactly as in the file."),
});

const status = z.enum(['DONE', 'DONE_WITH_CONCERNS', 'NEEDS_CONTEXT', 'BLOCKED']);
const note = prose.describe('What you did and ran; or, by status, your concerns, your question or what blocks you.');
const title = line.describe("The pull request's title: a Conventional Commit subject of at most 72 characters.");
const summary = prose.describe("The pull request's description: what the whole change does, and why.");

export const implementReport = z.object({ status, note, title, summary, evidence: listOf(evidence) });

const fixReport = z.object({
  status,
  note,
  title: title.optional(),
  summary: summary.optional(),
  evidence: listOf(evidence),
  replies: z.record(z.string(), prose).default({}),
});

export function fixReportFor(feedbackKeys: string[]): ZodType<FixReport> {
  const replies = oneForEach(feedbackKeys, prose.describe('Your answer to whoever gave this feedback.'));
  return fixReport.extend({ replies: feedbackKeys.length > 0 ? replies : replies.default({}) });
}

export const resolveReport = z.object({
  resolved: z.boolean().describe('False when the two sides cannot both be honoured.'),
  note: prose.describe('How you settled each conflict, or why you could not.'),
});

const finding = z.object({
  severity: z.enum(['Critical', 'Important', 'Minor']),
  gap: z.enum(['Missing', 'Extra', 'Misunderstood']).optional().describe('Only for a departure from the brief.'),
  file: line.optional(),
  line: z.int().optional(),
  text: prose.describe('What is wrong, what it leads to, and what would mend it.'),
});

const guesswork = prose.optional().describe('Only when every way forward is a guess: what a person has to decide.');
const unproven = listOf(z.int()).describe('Numbers of the criteria whose offered evidence does not prove them.');

export const reviewReport = z.object({
  spec: z.enum(['pass', 'fail']).describe('Whether the change does what the brief asks, no less and no more.'),
  quality: z.enum(['pass', 'fail']).describe('Whether it is built well enough to merge.'),
  summary: prose,
  findings: listOf(finding),
  unproven,
  guesswork,
});

const verdict = z.object({ addressed: z.boolean(), why: prose });
const reReviewReport = z.object({
  summary: prose,
  verdicts: z.record(z.string(), verdict),
  findings: listOf(finding).describe('Only what the fix itself broke.'),
  unproven,
  guesswork,
});

export function reReviewReportFor(findingIds: string[]): ZodType<z.infer<typeof reReviewReport>> {
  return reReviewReport.extend({ verdicts: oneForEach(findingIds, verdict) });
}

const ruling = z.object({ decision: line, why: line, costIfWrong: line });
const rulingsReport = z.object({ rulings: z.record(z.string(), ruling), guesswork });

export function rulingsReportFor(findingIds: string[]): ZodType<z.infer<typeof rulingsReport>> {
  return rulingsReport.extend({ rulings: oneForEach(findingIds, ruling) });
}

const child = line.describe('A child of the epic, as owner/repo#n.');

export const preflightReport = z.object({
  rulings: listOf(ruling),
  dependencies: listOf(z.object({ item: child, blocker: child, why: line })),
  needPeople: listOf(z.object({ item: child, why: line })),
});

export const finalReviewReport = z.object({
  summary: prose,
  findings: listOf(finding.extend({ item: child.optional() })),
});

export type Evidence = z.infer<typeof evidence>;
export type ReportedFinding = z.infer<typeof finding>;
export type Ruling = z.infer<typeof ruling>;
export type FixReport = z.infer<typeof fixReport>;
export type ReviewReport = z.infer<typeof reviewReport>;
export type PreflightReport = z.infer<typeof preflightReport>;

/** A spec has to fit in one issue, even after it is made inert, which lengthens it. */
const MAX_SPEC_LENGTH = 40_000;

const shortTitle = z.string().min(1).max(200);

export const designReport = z.object({
  message: prose
    .min(1)
    .describe('To the maintainer. With no `spec`, your one question. With one, what to look at first.'),
  spec: z
    .object({ title: shortTitle.describe('A summary, without "Spec:".'), body: z.string().min(1).max(MAX_SPEC_LENGTH) })
    .optional()
    .describe('The whole spec, never only what changed. Leave it out to ask a question.'),
});

const task = z.object({
  id: z.string().min(1).max(20).describe('1, 2, 3…'),
  title: shortTitle.describe('What will be true, in the imperative.'),
  repository: z.string(),
  body: prose.describe('Markdown: the goal, files, interfaces and tests. No criteria and no dependencies.'),
  criteria: z.array(line).min(1).max(30).describe('Each is one line that a test, a command or a file can prove.'),
  dependsOn: listOf(z.string()).describe('Ids of the tasks whose code this one needs in order to pass its own tests.'),
});
const plan = z.object({
  title: shortTitle.describe('A summary, without "Epic:".'),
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
  title: shortTitle.describe('Heads your entry.'),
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

export interface Finding extends ReportedFinding {
  /** `F1`, `F2`… through the whole thread. */
  id: string;
}

export function numbered(findings: ReportedFinding[], earlierCount: number): Finding[] {
  return findings.map((finding, index) => ({ ...finding, id: `F${earlierCount + index + 1}` }));
}

/** A failed spec verdict always leaves something for a fix round to answer, even when the reviewer listed nothing. */
export function findingsOf({ spec, summary, findings }: ReviewReport): ReportedFinding[] {
  const unexplained = spec === 'fail' && findings.every(({ severity }) => severity === 'Minor');
  return unexplained
    ? [{ severity: 'Important', text: `The change does not meet the brief. ${summary}` }, ...findings]
    : findings;
}

export function findingText({ gap, file, line, text }: ReportedFinding): string {
  const place = file && (line ? `${file}:${line}` : file);
  return [gap, place, text].filter(Boolean).join(': ');
}

/** With no spec to appeal to, a ruling is only provisional. */
export function rulingLine({ decision, why, costIfWrong }: Ruling, hasSpec: boolean): string {
  return `Ruling: ${decision}${hasSpec ? '' : ' (provisional)'} — ${why} — ${costIfWrong}`;
}
