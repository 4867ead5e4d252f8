// One call of an agent. It returns a valid report, or aborts the step with the reason why there is none.
import type { ZodType } from 'zod';
import { loadOnboarding, loadProtocol, loadRole } from '../../agents/role-files.js';
import type { Change } from '../../core/run.js';
import { paragraphs } from '../../core/views/format.js';
import { type Step, type Stop, type StoredEntry, threadMarkdown } from '../../core/work/entries.js';
import { diffFile, promptOf, type WorkstreamFiles } from '../../core/work/prompts.js';
import { ENTRY_KINDS } from '../../core/work/render-entry.js';
import type { Workspace } from '../../git/workspace.js';
import type { Cap } from '../../store/spend.js';
import type { Project } from './project.js';
import { type Run, StepAborted, type StepAttempt, type Wait } from './run.js';

export interface AgentQuestion<Report> {
  step: Step['name'];
  instructions: string;
  model: string;
  report: ZodType<Report>;
  webSearch?: boolean;
  /** Whether to accept the report even though a budget refused one of the agent's requests. */
  isFinished?: (report: Report) => boolean;
}

/** Where an agent runs, and what it starts with. */
interface AgentSetting {
  workspace: Workspace;
  files: WorkstreamFiles;
  readOnly: boolean;
  session?: Uint8Array | undefined;
}

const FIRST_BACKOFF_MS = 5000;
const LONGEST_WAIT_MS = 15 * 60_000;
const DAY_MS = 24 * 60 * 60_000;
const BUDGET_CONTENDED: Wait = {
  kind: 'wait',
  reason: 'Other requests hold what is left of the budget.',
  waitMs: FIRST_BACKOFF_MS,
};

export async function workstreamFiles(
  project: Project,
  workspace: Workspace,
  entries: StoredEntry[],
): Promise<WorkstreamFiles> {
  return {
    'PROTOCOL.md': await loadProtocol(),
    'brief.md': project.briefIn(workspace.sandbox),
    'thread.md': threadMarkdown(entries),
  };
}

/** Aborts the step if a budget is already used up, before a sandbox is opened and set up for nothing. */
export async function requireBudget(run: Run): Promise<void> {
  if (!(await run.meter.reserve(0)) && run.meter.refusal) throw new StepAborted(overBudget(run, run.meter.refusal.cap));
}

export async function ask<Report>(
  run: Run,
  attempt: StepAttempt,
  { step, instructions, model, report, webSearch, isFinished }: AgentQuestion<Report>,
  { workspace, files, readOnly, session }: AgentSetting,
): Promise<{ report: Report; session?: Uint8Array | undefined }> {
  const { assignment, deps, store, meter } = run;
  const { stallMinutes } = assignment.settings.limits;
  const stall = attempt.limit(stallMinutes, `The agent showed no sign of life for ${stallMinutes} minutes.`);
  // The attempt's end must not close a sandbox that the next round will use, unless the agent is still running in it.
  const call = new AbortController();
  const abort = (): void => call.abort(attempt.signal.reason);
  const role = paragraphs(await loadRole(ENTRY_KINDS[step].role), assignment.onboarding && (await loadOnboarding()));
  attempt.signal.throwIfAborted();
  attempt.signal.addEventListener('abort', abort);

  const earlierRefusal = meter.refusal;
  const budgetRefusal = (): Stop | Wait | undefined =>
    meter.refusal && meter.refusal !== earlierRefusal ? overBudget(run, meter.refusal.cap) : undefined;
  attempt.budgetRefusal = budgetRefusal;
  // Codex prints nothing while a command runs, but asks its model each time that it has looked at the command.
  meter.onRequest = () => stall.refresh();
  const result = await deps.agent
    .run(
      {
        step,
        role,
        prompt: promptOf(files, workspace.notes, instructions),
        script: assignment.brief.item.body,
        model,
        readOnly,
        webSearch,
        report,
        session,
        signal: call.signal,
        onActivity(line) {
          stall.refresh();
          if (line)
            store.transcribe(`[${step}] ${line}`).catch((err) => deps.log.debug({ err }, 'Transcript line lost'));
        },
      },
      workspace.sandbox,
    )
    .finally(() => {
      clearTimeout(stall);
      attempt.budgetRefusal = undefined;
      meter.onRequest = undefined;
      attempt.signal.removeEventListener('abort', abort);
    });

  if (result.outcome === 'reported' && isFinished?.(result.report)) return result;
  // An agent that was refused its model may say that it is blocked, or approve what it has not read.
  const budget = budgetRefusal() ?? (meter.contended ? BUDGET_CONTENDED : undefined);
  if (budget) throw new StepAborted(budget);
  if (result.outcome === 'reported') return result;
  if (result.outcome === 'failed') {
    throw new StepAborted({
      cause: 'agent',
      headline: `The agent failed in the step "${ENTRY_KINDS[step].title}".`,
      detail: result.detail,
    });
  }
  deps.log.warn({ step, detail: result.detail }, 'The model provider is unavailable');
  const waitMs = Math.min(FIRST_BACKOFF_MS * 2 ** ((await store.countOutage()) - 1), LONGEST_WAIT_MS);
  throw new StepAborted({ kind: 'wait', reason: 'The model provider is unavailable.', waitMs });
}

interface ReaderView {
  commit: string;
  /** Shown as change.diff. */
  diff?: Change;
  /** Also fetches the diff's base, which may not be an ancestor of `commit`. */
  fetchBase?: boolean;
  /** By default, the thread as it stands now, without what steps running beside this one append later. */
  entries?: StoredEntry[];
}

/** Asks a fresh agent in a sandbox of its own, from which nothing is kept. */
export async function askReader<Report>(
  project: Project,
  attempt: StepAttempt,
  question: AgentQuestion<Report>,
  { commit, diff, fetchBase, entries = [...project.run.entries] }: ReaderView,
): Promise<Report> {
  const { mirror } = project;
  const { assignment, deps } = project.run;
  // Readers run in parallel, so each needs its own meter to tell its requests and refusals from the others'.
  const run = { ...project.run, meter: deps.spend.meterFor(assignment.accounts, deps.dailyBudgetUsd) };
  await requireBudget(run);
  const [workspace, shown] = await Promise.all([
    project.workspaces.open(question.step, attempt.signal, run.meter),
    diff && mirror.diff(diff),
  ]);
  if (diff && fetchBase) await workspace.fetch(diff.base);
  const files = await workstreamFiles(project, workspace, entries);
  if (shown) files['change.diff'] = diffFile(shown);
  await workspace.reset(commit, files);
  return (await ask(run, attempt, question, { workspace, files, readOnly: true })).report;
}

function overBudget({ assignment }: Run, cap: Cap): Stop | Wait {
  if (cap === 'day') {
    // The run also tries again before midnight, since the operator may raise the budget.
    const waitMs = Math.min(DAY_MS - (Date.now() % DAY_MS), LONGEST_WAIT_MS);
    return { kind: 'wait', reason: 'The daily budget is used up until midnight UTC.', waitMs };
  }
  const headline = `The ${cap}'s budget of $${assignment.accounts[cap]?.capUsd.toFixed(2)} has no room for another model request.`;
  return { cause: `${cap}-budget`, headline, detail: '' };
}
