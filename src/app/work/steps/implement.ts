// The steps in which an agent changes files: implement, fix and resolve.
import type { Claim, WrittenChange } from '../../../core/work/entries.js';
import { RESUMED_ROUNDS } from '../../../core/work/item-router.js';
import { fixInstructions, implementInstructions, resolveInstructions } from '../../../core/work/prompts.js';
import { conventionalTitle } from '../../../core/work/receipt/title.js';
import { feedbackKey } from '../../../core/work/render-entry.js';
import { type FixReport, fixReportFor, implementReport, resolveReport } from '../../../core/work/reports.js';
import { withOwnLines } from '../../../git/own-lines.js';
import { replayResolved } from '../../../git/resolution.js';
import { type AgentQuestion, ask, requireBudget } from '../ask.js';
import type { Project } from '../project.js';
import { StepAborted, type StepResult } from '../run.js';
import { exportCommits, FIX_MESSAGE, saveChange, saveEdits, tidyHistory } from '../save-change.js';
import { criteriaNumbered, type StepContext } from './context.js';

type WriterReport = Omit<FixReport, 'replies'> & Partial<FixReport>;

const CONFLICT_MARKER = /^(<{7}|>{7})( |\r?$)/gm;

export function implement(context: StepContext): Promise<StepResult> {
  const instructions = implementInstructions(context.progress);
  const model = context.project.settings.models.implement;
  return write(context, { step: 'implement', instructions, model, report: implementReport }, true);
}

export function fix(context: StepContext): Promise<StepResult> {
  const { progress, project } = context;
  const resumed = progress.rounds < RESUMED_ROUNDS;
  const model = project.settings.models[resumed ? 'implement' : 'strong'];
  const report = fixReportFor(progress.feedback.map((_, index) => feedbackKey(index)));
  return write(context, { step: 'fix', instructions: fixInstructions(progress), model, report }, resumed);
}

async function write(
  context: StepContext,
  question: AgentQuestion<WriterReport> & { step: WrittenChange['kind'] },
  resume: boolean,
): Promise<StepResult> {
  const { project, implementer, attempt, progress } = context;
  const { run } = project;
  await requireBudget(run);
  const [setting, earlier] = await Promise.all([
    implementer.resetTo(progress.change.head),
    resume ? run.store.session() : undefined,
  ]);
  attempt.salvage = () => saveEdits(context, setting.workspace, 'chore: keep unfinished work');
  // Finished work is reviewed and verified anyway, so a refusal on the way to it does not throw the step away.
  const isFinished = ({ status }: WriterReport): boolean => status === 'DONE';
  const { report, session } = await ask(run, attempt, { ...question, isFinished }, { ...setting, session: earlier });

  const { evidence, replies, ...said } = report;
  const { note, title } = said;
  const message = question.step === 'fix' ? FIX_MESSAGE : conventionalTitle(title ?? '');
  const entry: WrittenChange = {
    kind: question.step,
    model: question.model,
    ...said,
    claims: evidence.flatMap((offer): Claim[] =>
      criteriaNumbered(run, [offer.criterion]).map((criterion) => ({ ...offer, criterion })),
    ),
    replies: replies
      ? progress.feedback.map(({ id }, at) => ({ feedbackId: id, text: replies[feedbackKey(at)] ?? note }))
      : [],
    kept: await saveEdits(context, setting.workspace, message, title),
  };
  return { entry, session };
}

/** The resolver sees all conflicts at once. Half a resolution is worth nothing, so none is salvaged. */
export async function resolve(context: StepContext): Promise<StepResult> {
  const { project, implementer, attempt, progress } = context;
  const { run, mirror, settings } = project;
  const { change, onto = change.base, branchBase } = progress;
  const setting = await implementer.resetTo(onto);
  const files = await setting.workspace.apply(await withOwnLines(mirror.git, await mirror.identity(), change, onto));
  const model = files.length > 0 ? settings.models.implement : undefined;
  let note = '';
  if (model) {
    await requireBudget(run);
    const instructions = resolveInstructions(progress, files);
    const question = { step: 'resolve', instructions, model, report: resolveReport } as const;
    const { report } = await ask(run, attempt, question, setting).catch((error: unknown) => {
      throw error instanceof StepAborted && 'cause' in error.why && error.why.cause === 'agent'
        ? conflict(error.why.detail)
        : error;
    });
    if (!report.resolved) throw conflict(report.note);
    note = report.note;
  }

  const alreadyChanged = (await mirror.changedFiles(change)).map(({ path }) => path);
  const byProducts = implementer.rewritten().filter(({ path }) => !alreadyChanged.includes(path));
  const snapshot = { from: onto, message: 'Resolve conflicts', flatten: true };
  const resolved = await exportCommits(project, setting.workspace, snapshot, byProducts);
  if (resolved.trimmed) throw conflict('The resolved files were too large to keep.');
  const marked = await withMarkers(project, files, resolved.head, [onto, change.head]);
  if (marked.length > 0) throw conflict(`Conflict markers are left in:\n${marked.join('\n')}`);

  const moved = await tidyHistory(context, {
    base: onto,
    head: await replayResolved(mirror, change, onto, resolved.head),
  });
  const onTop = await saveChange(project, moved, moved, alreadyChanged);
  // An item that adds nothing to its own branch is not empty: its change is whatever the branch already holds.
  const kept = onTop.empty && branchBase ? await saveChange(project, { base: branchBase, head: onto }, moved) : onTop;
  return { entry: { kind: 'resolve', model, files, note, kept } };
}

/** A file may legitimately hold lines that look like markers, so only those beyond what both sides had count. */
async function withMarkers({ mirror }: Project, files: string[], resolved: string, sides: string[]): Promise<string[]> {
  const marked: string[] = [];
  for (const file of files) {
    const count = async (commit: string): Promise<number> =>
      (await mirror.readFile(commit, file))?.match(CONFLICT_MARKER)?.length ?? 0;
    const left = await count(resolved);
    if (left > 0 && left > Math.max(...(await Promise.all(sides.map(count))))) marked.push(file);
  }
  return marked;
}

function conflict(detail: string): StepAborted {
  return new StepAborted({
    cause: 'conflict',
    headline: 'The change conflicts with its new base, and was not resolved.',
    detail,
  });
}
