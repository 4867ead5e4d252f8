// The steps in which Armature runs the project's own commands and believes only their exit codes.
import type { Box } from '../../core/ports.js';
import type { CommandRun, TestsWithoutChange } from '../../core/receipt/receipt.js';
import { isTestFile } from '../../core/receipt/tests-alone.js';
import { tailOf } from '../../core/text/inert.js';
import type { Checked } from '../../core/thread/entries.js';
import type { Progress } from '../../core/thread/progress.js';
import type { Project } from './project.js';
import type { Turn } from './turn.js';

const MAX_OUTPUT_LENGTH = 8000;

export async function runCommands(box: Box, phase: 'setup' | 'verify', list: string[]): Promise<Checked> {
  const commands: CommandRun[] = [];
  for (const command of list) {
    const { exitCode, tail } = await box.run(['sh', '-c', command], { env: { CI: 'true' } });
    commands.push({ command, passed: exitCode === 0 });
    if (exitCode !== 0)
      return { commands, failure: { phase, command, exitCode, output: tailOf(tail, MAX_OUTPUT_LENGTH) } };
  }
  return { commands };
}

/** In a box that no agent has touched, which holds only what was committed. */
export async function verifyClean(project: Project, turn: Turn, purpose: string, commit: string): Promise<Checked> {
  const { setup, verify } = project.commands;
  if (verify.length === 0) return { commands: [] };
  const workspace = await project.open(purpose, turn.signal);
  await workspace.reset(commit);
  const { failure } = await runCommands(workspace.box, 'setup', setup);
  return failure ? { commands: [], failure } : runCommands(workspace.box, 'verify', verify);
}

/** Verifies the base with only the change's test files added to it. */
export async function testsAlone(project: Project, turn: Turn, progress: Progress): Promise<TestsWithoutChange> {
  const { mirror, commands } = project;
  const { change, despiteBaseline } = progress;
  if (commands.verify.length === 0) return unknown('there is nothing to run them with');
  const files = await mirror.changedFiles(change);
  const tests = files.filter(({ path, status }) => status !== 'deleted' && isTestFile(path)).map(({ path }) => path);
  if (tests.length === 0) return unknown('the change adds or edits no test file');
  if (tests.length === files.length) return unknown('the change holds only tests');

  turn.fallback = { kind: 'tests-alone', outcome: unknown('they did not finish in time') };
  const commit = await mirror.withFilesFrom(change.base, change.head, tests);
  const { failure } = await verifyClean(project, turn, 'tests-alone', commit);
  if (!failure) return { result: 'passed' };
  if (failure.phase === 'setup') return unknown('setup fails without the change');
  return despiteBaseline ? unknown('the base may fail by itself') : { result: 'failed', command: failure.command };
}

function unknown(why: string): TestsWithoutChange {
  return { result: 'unknown', why };
}
