// How results reach a terminal, a pipe or a script.
import picocolors from 'picocolors';
import type { WriteReport } from '../app/operations/writes.js';
import type { State } from '../core/record/record.js';
import { printable } from '../core/text/characters.js';

export interface Output {
  json?: boolean;
}

export const colours = picocolors.createColors(
  !!process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
);

const STATE_COLOURS = {
  idle: colours.dim,
  waiting: colours.cyan,
  working: colours.yellow,
  review: colours.green,
  stopped: colours.red,
  unchanged: colours.magenta,
  done: colours.magenta,
};

export function print<Answer>({ json }: Output, answer: Answer, linesOf: (answer: Answer) => string[]): void {
  console.log(json ? JSON.stringify(answer, null, 2) : linesOf(answer).join('\n'));
}

/** Anyone can write an issue's title, and none of it may reach the terminal as a command. */
export function plain(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

export function indented(text: string, indent: string): string[] {
  return printable(text)
    .split(/[\r\n]+/)
    .map((line) => indent + line);
}

export function inColourOf(state: State, text: string = state): string {
  return STATE_COLOURS[state](text);
}

export function writeLines({ dryRun, writes }: WriteReport): string[] {
  return writes.map((write) => `${dryRun ? 'Dry run, not sent' : 'Done'}: ${plain(write)}`);
}
