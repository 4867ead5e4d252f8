// Makes text from an agent or a user safe to post: it mentions nobody, closes no issue, and forms no command or marker.
import type { Nodes, Root } from 'mdast';
import { printable, revealed, shorten, withoutColours } from './characters.js';
import { backticked, fenced } from './code.js';
import { applyEdits, isCode, nodesOf, parseMarkdown, type Span, spanOf, type TextEdit, within } from './markdown.js';

/** A zero-width space. Escapes would not do: GitHub looks for mentions after it has decoded them. */
const BREAK = '\u200B';
const MAX_PASSES = 4;

const CLOSING_WORD = '(?<![a-z\\d])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)';
const REFERENCE = String.raw`#\d|gh\\?-\d|[a-z\d][\w\\.-]{0,99}\\?/[\w\\.-]{1,200}#\d`;
const ISSUE = String.raw`(?:${REFERENCE}|https?\\?:)`;
// Each of these matches the one character that a break goes after.
const MENTION = /(?<![a-z\d])@(?=[a-z\d])/gi;
const COMMAND = /\/(?<=^[^\S\r\n]*\/)(?=armature|[a-z][\w-]*(?:\s|$))/gim;
const CLOSING = new RegExp(String.raw`(?=${CLOSING_WORD}(?![a-z\d])[^a-z\d]*?(?:${ISSUE}|\[)).`, 'gi');
/** The backslash cannot be trusted: a bare link, or another backslash, may take it. */
const ESCAPED_HTML_START = /(?<=\\)(?:<(?=[a-z/!?])|&(?=#?\w+;))/gi;
const MARKER = /<!(?=--\s*armature)|armature(?=:[\w-]+=)/gi;

/** A commit message is not Markdown, so no formatting can stand between the two parts, and `fix(#12):` closes nothing. */
const CLOSING_PHRASE = new RegExp(
  String.raw`${CLOSING_WORD}(?![a-z\d])[\s:]*(?=${REFERENCE}|https?:\S{0,400}/(?:issues|pull)/\d)`,
  'gi',
);
/** In a subject, `@scope/name` is a package. GitHub takes no name with a slash after it for a person's. */
const MENTION_IN_COMMIT = new RegExp(String.raw`${MENTION.source}(?!(?<=^[^\n]{1,256})[a-z\d-]+/[a-z\d])`, 'gi');
const SKIP_CI = /\[\s*((?:skip|no)[ _-]+(?:ci|actions)|(?:ci|actions)[ _-]+skip)\s*\]|\*{3}(NO_CI)\*{3}/gi;
const TRAILER = /^[ \t]*(?:[\w-]+-by|armature-[\w-]+|on-behalf-of|skip-checks|release-as|change-id)(?=[ \t]*:)/gim;
const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;
const HTML_START = /(?<!\\)(?:<(?=[a-z/!?])|&(?!amp;|lt;|gt;|quot;)(?=#?\w+;))/gi;
const MARKUP = /[<&[`~]|^(?: {4}| *\t)/m;

/** Keeps ordinary formatting. Place the result between blank lines. */
export function inertMarkdown(text: string): string {
  let markdown = printable(text).replace(/\r\n?/g, '\n').trimEnd();
  if (!MARKUP.test(markdown)) return defuse(markdown);
  // What was inside HTML is Markdown once the tags are escaped, so it is read again until nothing is left to do.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const tree = parseMarkdown(`${markdown}\n\nend`);
    if (!tree) break;
    const edits = [...escapes(markdown, tree), ...closingFence(markdown, tree)];
    if (edits.length === 0) return breakMarkers(markdown);
    markdown = applyEdits(markdown, edits);
  }
  return codeBlock(text);
}

function escapes(markdown: string, tree: Root): TextEdit[] {
  const nodes = nodesOf(tree);
  const isLiteral = within(nodes.flatMap((node) => literalPart(markdown, node)));
  const replace = (pattern: RegExp, by: (found: string) => string): TextEdit[] =>
    [...markdown.matchAll(pattern)]
      .filter(({ index }) => !isLiteral(index))
      .map(({ 0: found, index }) => ({ start: index, end: index + found.length, text: by(found) }));
  return [
    ...[MENTION, COMMAND, CLOSING, ESCAPED_HTML_START].flatMap((pattern) => replace(pattern, (found) => found + BREAK)),
    ...replace(HTML_START, escapeHtml),
    // An image becomes a link. A definition would hide itself, and could redirect the links around it.
    ...nodes
      .filter(({ type }) => ['image', 'imageReference', 'definition', 'footnoteDefinition'].includes(type))
      .map(spanOf)
      .map(({ start }) => ({ start, end: start + 1, text: markdown[start] === '!' ? `!${BREAK}` : '\\[' })),
  ];
}

/** Code and addresses, where nothing acts and a break would spoil what is copied. */
function literalPart(markdown: string, node: Nodes): Span[] {
  const { start, end } = spanOf(node);
  if (isCode(node)) return [{ start, end }];
  if (node.type !== 'link') return [];
  if (markdown[start] !== '[') return /^https?:/i.test(node.url) ? [{ start, end }] : [];
  const last = node.children.at(-1);
  return last ? [{ start: spanOf(last).end, end }] : [];
}

/** The tree has a paragraph added at its end, which only an unclosed fence swallows. */
function closingFence(markdown: string, tree: Root): TextEdit[] {
  const last = tree.children.at(-1);
  const fence = last?.type === 'code' && /`+|~+/.exec(markdown.slice(spanOf(last).start));
  return fence ? [{ start: markdown.length, end: markdown.length, text: `\n${fence[0]}` }] : [];
}

/** For a table cell, a heading or a link's text. As in an issue's title, only code spans keep their formatting. */
export function inertLine(text: string, maxLength = Number.POSITIVE_INFINITY): string {
  const line = shorten(oneLine(text), maxLength);
  let result = '';
  let done = 0;
  for (const { 0: span, index } of line.matchAll(CODE_SPAN)) {
    const before = line.slice(done, index);
    // A pipe ends a table cell even in code, and a bare link swallows the backticks that touch it.
    if (span.includes('|') || /:\/\/|www\./i.test(line.slice(line.lastIndexOf(' ', index) + 1, index))) continue;
    result += plainText(before) + breakMarkers(span);
    done = index + span.length;
  }
  return (result + plainText(line.slice(done)))
    .replace(/^(?:[>=]|[+-](?![\p{L}\p{N}])|#(?!\d))|(?<= )#(?=#*$)/gu, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function plainText(text: string): string {
  return defuse(text)
    .replace(/<|&(?=#?\w+;)/g, escapeHtml)
    .replace(/[\\`*~[\]|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

/** In a table cell, where a pipe would end it, pass the result through `inertLine`. */
export function codeSpan(text: string): string {
  return backticked(inertCode(text).replace(/[\r\n]+/g, ' '));
}

export function codeBlock(text: string, language = ''): string {
  return fenced(inertCode(text).replace(/\r\n?/g, '\n'), language.replace(/[^\w+#.-]/g, ''));
}

/** Whoever reviews a diff before it is published must see its invisible characters. */
function inertCode(text: string): string {
  return breakMarkers(revealed(withoutColours(text)));
}

/** For commit messages and pull request titles. `fix: #12` becomes `fix: issue #12`, and is still a Conventional Commit. */
export function inertCommitMessage(text: string): string {
  const message = printable(text)
    .replace(/\r\n?/g, '\n')
    .trim()
    .replace(SKIP_CI, '($1$2)')
    .replace(TRAILER, (key) => key.replaceAll('-', ' '))
    .replace(CLOSING_PHRASE, (phrase) => `${phrase}${/\w$/.test(phrase) ? ' ' : ''}issue `);
  return breakAfter(message, [MENTION_IN_COMMIT, COMMAND, MARKER]);
}

/** For use between the double quotes of a node's label. */
export function mermaidLabel(text: string): string {
  return oneLine(text).replace(/[^\w ,./\P{ASCII}-]/gu, (mark) => `#${mark.charCodeAt(0)};`) || ' ';
}

function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

function defuse(text: string): string {
  return breakAfter(text, [MENTION, COMMAND, CLOSING, MARKER]);
}

/** Applies even in code, since scripts look for markers by substring. */
function breakMarkers(text: string): string {
  return breakAfter(text, [MARKER]);
}

function breakAfter(text: string, patterns: RegExp[]): string {
  return patterns.reduce((result, pattern) => result.replace(pattern, `$&${BREAK}`), text);
}

function escapeHtml(mark: string): string {
  return mark === '<' ? '&lt;' : '&amp;';
}
