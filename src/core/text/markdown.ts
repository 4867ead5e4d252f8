import { LRUCache } from 'lru-cache';
import type { Nodes, Root } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { MAX_DEPTH, workLimit } from './work-limit.js';

export interface Span {
  start: number;
  end: number;
}

/** Puts `text`, or nothing, in place of a span. */
export interface TextEdit extends Span {
  text?: string;
}

export const TOO_COMPLEX = 'its Markdown is too deeply nested, or has too many marks, to be read';

const MAX_WORK = 30_000_000;
const INLINE_SYNTAX = [
  'attention',
  'autolink',
  'codeText',
  'htmlText',
  'labelStartImage',
  'labelStartLink',
  'labelEnd',
];
const GFM = gfm();
// The GFM transform finds more bare links, and loses the positions of the text around them.
const GFM_TREE = gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] }));

/** Returns the tree that GitHub would render, or undefined for a text that would take too long to parse. */
export function parseMarkdown(text: string): Root | undefined {
  return parse(text, { extensions: [GFM, workLimit(text, { spent: 0, max: MAX_WORK })], mdastExtensions: GFM_TREE });
}

/** Parses the parts of one long document, on one budget. Inline syntax is left as text. */
export function blockParser(): (part: string) => Root | undefined {
  const budget = { spent: 0, max: MAX_WORK * 20 };
  return (part) =>
    parse(part, { extensions: [{ document: workLimit(part, budget).document, disable: { null: INLINE_SYNTAX } }] });
}

/** Every pass meets the same texts again, and anyone can write one that is slow to parse. Sizes are roughly bytes. */
export function cachedLines<Line>(
  read: (body: string, tree: Root) => Line[],
): (body: string) => readonly Line[] | undefined {
  const cache = new LRUCache<string, { lines: Line[] | undefined }>({
    max: 1000,
    maxSize: 16 * 2 ** 20,
    sizeCalculation: ({ lines = [] }, body) => 4 * body.length + 100 * (lines.length + 1),
    memoMethod: (body) => {
      const tree = parseMarkdown(body);
      return { lines: tree && read(body, tree) };
    },
  });
  return (body) => cache.memo(body).lines;
}

function parse(text: string, options: Options): Root | undefined {
  try {
    // The parser would skip a byte order mark without counting it in its offsets.
    const tree = fromMarkdown(text.replace(/^\uFEFF/, '\n'), options);
    checkDepth(tree, 0);
    return tree;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function checkDepth(node: Nodes, depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(TOO_COMPLEX);
  if ('children' in node) for (const child of node.children) checkDepth(child, depth + 1);
}

/** Returns a node and its descendants in reading order, without entering those that `enter` refuses. */
export function nodesOf(root: Nodes, enter: (node: Nodes) => boolean = () => true): Nodes[] {
  const nodes: Nodes[] = [];
  const add = (node: Nodes): void => {
    nodes.push(node);
    if ('children' in node && enter(node)) node.children.forEach(add);
  };
  add(root);
  return nodes;
}

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

export function isCode(node: Nodes): boolean {
  return node.type === 'code' || node.type === 'inlineCode';
}

/** A quick test of whether an offset lies in any of the spans. */
export function within(spans: Span[]): (offset: number) => boolean {
  const covered = new Uint8Array(spans.reduce((last, { end }) => Math.max(last, end), 0));
  for (const { start, end } of spans) covered.fill(1, start, end);
  return (offset) => covered[offset] === 1;
}

/** An edit that starts inside an earlier one only extends what that one removes. */
export function applyEdits(text: string, edits: TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (edit.start >= done) result += text.slice(done, edit.start) + (edit.text ?? '');
    done = Math.max(done, edit.end);
  }
  return result + text.slice(done);
}
