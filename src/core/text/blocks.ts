// The parser's time grows with the square of what it is given, so a long document is given to it a window at a time.
import type { Root, RootContent } from 'mdast';
import { blockParser, nodesOf, spanOf } from './markdown.js';

const WINDOW_LENGTH = 2000;

/** Parses only the block structure of a document that may be many times longer than an issue. */
export function parseBlocks(text: string): Root | undefined {
  const parse = blockParser();
  const children: RootContent[] = [];
  let before = { offset: 0, lines: 0 };
  for (let length = WINDOW_LENGTH; ; ) {
    const end = text.indexOf('\n', before.offset + length) + 1 || text.length;
    const blocks = parse(text.slice(before.offset, end))?.children;
    if (!blocks) return undefined;
    for (const block of blocks) shift(block, before);
    if (end === text.length) return { type: 'root', children: [...children, ...blocks] };

    // The last blocks may go on past the window, so the next window starts with them.
    const cut = blocks.findLastIndex((block, at) => standsAlone(text, block, blocks[at - 1]));
    const next = blocks[cut]?.position?.start;
    length = next ? WINDOW_LENGTH : length * 4;
    if (!next) continue;
    for (const block of blocks.slice(0, cut)) children.push(block);
    before = { offset: (next.offset ?? 0) - (next.column - 1), lines: next.line - 1 };
  }
}

/** Whether the block parses the same without what comes before it. Indented code goes on across blank lines. */
function standsAlone(text: string, { position }: RootContent, previous: RootContent | undefined): boolean {
  if (!position || !previous?.position) return false;
  if (previous.type === 'code') return /[`~]/.test(text.charAt(spanOf(previous).start));
  return previous.type === 'heading' || position.start.line > previous.position.end.line + 1;
}

function shift(block: RootContent, { offset, lines }: { offset: number; lines: number }): void {
  for (const node of nodesOf(block)) {
    if (!node.position) continue;
    for (const side of ['start', 'end'] as const) {
      const point = node.position[side];
      node.position[side] = { ...point, line: point.line + lines, offset: (point.offset ?? 0) + offset };
    }
  }
}
