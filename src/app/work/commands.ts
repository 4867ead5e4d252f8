// Runs a project's setup and verify commands in a workspace.
import { tailOf } from '../../core/text/characters.js';
import type { ProjectCommand } from '../../core/toolchains/recipe.js';
import type { BaseResults, CommandFailure } from '../../core/work/checks.js';
import type { Workspace } from '../../git/workspace.js';

const MAX_OUTPUT_LENGTH = 8000;
/** An install can swallow a refusal and exit 0. A file keeps it for a later failure, in a snapshot too. */
const REFUSALS = '"$HOME/.armature-refusals"';
export const TRIAL_MINUTES = 10;

export interface CommandOutcome {
  command: ProjectCommand;
  phase: CommandFailure['phase'];
  failure?: CommandFailure | undefined;
}

/** What becomes of a command that fails. */
export interface Leniency {
  /** The commands that were red on the base. Their failures do not count. */
  excused?: BaseResults['red'] | undefined;
  /** On a base, every optional command gets its turn and a time limit, to find out which are red. */
  isTrial?: boolean;
}

/** Runs commands until one fails that counts. An excused command that the others may need is still run. */
export async function runCommands(
  workspace: Workspace,
  phase: CommandFailure['phase'],
  commands: ProjectCommand[],
  { excused = [], isTrial = false }: Leniency = {},
): Promise<CommandOutcome[]> {
  const outcomes: CommandOutcome[] = [];
  for (const command of commands) {
    const excuse = command.optional && excused.find((each) => each.command === command.text);
    if (excuse && (command.kind || excuse.timedOut)) continue;
    const isOnTrial = isTrial && command.optional === true;
    const failure = await runCommand(workspace, phase, command, isOnTrial && command.shell === 'bash');
    if (excuse) continue;
    outcomes.push({ command, phase, failure });
    if (failure && !isOnTrial) break;
  }
  return outcomes;
}

export function firstFailure(outcomes: CommandOutcome[]): CommandFailure | undefined {
  return outcomes.find(({ failure }) => failure)?.failure;
}

/** What the sandbox was denied is added to a failure's output, since that is often the cause. */
async function runCommand(
  { sandbox, gaps }: Workspace,
  phase: CommandFailure['phase'],
  { text, shell }: ProjectCommand,
  isTimed: boolean,
): Promise<CommandFailure | undefined> {
  const limit = isTimed ? ['timeout', '--kill-after=10', `${TRIAL_MINUTES}m`] : [];
  const env = { CI: 'true', ...(shell && runnerVariables(sandbox.workspace)) };
  const { exitCode, tail, refusals } = await sandbox.run([...limit, ...(shell ? [shell, '-e'] : ['sh']), '-c', text], {
    env,
  });
  if (exitCode === 0 && refusals.length === 0) return undefined;

  const input = refusals.map((line) => `${line}\n`).join('');
  const { tail: denied } = await sandbox.run(['sh', '-c', `cat >>${REFUSALS} && tail -n 20 ${REFUSALS}`], { input });
  if (exitCode === 0) return undefined;
  const output = [tail, ...gaps, ...new Set(denied.split('\n').filter(Boolean))].join('\n');
  return { phase, command: text, exitCode, output: tailOf(output, MAX_OUTPUT_LENGTH) };
}

/** A workflow's scripts take these for granted. */
function runnerVariables(workspace: string): Record<string, string> {
  const files = ['ENV', 'OUTPUT', 'PATH', 'STEP_SUMMARY'].map((name) => [`GITHUB_${name}`, '/dev/null']);
  return { ...Object.fromEntries(files), GITHUB_WORKSPACE: workspace, RUNNER_OS: 'Linux', RUNNER_TEMP: '/tmp' };
}
