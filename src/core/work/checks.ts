// What running a project's commands showed.
import { log, span } from './quoting.js';
import type { CommandRun } from './receipt/receipt.js';

/** The result of running commands in order, up to the first that fails. */
export interface CheckResult {
  commands: CommandRun[];
  failure?: { phase: 'setup' | 'verify'; command: string; exitCode: number; output: string } | undefined;
}

export function describeFailure({ command, exitCode, output }: NonNullable<CheckResult['failure']>): string {
  return `$ ${command}\n${output.trimEnd()}\n(exit code ${exitCode})`;
}

/** The paragraphs of a baseline's or a verify's entry in thread.md. */
export function checkedBody(commit: string, { commands, failure }: CheckResult): string[] {
  if (failure) return [`Red on ${commit}: a ${failure.phase} command failed.`, log(describeFailure(failure))];
  if (commands.length === 0) return [`No verify command was run on ${commit}.`];
  return [`Green on ${commit}: ${commands.map(({ command }) => span(command)).join(', ')}.`];
}
