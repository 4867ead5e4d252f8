import type { AgentRequest, Sandbox } from '../../core/ports.js';
import { tailOf } from '../../core/text/characters.js';
import { fencedBlock } from '../../core/text/code.js';
import { modelVariables } from '../model-variables.js';

export const MAX_OUTPUT_LENGTH = 8000;
/** A file that holds the commit from which the last block started. */
export const START = '"$HOME/start"';
// The block gets no standard input, so none of its commands can swallow the rest of it.
const RUN_BLOCK = `git rev-parse HEAD >${START}; cat >"$HOME/block.sh"; exec sh -e "$HOME/block.sh" </dev/null`;

export interface BlockResult {
  found: boolean;
  /** Its standard output. */
  output: string;
  /** All that it printed, if it failed. */
  failure?: string;
}

export async function runBlock(name: string, request: AgentRequest<unknown>, sandbox: Sandbox): Promise<BlockResult> {
  const block = fencedBlock(request.script, `sh ${name}`);
  const found = block !== undefined;
  if (!found && name !== 'implement' && name !== 'fix') return { found, output: '' };
  const { exitCode, stdout, tail } = await sandbox.run(['sh', '-c', RUN_BLOCK], {
    input: `${block ?? ''}\n`,
    env: modelVariables(sandbox),
    signal: request.signal,
    onOutput: (chunk) => request.onActivity(chunk.toString().trimEnd()),
  });
  const output = stdout.toString().trim();
  if (exitCode === 0) return { found, output };
  const failure = tailOf(tail, MAX_OUTPUT_LENGTH).trim() || `The script exited with code ${exitCode}.`;
  return { found, output, failure };
}
