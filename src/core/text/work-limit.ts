// At each mark the parser may look back over all that it has read, or ahead to the end, so a crafted body takes minutes.
// This extension matches nothing: it counts that work, and aborts the parse. A clock would vary by machine.
import type { Options } from 'mdast-util-from-markdown';

type Syntax = NonNullable<Options['extensions']>[number];
type Constructs = NonNullable<Syntax['text']>;
type Events = Parameters<NonNullable<Extract<Constructs[string], { tokenize: unknown }>['resolve']>>[0];
/** `behind` counts the parser's events so far. */
type Cost = (behind: number, offset: number, column: number, events: Events) => number;

export const MAX_DEPTH = 100;

const WORD_STARTS = 'abcdefgijklmnopqrstuvxyzABCDEFGIJKLMNOPQRSTUVXYZ0123456789+-.';
const BARE_LINK = /(?:https?:\/\/|www\.)[^\s<]*/iy;
/** At each of these the parser looks ahead over the rest, to see whether the link has ended. */
const PUNCTUATION_RUN = /(?:[!"')*,.:;?_~\]]|&[a-z]+;)+/gi;

/** The parse ends with a RangeError once the budget is spent. */
export function workLimit(text: string, budget: { spent: number; max: number }): Syntax {
  const meter = (marks: string, cost: Cost, notAfter?: RegExp): Constructs => {
    const construct: Constructs[string] = {
      previous: notAfter && ((code) => !notAfter.test(String.fromCharCode(code ?? 0))),
      tokenize(_effects, _ok, nok) {
        const { offset, column } = this.now();
        budget.spent += cost(this.events.length, offset, column, this.events);
        if (budget.spent > budget.max) throw new RangeError('The text would take too long to parse');
        return nok;
      },
    };
    return Object.fromEntries([...marks].map((mark) => [mark === '\n' ? 'null' : mark.charCodeAt(0), construct]));
  };
  const repeats = (offset: number): number => /^(.)\1*/.exec(text.slice(offset, offset + 4000))?.[0].length ?? 0;
  const restOfLine = (offset: number): number => text.slice(offset).search(/[\r\n]|$/);
  const restOfText = (offset: number): number => text.length - offset;
  const opensComment = (offset: number): boolean => /[!?]/.test(text.charAt(offset + 1));
  const bothWays: Cost = (behind, offset) => behind * 4 + restOfText(offset) / 8;
  let cells = 0;
  const tableRow: Cost = (_behind, offset) => {
    const added = text.slice(offset, offset + restOfLine(offset)).split('|').length - 1;
    cells += added;
    return (added * cells) / 10;
  };
  // At each word, which may start a bare link, it looks back for a bracket that is still open.
  const brackets: number[] = [];
  const bracket: Cost = (behind) => {
    brackets.push(behind);
    return behind / 6;
  };
  const word: Cost = (behind, _offset, _column, events) => {
    while (brackets.length > 0 && !isOpenBracket(events[brackets.at(-1) ?? 0])) brackets.pop();
    return behind - (brackets.at(-1) ?? behind);
  };
  const bareLink: Cost = (behind, offset) => {
    BARE_LINK.lastIndex = offset;
    const link = BARE_LINK.exec(text)?.[0];
    if (!link) return 0;
    const runs = link.match(PUNCTUATION_RUN) ?? [];
    return runs.reduce((sum, { length }) => sum + length ** 2, behind / 6 + link.length * 10);
  };
  // The weights are measured: they hold the worst case of each kind to about half a second.
  return {
    // A newline stands for every other start of a line.
    document: meter('>-*+0123456789\n', (behind, offset, column) =>
      column > MAX_DEPTH ? budget.max / 100 : behind / 2 + restOfLine(offset) * 30,
    ),
    flow: { ...meter('=-', (behind) => behind * 4), ...meter('\n', tableRow) },
    text: {
      ...meter('*_~', (behind, offset) => behind * 4 + repeats(offset) ** 2 * 4),
      ...meter(']', bothWays),
      // A stop in the middle of a run of backticks would let the rest of it open a code span.
      ...meter('`', bothWays, /`/),
      ...meter('<', (behind, offset) => behind * 4 + (opensComment(offset) ? restOfText(offset) * 2 : 0)),
      ...meter('&\\', (behind) => behind / 6),
      ...meter('[!', bracket),
      ...meter(WORD_STARTS, word, /[\w+./-]/),
      ...meter('hHwW', (...where) => word(...where) * 2 + bareLink(...where), /[a-z]/i),
    },
  };
}

function isOpenBracket(event: Events[number] | undefined): boolean {
  const token = event?.[1];
  return (token?.type === 'labelLink' || token?.type === 'labelImage') && !token._balanced;
}
