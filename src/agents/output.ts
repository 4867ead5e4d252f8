// What an agent prints, on its way to the transcript.
import { StringDecoder } from 'node:string_decoder';

const MAX_PENDING_CHARACTERS = 8 * 1024 * 1024;
const MAX_SHOWN_CHARACTERS = 2000;

/** Takes a stream's chunks, and calls `onLine` for each whole line. */
export function lineReader(onLine: (line: string) => void): (chunk: Buffer) => void {
  const decoder = new StringDecoder();
  let pending = '';
  return (chunk) => {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    if (pending.length > MAX_PENDING_CHARACTERS) pending = '';
    for (const line of lines) onLine(line);
  };
}

export function transcriptLine(words: string): string {
  const shown = words.length > MAX_SHOWN_CHARACTERS ? `${words.slice(0, MAX_SHOWN_CHARACTERS)}…` : words;
  return shown.trim().replace(/[\r\n]+/g, ' ⏎ ');
}
