import { LRUCache } from 'lru-cache';
import { findHidden } from './hidden.js';
import { nodesOf, parseMarkdown, spanOf, within } from './markdown.js';

export interface Line {
  /** Where its first word starts. */
  offset: number;
  /** From there on, without what is hidden. */
  text: string;
}

const ONE_PLAIN_LINE = /^ {0,3}[^\s<>[&][^\r\n<>[&]*$/;

/** Every pass meets the same texts again, and anyone can write one that is slow to parse. Sizes are roughly bytes. */
const remembered = new LRUCache<string, { lines: readonly Line[] | undefined }>({
  max: 1000,
  maxSize: 16 * 2 ** 20,
  sizeCalculation: ({ lines = [] }, body) => 4 * body.length + 100 * (lines.length + 1),
  memoMethod: (body) => ({ lines: parseProse(body) }),
});

/** The lines that an author says in their own voice: not quoted, code or hidden. Nothing if the text cannot be parsed. */
export function proseLines(body: string): readonly Line[] | undefined {
  if (ONE_PLAIN_LINE.test(body.trimEnd())) return [{ offset: body.search(/\S/), text: body.trim() }];
  return remembered.memo(body).lines;
}

function parseProse(body: string): Line[] | undefined {
  const tree = parseMarkdown(body);
  if (!tree) return undefined;
  const { hidden, quoted } = findHidden(body, tree);
  const isHidden = within(hidden);
  const isQuoted = within([
    ...quoted,
    ...nodesOf(tree).flatMap((node) => {
      const { start, end } = spanOf(node);
      if (node.type === 'inlineCode') return [{ start: start + 1, end }];
      return node.type === 'blockquote' || node.type === 'code' ? [{ start, end }] : [];
    }),
  ]);
  return [...body.matchAll(/\S[^\r\n]*/g)]
    .filter(({ index }) => !isQuoted(index))
    .map(({ 0: line, index }) => ({
      offset: index,
      text: line.replace(/./gs, (unit, at: number) => (isHidden(index + at) ? '' : unit)).trim(),
    }))
    .filter(({ text }) => text !== '');
}
