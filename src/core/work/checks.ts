// What running a project's commands showed.
import type { LeftOut } from '../toolchains/recipe.js';
import { bullet, log, span } from './quoting.js';
import { type CommandRun, describeRedTests } from './receipt/receipt.js';
import type { TestResults } from './red-tests.js';

export interface CommandFailure {
  /** With `settings`, no command could be run, and `output` says why. */
  phase: 'settings' | 'setup' | 'verify';
  command: string;
  exitCode: number;
  output: string;
}

/** How the inferred commands did on a base. A change is excused only from those that are red there. */
export interface BaseResults {
  commit: string;
  /** Every command that ran there. */
  tried: string[];
  red: (LeftOut & { timedOut?: boolean })[];
  /** The test commands that are red for only a few of their tests. */
  partlyRed?: { command: string; tests: TestResults }[] | undefined;
}

/** The result of running commands in order, up to the first failure that counts. */
export interface CheckResult {
  commands: CommandRun[];
  failure?: CommandFailure | undefined;
  onBase?: BaseResults | undefined;
  /** What the project's CI checks and this did not. */
  leftOut?: LeftOut[] | undefined;
  /** The CI files that could not be read, each as a sentence. */
  problems?: string[] | undefined;
  /** The sandbox's tools, each with its version. */
  tools?: string[] | undefined;
  /** The project has code, and nothing is left to check it with. */
  lacksVerify?: boolean | undefined;
}

export function describeFailure({ phase, command, exitCode, output }: CommandFailure): string {
  if (phase === 'settings') return output.trimEnd();
  return `$ ${command}\n${output.trimEnd()}\n(exit code ${exitCode})`;
}

/** `code` formats a command or a path. */
export function describeLeftOut({ command, from, why }: LeftOut, code: (text: string) => string): string {
  return `${code(command)}, from ${code(from)}, was left out because it ${why}.`;
}

/** The paragraphs of a baseline's or a verify's entry in thread.md. */
export function checkedBody(commit: string, { commands, failure, onBase }: CheckResult): string[] {
  const excused = [
    ...(onBase?.red ?? []).map((each) => describeLeftOut(each, span)),
    ...commands.flatMap((run) => describeRedTests(run, span)),
  ]
    .map(bullet)
    .join('\n');
  if (failure?.phase === 'settings') return [`Red on ${commit}: the settings could not be used.`, log(failure.output)];
  if (failure) return [`Red on ${commit}: a ${failure.phase} command failed.`, log(describeFailure(failure)), excused];
  if (commands.length === 0) return [`No verify command was run on ${commit}.`, excused];
  return [`Green on ${commit}: ${commands.map(({ command }) => span(command)).join(', ')}.`, excused];
}
