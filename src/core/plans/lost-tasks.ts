// A mistake in a plan's Markdown can turn a task's heading into code or plain text, and the task would vanish unseen.
import type { Code, Root, RootContent } from 'mdast';
import { printable } from '../text/characters.js';
import { spanOf } from '../text/markdown.js';

/** A line that is written as a heading, and is not one. */
export interface FailedHeading {
  line: number;
  depth: number;
  text: string;
  /** The reason as a clause, followed by advice. */
  why: string;
}

interface Fence {
  node: Code;
  marks: string;
  /** What is wrong with it, if anything is. */
  mistake: string | undefined;
}

const MEANT_AS_HEADING = /^[^\S\t]{0,3}(#{1,6})(?!#)(.*)/s;

/** Ignores headings in a well-formed fence, a comment, a quote or a list, which are examples. */
export function failedHeadingsIn(text: string, tree: Root): FailedHeading[] {
  const mistakes = mistakesIn(text, tree);
  return tree.children.flatMap((node) => {
    const why = mistakes.get(node) ?? whyNoHeadingIn(node);
    if (!why) return [];
    return linesOf(text, node).flatMap((source, at) => {
      const [, marks, words = ''] = MEANT_AS_HEADING.exec(printable(source)) ?? [];
      return marks ? { line: lineOf(node) + at, depth: marks.length, text: words.trim(), why } : [];
    });
  });
}

function whyNoHeadingIn(node: RootContent): string | undefined {
  if (node.type === 'paragraph')
    return 'it is not a heading. Put a plain space after its `#` marks, and nothing before';
  if (node.type !== 'html' || /^\s*<(?:!--.*-->|(pre|script|style|textarea)\b.*<\/\1>)/is.test(node.value))
    return undefined;
  return `it is inside the HTML that starts on line ${lineOf(node)}. Close that, and leave a blank line after it`;
}

/**
 * After one mistake, each line that was meant to close a fence opens one instead. So a mistake affects its whole run:
 * the fences around it that have the same marks and, after the first, no language.
 */
function mistakesIn(text: string, tree: Root): Map<RootContent, string | undefined> {
  const runs: Fence[][] = [];
  for (const fence of tree.children.flatMap((node) => (node.type === 'code' && fenceOf(text, node)) || [])) {
    const run = runs.at(-1);
    if (run?.[0]?.marks === fence.marks && !fence.node.lang) run.push(fence);
    else runs.push([fence]);
  }
  return new Map(
    runs.flatMap((run) => {
      const mistake = run.find((fence) => fence.mistake)?.mistake;
      return run.map(({ node }) => [
        node,
        mistake && `it is inside the code fence of line ${lineOf(node)}. ${mistake}`,
      ]);
    }),
  );
}

function fenceOf(text: string, node: Code): Fence | undefined {
  const [first = '', ...rest] = linesOf(text, node);
  const [marks] = /^(?:`{3,}|~{3,})/.exec(first) ?? [];
  if (!marks) return undefined;
  const line = lineOf(node);
  const isFence = (source: string): boolean => source.replace(/^ {1,3}/, '').startsWith(marks);
  const inner = rest.findIndex(isFence);
  if (inner === -1) return { node, marks, mistake: `The fence of line ${line} is never closed. Close it` };
  // One with a language or with more marks was meant to open another.
  const closes = rest[inner]?.replace(/[ \t]/g, '') === marks;
  const mistake =
    `The fence of line ${line} is still open at that of line ${line + 1 + inner}. ` +
    'Close it before, or if it is to hold the other, give it more marks at both ends';
  return { node, marks, mistake: closes ? undefined : mistake };
}

function linesOf(text: string, node: RootContent): string[] {
  const { start, end } = spanOf(node);
  return text.slice(start, end).split('\n');
}

function lineOf({ position }: RootContent): number {
  return position?.start.line ?? 1;
}
