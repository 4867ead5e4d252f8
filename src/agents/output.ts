// What an agent prints, on its way to the transcript.
import type { CommandOptions, CommandResult, Sandbox } from '../core/ports.js';

const MIB = 1024 * 1024;
const MAX_OUTPUT_MIB = 256;
const MAX_LINES = 100_000;
const MAX_LINE_MIB = 8;
const MAX_SHOWN_CHARACTERS = 2000;
const NEWLINE = 0x0a;

export const LINE_TOO_LONG = `A line of more than ${MAX_LINE_MIB} MiB was not read.`;

export class TooMuchOutput extends Error {
  override name = 'TooMuchOutput';

  constructor(limit: string) {
    super(`The agent printed more than the limit of ${limit} for one step.`);
  }
}

/** Takes a stream's chunks, and calls `onLine` for each whole line that is not empty: with `undefined` for one that is too long to hold. */
export function lineReader(onLine: (line: string | undefined) => void): (chunk: Buffer) => void {
  let [parts, size, lines] = [[] as Buffer[], 0, 0];
  const keep = (part: Buffer): void => {
    size += part.length;
    if (size <= MAX_LINE_MIB * MIB) parts.push(part);
  };
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (++lines > MAX_LINES) throw new TooMuchOutput(`${MAX_LINES.toLocaleString('en')} lines`);
      keep(chunk.subarray(start, end));
      if (size > 0) onLine(size <= MAX_LINE_MIB * MIB ? Buffer.concat(parts).toString() : undefined);
      [parts, size, start] = [[], 0, end + 1];
    }
    keep(chunk.subarray(start));
  };
}

/**
 * Keeps no output but the tail. Rejects with `TooMuchOutput` at once, but leaves the sandbox open, so that the agent's
 * edits can still be taken out of it.
 */
export function runAgent(sandbox: Sandbox, command: string[], options: CommandOptions): Promise<CommandResult> {
  return new Promise((resolve, reject) => {
    let size = 0;
    let listening = true;
    const onOutput: CommandOptions['onOutput'] = (chunk, stream) => {
      if (!listening) return;
      try {
        size += chunk.length;
        if (size > MAX_OUTPUT_MIB * MIB) throw new TooMuchOutput(`${MAX_OUTPUT_MIB} MiB`);
        options.onOutput?.(chunk, stream);
      } catch (error) {
        listening = false;
        reject(error);
      }
    };
    sandbox.run(command, { ...options, maxStdoutBytes: 0, onOutput }).then(resolve, reject);
  });
}

export function transcriptLine(words: string): string {
  const shown = words.length > MAX_SHOWN_CHARACTERS ? `${words.slice(0, MAX_SHOWN_CHARACTERS)}…` : words;
  return shown.trim().replace(/[\r\n]+/g, ' ⏎ ');
}
