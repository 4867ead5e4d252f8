// The steps in which Armature runs the project's own commands and believes only their exit codes.
import type { CheckResult } from '../../../core/work/checks.js';
import type { Entry } from '../../../core/work/entries.js';
import type { Progress } from '../../../core/work/progress.js';
import { isTestFile, type TestsWithoutChange } from '../../../core/work/receipt/receipt.js';
import type { Project } from '../project.js';
import type { StepAttempt } from '../run.js';
import { runCommands } from '../workspaces.js';
import type { StepContext } from './context.js';

export async function baseline({ implementer, progress }: StepContext): Promise<Entry> {
  const commit = progress.change.head;
  return { kind: 'baseline', commit, ...(await implementer.baseline(commit, progress.despiteBaseline)) };
}

export async function verify({ project, attempt, progress }: StepContext): Promise<Entry> {
  const commit = progress.change.head;
  return { kind: 'verify', commit, ...(await verifyClean(project, attempt, 'verify', commit)) };
}

/** Runs verify in a sandbox that no agent has touched, which holds only what was committed. */
export async function verifyClean(
  project: Project,
  attempt: StepAttempt,
  purpose: string,
  commit: string,
): Promise<CheckResult> {
  const { verify } = project.commands;
  if (verify.length === 0) return { commands: [] };
  const { workspace, setup } = await project.workspaces.prepare(purpose, attempt.signal, commit);
  return setup.failure ? { commands: [], failure: setup.failure } : runCommands(workspace, 'verify', verify);
}

/** Verifies the base with only the change's test files added to it. */
export async function testsAlone(
  project: Project,
  attempt: StepAttempt,
  progress: Progress,
): Promise<TestsWithoutChange> {
  const { mirror, commands } = project;
  const { change, despiteBaseline } = progress;
  if (commands.verify.length === 0) return unknown('there is nothing to run them with');
  const files = await mirror.changedFiles(change);
  const tests = files.filter(({ path, status }) => status !== 'deleted' && isTestFile(path)).map(({ path }) => path);
  if (tests.length === 0) return unknown('the change adds or edits no test file');
  if (tests.length === files.length) return unknown('the change holds only tests');

  attempt.fallback = { kind: 'tests-alone', outcome: unknown('they did not finish in time') };
  const commit = await mirror.withFilesFrom(change.base, change.head, tests);
  const { failure } = await verifyClean(project, attempt, 'tests-alone', commit);
  if (!failure) return { result: 'passed' };
  if (failure.phase === 'setup') return unknown('setup fails without the change');
  return despiteBaseline ? unknown('the base may fail by itself') : { result: 'failed', command: failure.command };
}

function unknown(why: string): TestsWithoutChange {
  return { result: 'unknown', why };
}
