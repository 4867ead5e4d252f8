// The steps in which a fresh agent reads and judges: review, re-review and rulings.
import { shorten } from '../../../core/text/characters.js';
import type { Entry } from '../../../core/work/entries.js';
import { reReviewInstructions, reviewInstructions, rulingsInstructions } from '../../../core/work/prompts.js';
import {
  findingsOf,
  findingText,
  numbered,
  reReviewReportFor,
  reviewReport,
  rulingLine,
  rulingsReportFor,
} from '../../../core/work/reports.js';
import { askReader } from '../ask.js';
import { criteriaNumbered, type StepContext } from './context.js';

const MAX_QUOTED_FINDING = 600;

export async function review({ project, attempt, progress }: StepContext): Promise<Entry> {
  const { run, settings } = project;
  const { change, findingCount } = progress;
  const model = settings.models.review;
  const question = { step: 'review', instructions: reviewInstructions(progress), model, report: reviewReport } as const;
  const report = await askReader(project, attempt, question, { commit: change.head, diff: change });
  return {
    kind: 'review',
    model,
    commit: change.head,
    summary: report.summary,
    grades: { spec: report.spec, quality: report.quality },
    verdicts: [],
    findings: numbered(findingsOf(report), findingCount),
    unproven: criteriaNumbered(run, report.unproven),
    guesswork: report.guesswork?.trim(),
  };
}

export async function reReview({ project, attempt, progress }: StepContext): Promise<Entry> {
  const { run, settings } = project;
  const { change, reviewed = change.base, open, findingCount } = progress;
  const model = settings.models.review;
  const schema = reReviewReportFor(open.map(({ id }) => id));
  const question = { step: 're-review', instructions: reReviewInstructions(progress), model, report: schema } as const;
  // The fix may have been squashed into the reviewed commit, which the reviewer still needs in order to compare them.
  const view = { commit: change.head, diff: { base: reviewed, head: change.head }, fetchBase: true };
  const report = await askReader(project, attempt, question, view);
  return {
    kind: 're-review',
    model,
    commit: change.head,
    summary: report.summary,
    verdicts: Object.entries(report.verdicts).map(([id, verdict]) => ({ id, ...verdict })),
    findings: numbered(report.findings, findingCount),
    unproven: criteriaNumbered(run, report.unproven),
    guesswork: report.guesswork?.trim(),
  };
}

export async function rule({ project, attempt, progress }: StepContext): Promise<Entry> {
  const { run, settings } = project;
  const { change, open } = progress;
  const model = settings.models.strong;
  const schema = rulingsReportFor(open.map(({ id }) => id));
  const question = { step: 'rulings', instructions: rulingsInstructions(progress), model, report: schema } as const;
  const report = await askReader(project, attempt, question, { commit: change.head, diff: change });
  const rulings = open.flatMap((finding) => {
    const ruling = report.rulings[finding.id];
    const settled = `${finding.id}, ${finding.severity}: ${shorten(findingText(finding).trim(), MAX_QUOTED_FINDING)}`;
    return ruling ? [`${rulingLine(ruling, run.assignment.brief.spec !== undefined)} (${settled})`] : [];
  });
  return { kind: 'rulings', model, rulings, guesswork: report.guesswork?.trim() };
}
