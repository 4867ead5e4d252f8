// A text too long for an issue continues in comments, and is reassembled exactly.
import type { Root } from 'mdast';
import { NeedsPerson } from '../errors.js';
import { parseBlocks } from '../text/blocks.js';
import { nodesOf, spanOf } from '../text/markdown.js';

/** GitHub allows 65,536 characters. The rest is room for markers, fences and Depends-on lines. */
const MAX_PART_LENGTH = 56_000;
const MAX_FENCE_LENGTH = 200;
const OPENING = /^<!-- armature:continued=(\d+) -->\n/;
/** `added` counts the characters, at the part's start and end, that only reopen and close a fence. */
const CLOSING = /\n\n<!-- armature:part=(\d+)\/(\d+) added=(\d+),(\d+) -->(?:\n_Continued in the next comment\._)?/g;

export interface Continuation {
  /** What `body` starts with. */
  marker: string;
  body: string;
}

export function splitLong(text: string): { body: string; comments: Continuation[] } {
  if (text.length <= MAX_PART_LENGTH) return { body: text, comments: [] };
  const tree = parseBlocks(text) ?? { type: 'root', children: [] };
  const cuts = [0];
  for (let at = 0; at < text.length; cuts.push(at)) at = nextCut(text, tree, at);

  const total = cuts.length - 1;
  const [body = '', ...rest] = cuts.slice(1).map((end, at) => {
    const start = cuts[at] ?? 0;
    const before = fenceAt(text, tree, start)?.opening ?? '';
    const after = fenceAt(text, tree, end)?.closing ?? '';
    const closing = `<!-- armature:part=${at + 1}/${total} added=${before.length},${after.length} -->`;
    const pointer = at + 1 < total ? '\n_Continued in the next comment._' : '';
    return `${before}${text.slice(start, end)}${after}\n\n${closing}${pointer}`;
  });
  const comments = rest.map((part, at) => {
    const marker = `<!-- armature:continued=${at + 2} -->`;
    return { marker, body: `${marker}\n${part}` };
  });
  return { body, comments };
}

/** Cuts between blocks if that fills half a part, else between lines, else between characters. */
function nextCut(text: string, tree: Root, start: number): number {
  const limit = start + MAX_PART_LENGTH;
  if (limit >= text.length) return text.length;
  const block = tree.children.map(spanOf).findLast((span) => span.start <= limit)?.start ?? 0;
  const lineStarts = [block, limit].map((offset) => text.lastIndexOf('\n', offset - 1) + 1);
  const splitsPair = (text.codePointAt(limit - 1) ?? 0) > 0xffff;
  return lineStarts.find((cut) => cut > start + MAX_PART_LENGTH / 2) ?? (splitsPair ? limit - 1 : limit);
}

function fenceAt(text: string, tree: Root, offset: number): { opening: string; closing: string } | undefined {
  const code = nodesOf(tree).find((node) => {
    const { start, end } = spanOf(node);
    return node.type === 'code' && start < offset && offset < end;
  });
  if (!code) return undefined;
  const { start } = spanOf(code);
  const [opening, fence] = /^(`{3,}|~{3,}).*\n/.exec(text.slice(start, start + MAX_FENCE_LENGTH)) ?? [];
  const indent = ' '.repeat((code.position?.start.column ?? 1) - 1);
  return opening ? { opening, closing: `${text[offset - 1] === '\n' ? '' : '\n'}${indent}${fence}` } : undefined;
}

export function isContinuation(comment: string): boolean {
  return OPENING.test(withLineFeeds(comment));
}

/** Returns an issue's whole text. Pass only the comments whose authors are trusted to continue it. */
export function joinContinued(body: string, comments: string[]): string {
  const first = partOf(withLineFeeds(body));
  if (first?.number !== 1) return body;
  const parts = comments
    .map(withLineFeeds)
    .flatMap((text) => (OPENING.test(text) && partOf(text.replace(OPENING, ''))) || []);
  let whole = first.text;
  let added = first.addedLater;
  for (let number = 2; number <= first.total; number++) {
    const part = parts.find((candidate) => candidate.number === number);
    if (!part) {
      throw new NeedsPerson(
        `This issue continues in comments, and part ${number} of ${first.total} is missing. File its plan again to restore it.`,
      );
    }
    whole += part.text;
    added += part.addedLater;
  }
  return whole + added;
}

/** `addedLater` is what a person has written under the part. */
function partOf(text: string): { number: number; total: number; text: string; addedLater: string } | undefined {
  const closing = [...text.matchAll(CLOSING)].at(-1);
  if (!closing) return undefined;
  const [number = 0, total = 0, before = 0, after = 0] = closing.slice(1).map(Number);
  const addedLater = text.slice(closing.index + closing[0].length);
  return { number, total, text: text.slice(before, closing.index - after), addedLater };
}

/** GitHub's editor saves CRLF. */
function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}
