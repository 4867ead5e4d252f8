// Runs a project's setup and verify commands in a workspace.
import { tailOf } from '../../core/text/characters.js';
import type { ProjectCommand } from '../../core/toolchains/recipe.js';
import type { BaseResults, CommandFailure } from '../../core/work/checks.js';
import type { CommandRun } from '../../core/work/receipt/receipt.js';
import { hasFewRedTests, regressionsFrom, type TestResults } from '../../core/work/red-tests.js';
import type { Workspace } from '../../git/workspace.js';
import { reportedTests, showsFailedTests, startReporting } from './test-reports.js';

const MAX_OUTPUT_LENGTH = 8000;
/** An install can swallow a refusal and exit 0. A file keeps it for a later failure, in a snapshot too. */
const REFUSALS = '"$HOME/.armature-refusals"';
export const TRIAL_MINUTES = 10;

export interface CommandOutcome {
  command: ProjectCommand;
  phase: CommandFailure['phase'];
  failure?: CommandFailure | undefined;
  /** Set where it was judged test by test. */
  tests?: TestResults | undefined;
}

/** What becomes of a command that fails. */
export interface Leniency {
  /** What was red on the base does not count. */
  onBase?: BaseResults | undefined;
  /** On a base, every optional command gets its turn and a time limit, to find out which are red. */
  isTrial?: boolean;
}

/** Runs commands until one fails that counts. An excused command that the others may need is still run. */
export async function runCommands(
  workspace: Workspace,
  phase: CommandFailure['phase'],
  commands: ProjectCommand[],
  leniency: Leniency = {},
): Promise<CommandOutcome[]> {
  const outcomes: CommandOutcome[] = [];
  for (const command of commands) {
    outcomes.push(...(await outcomesOf(workspace, phase, command, leniency)));
    if (outcomes.some(leniency.isTrial ? isFatal : ({ failure }) => failure)) break;
  }
  return outcomes;
}

async function outcomesOf(
  workspace: Workspace,
  phase: CommandFailure['phase'],
  command: ProjectCommand,
  leniency: Leniency,
): Promise<CommandOutcome[]> {
  const { onBase, isTrial = false } = leniency;
  const { text, optional, parts, kind, shell } = command;
  const before = onBase?.partlyRed?.find((each) => each.command === text);
  if (before) return [await runTestByTest(workspace, command, before.tests)];
  const excuse = mayBeExcused(command) && onBase?.red.find((each) => each.command === text);
  if (excuse && parts) return runCommands(workspace, phase, parts, leniency);
  if (excuse && (kind === 'test' || kind === 'lint' || excuse.timedOut)) return [];

  const { failure } = await execute(workspace, phase, command, {
    isTimed: isTrial && optional === true && shell === 'bash',
  });
  if (excuse) return [];
  if (failure && isTrial && kind === 'test' && showsFailedTests(failure.output)) {
    const again = await runTestByTest(workspace, command);
    if (!again.failure && again.tests && hasFewRedTests(again.tests)) return [again];
  }
  const ofParts = failure && isTrial && parts ? await runCommands(workspace, phase, parts, leniency) : [];
  // Where the tests themselves are red, their own failure is the one to show.
  if (ofParts.some(isFatal)) return ofParts;
  return firstFailure(ofParts)
    ? [{ command: { ...command, optional: true }, phase, failure }, ...ofParts]
    : [{ command, phase, failure }];
}

/** It passes if all else in the command does, and its tests are no worse than they were `before`. */
async function runTestByTest(
  workspace: Workspace,
  command: ProjectCommand,
  before?: TestResults,
): Promise<CommandOutcome> {
  const phase = 'verify';
  const preload = await startReporting(workspace.sandbox);
  const { failure, tail } = await execute(workspace, phase, command, { preload });
  const tests = await reportedTests(workspace.sandbox);
  const regressions = before && regressionsFrom(before, tests);
  if (failure || !regressions) return { command, phase, failure, tests };
  return {
    command,
    phase,
    failure: {
      phase,
      command: command.text,
      exitCode: 1,
      output: tailOf(`${tail}\n${regressions}`, MAX_OUTPUT_LENGTH),
    },
  };
}

/** An install that passed is left out, since it checked nothing. */
export function runsOf(outcomes: CommandOutcome[]): CommandRun[] {
  return outcomes
    .filter(({ command, failure }) => failure || command.kind !== 'install')
    .map(({ command, failure, tests }) => ({
      command: command.text,
      passed: !failure,
      ...(tests && { redTests: tests.failed }),
    }));
}

export function mayBeExcused({ optional, parts }: ProjectCommand): boolean {
  return optional === true || parts !== undefined;
}

/** On a base, only the failure of a command that must pass ends the trial. */
export function isFatal({ command, failure }: CommandOutcome): boolean {
  return failure !== undefined && !command.optional;
}

export function firstFailure(outcomes: CommandOutcome[]): CommandFailure | undefined {
  return outcomes.find(({ failure }) => failure)?.failure;
}

/** What the sandbox was denied is added to a failure's output, since that is often the cause. */
async function execute(
  { sandbox, gaps }: Workspace,
  phase: CommandFailure['phase'],
  { text, shell }: ProjectCommand,
  { isTimed, preload }: { isTimed?: boolean; preload?: string },
): Promise<{ failure?: CommandFailure; tail: string }> {
  const argv = [
    ...(isTimed ? ['timeout', '--kill-after=10', `${TRIAL_MINUTES}m`] : []),
    ...(preload ? ['sh', '-c', 'NODE_OPTIONS="$NODE_OPTIONS --require $0" exec "$@"', preload] : []),
    ...(shell ? [shell, '-e'] : ['sh']),
  ];
  const env = { CI: 'true', ...(shell && runnerVariables(sandbox.workspace)) };
  const { exitCode, tail, refusals } = await sandbox.run([...argv, '-c', text], { env });
  if (exitCode === 0 && refusals.length === 0) return { tail };

  const input = refusals.map((line) => `${line}\n`).join('');
  const { tail: denied } = await sandbox.run(['sh', '-c', `cat >>${REFUSALS} && tail -n 20 ${REFUSALS}`], { input });
  if (exitCode === 0) return { tail };
  const output = [tail, ...gaps, ...new Set(denied.split('\n').filter(Boolean))].join('\n');
  return { tail, failure: { phase, command: text, exitCode, output: tailOf(output, MAX_OUTPUT_LENGTH) } };
}

/** A workflow's scripts take these for granted, and Node prints colours, which tests may expect, only in a CI that it knows. */
function runnerVariables(workspace: string): Record<string, string> {
  const files = ['ENV', 'OUTPUT', 'PATH', 'STEP_SUMMARY'].map((name) => [`GITHUB_${name}`, '/dev/null']);
  return {
    ...Object.fromEntries(files),
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: workspace,
    RUNNER_OS: 'Linux',
    RUNNER_TEMP: '/tmp',
  };
}
