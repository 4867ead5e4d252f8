import { tailOf } from '../../core/text/characters.js';
import type { Checked } from '../../core/work/entries.js';
import type { CommandRun } from '../../core/work/receipt/receipt.js';
import type { Workspace } from '../../git/workspace.js';

const MAX_OUTPUT_LENGTH = 8000;

/** In order, up to the first that fails. Its output ends with what the box was denied, which may well be the cause. */
export async function runCommands(workspace: Workspace, phase: 'setup' | 'verify', list: string[]): Promise<Checked> {
  const commands: CommandRun[] = [];
  for (const command of list) {
    const { exitCode, tail, refusals } = await workspace.sandbox.run(['sh', '-c', command], { env: { CI: 'true' } });
    commands.push({ command, passed: exitCode === 0 });
    if (exitCode === 0) continue;
    const output = tailOf([tail, ...workspace.gaps, ...refusals].join('\n'), MAX_OUTPUT_LENGTH);
    return { commands, failure: { phase, command, exitCode, output } };
  }
  return { commands };
}
