import { findHidden } from './hidden.js';
import { nodesOf, parseMarkdown, spanOf, within } from './markdown.js';

export interface Line {
  /** Where its first word starts. */
  offset: number;
  /** From there on, without what is hidden. */
  text: string;
}

const ONE_PLAIN_LINE = /^ {0,3}[^\s<>[&][^\r\n<>[&]*$/;

/** The lines that an author says in their own voice: not quoted, code or hidden. Nothing if the text cannot be parsed. */
export function proseLines(body: string): Line[] | undefined {
  if (ONE_PLAIN_LINE.test(body.trimEnd())) return [{ offset: body.search(/\S/), text: body.trim() }];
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
