// The steps in which Armature runs the project's own commands and believes only their exit codes.
import { TryLater } from '../../../core/errors.js';
import type { Change } from '../../../core/run.js';
import type { ProjectCommand } from '../../../core/toolchains/recipe.js';
import type { BaseResults, CheckResult } from '../../../core/work/checks.js';
import type { Entry } from '../../../core/work/entries.js';
import { missingIn } from '../../../core/work/missing.js';
import type { Progress } from '../../../core/work/progress.js';
import { isTestFile, type TestsWithoutChange } from '../../../core/work/receipt/receipt.js';
import { gapsIn, resultsOn, tryOnBase } from '../base-trial.js';
import { firstFailure, mayBeExcused, runCommands, runsOf } from '../commands.js';
import type { Project } from '../project.js';
import { type Run, type StepAttempt, threadOf } from '../run.js';
import { showsFailedTests } from '../test-reports.js';
import type { StepContext } from './context.js';

const OUTAGE_RETRY_MS = 2 * 60_000;

export async function baseline({ project, implementer, progress }: StepContext): Promise<Entry> {
  const { recipe, run } = project;
  const { despiteBaseline } = progress;
  const entry = { kind: 'baseline', commit: progress.change.head } as const;
  if (recipe.lacksVerify && !despiteBaseline)
    return { ...entry, commands: [], lacksVerify: true, ...gapsIn(recipe, undefined) };

  const commands = !despiteBaseline || mustLookAgain(run) ? recipe.verify : [];
  const checked = await implementer.baseline(entry.commit, commands);
  const { failure, onBase } = checked;
  if (despiteBaseline) {
    const isOnlyRed = failure?.phase === 'verify' && !missingIn(failure);
    return { ...entry, ...checked, ...(isOnlyRed && { commands: [], failure: undefined }) };
  }
  const isAllLeftOut = !failure && commands.length > 0 && checked.commands.length === 0;
  return { ...entry, ...checked, ...(isAllLeftOut && { lacksVerify: true, ...gapsIn(recipe, onBase) }) };
}

/**
 * A retry goes on over a red base, since the agent may mend that. It cannot mend what the sandbox lacks, so that is
 * looked for again, unless a person has said how to go on.
 */
function mustLookAgain(run: Run): boolean {
  const { task } = run.assignment;
  const failure = threadOf(run)
    .flatMap((entry) => (entry.kind === 'baseline' ? [entry.failure] : []))
    .at(-1);
  const isGuided = task.kind === 'build' && Boolean(task.guidance);
  return failure !== undefined && (failure.phase === 'setup' || missingIn(failure) !== undefined) && !isGuided;
}

export async function verify({ project, attempt, progress }: StepContext): Promise<Entry> {
  const { change } = progress;
  const checked = await verifyClean(project, attempt, 'verify', change);
  const host = checked.failure && missingIn(checked.failure)?.unreachable;
  // No fix could mend an outage.
  if (host)
    throw new TryLater(`Waiting for \`${host}\`, which verify needs and the worker cannot reach.`, OUTAGE_RETRY_MS);
  return { kind: 'verify', commit: change.head, ...checked };
}

/**
 * Verifies `head` in a sandbox that no agent has touched, which holds only what was committed. If an inferred command
 * fails that has not been tried on `base`, that is done now, so that the change is not blamed for it.
 */
export async function verifyClean(
  project: Project,
  attempt: StepAttempt,
  purpose: string,
  { base, head }: Change,
  commands: ProjectCommand[] = project.recipe.verify,
): Promise<CheckResult> {
  const { recipe, workspaces, run } = project;
  const known = resultsOn(base, threadOf(run));
  const check = async (onBase: BaseResults | undefined): Promise<CheckResult> => {
    const leniency = { onBase };
    const { workspace, setup } = await workspaces.prepare(purpose, attempt.signal, head, leniency);
    const checks = firstFailure(setup) ? [] : await runCommands(workspace, 'verify', commands, leniency);
    return {
      commands: runsOf(checks),
      failure: firstFailure([...setup, ...checks]),
      tools: workspace.sandbox.tools,
      // The thread need not hold a base's results twice.
      onBase: onBase === known ? undefined : onBase,
      ...gapsIn(recipe, onBase),
    };
  };
  if (commands.length === 0) return { commands: [], ...gapsIn(recipe, undefined) };

  const result = await check(known);
  const failed = [...recipe.setup, ...commands].find(({ text }) => text === result.failure?.command);
  const isJudgedByTest = failed?.kind === 'test' && showsFailedTests(result.failure?.output ?? '');
  if (!failed || !(mayBeExcused(failed) || isJudgedByTest) || known?.tried.includes(failed.text)) return result;

  const prepared = await workspaces.prepare('base', attempt.signal, base, { isTrial: true });
  const { onBase } = await tryOnBase(prepared, untilDecided(recipe.verify), base);
  const excusable = [...recipe.setup, ...recipe.verify]
    .flatMap((command) => [command, ...(command.parts ?? [])])
    .filter(mayBeExcused)
    .map(({ text }) => text);
  const learned = onBase && { ...onBase, red: onBase.red.filter(({ command }) => excusable.includes(command)) };
  const isExcused = [...(learned?.red ?? []), ...(learned?.partlyRed ?? [])].some(
    ({ command }) => command === failed.text,
  );
  return isExcused ? check(learned) : { ...result, onBase: learned };
}

/** After a retry the base's tests may be red, and the commands that follow them still have to be tried. */
function untilDecided(commands: ProjectCommand[]): ProjectCommand[] {
  return commands.map((command) => ({ ...command, optional: true }));
}

/** Verifies the base with only the change's test files added to it. */
export async function testsAlone(
  project: Project,
  attempt: StepAttempt,
  progress: Progress,
): Promise<TestsWithoutChange> {
  const { mirror, recipe } = project;
  const { change, despiteBaseline } = progress;
  // That a linter objects to the tests would not show that they test anything.
  const commands = recipe.verify.filter(({ kind }) => kind !== 'lint');
  if (commands.length === 0) return unknown('there is nothing to run them with');
  const files = await mirror.changedFiles(change);
  const tests = files.filter(({ path, status }) => status !== 'deleted' && isTestFile(path)).map(({ path }) => path);
  if (tests.length === 0) return unknown('the change adds or edits no test file');
  if (tests.length === files.length) return unknown('the change holds only tests');

  attempt.fallback = { kind: 'tests-alone', outcome: unknown('they did not finish in time') };
  const head = await mirror.withFilesFrom(change.base, change.head, tests);
  const { failure } = await verifyClean(project, attempt, 'tests-alone', { base: change.base, head }, commands);
  if (!failure) return { result: 'passed' };
  if (failure.phase === 'setup') return unknown('setup fails without the change');
  if (missingIn(failure)) return unknown('the sandbox lacks something that they need');
  return despiteBaseline ? unknown('the base may fail by itself') : { result: 'failed', command: failure.command };
}

function unknown(why: string): TestsWithoutChange {
  return { result: 'unknown', why };
}
