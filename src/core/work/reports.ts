// What each role hands back. A model reads these descriptions, so they are part of its prompt.
import { type ZodType, z } from 'zod';

export const prose = z.string().max(50_000);
export const line = z.string().max(1000);
export const listOf = <Item extends ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z.array(item).max(200).default([]);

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

export function reReviewReportFor(findingIds: string[]): ZodType<ReReviewReport> {
  return reReviewReport.extend({ verdicts: oneForEach(findingIds, verdict) });
}

const ruling = z.object({ decision: line, why: line, costIfWrong: line });
const rulingsReport = z.object({ rulings: z.record(z.string(), ruling), guesswork });

export function rulingsReportFor(findingIds: string[]): ZodType<RulingsReport> {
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
export type Status = z.infer<typeof status>;
export type ReportedFinding = z.infer<typeof finding>;
export type Ruling = z.infer<typeof ruling>;
export type FixReport = z.infer<typeof fixReport>;
export type ReviewReport = z.infer<typeof reviewReport>;
export type ReReviewReport = z.infer<typeof reReviewReport>;
export type RulingsReport = z.infer<typeof rulingsReport>;
export type PreflightReport = z.infer<typeof preflightReport>;
