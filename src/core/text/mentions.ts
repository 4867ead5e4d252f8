// An issue's text as plain lines, in which every mention of another issue is one word.
import type { Nodes, Root } from 'mdast';
import { toString as textOf } from 'mdast-util-to-string';
import { withoutInvisible } from './characters.js';
import { applyEdits, cachedLines, nodesOf, spanOf, type TextEdit } from './markdown.js';
import { findHidden } from './visible.js';

export interface PlainLine {
  /** Without emphasis, emoji, or heading and list markers. */
  text: string;
  kind: 'heading' | 'task' | 'item' | 'row' | 'prose';
  checked: boolean;
  indent: number;
  /** 1 to 6 for a heading, and 0 for any other line. */
  level: number;
}

const ADDRESS = String.raw`(?:https?://)?[\w.:-]{1,100}/[\w.-]{1,100}/[\w.-]{1,100}/(?:issues|pull)/\d+(?:[/?#][\w#=&/%-]{0,200})?`;
const SHORTHAND = String.raw`(?![cf]#)(?:[\w-]{1,100}/)?(?:[a-z\d][\w.-]{0,99})?#\d+|gh-\d+`;
/** The source of a pattern for one mention, which needs the `i` flag. */
export const MENTION = String.raw`(?<![\w/#&.-])(?:${ADDRESS}|${SHORTHAND})(?![a-z\d])`;

const MENTIONS = new RegExp(MENTION, 'gi');
const ISSUE_ADDRESS = new RegExp(`^${ADDRESS}$`, 'i');
/** People copy this line from the manual with its backticks. */
const DEPENDS_ON = /^depends[ -]on\b/i;
const RELATIVE_ADDRESS = /^(?:\.\.\/)+(?:issues|pull)\/(\d+)/;
const ALERT = /^>\s*\[!(?:note|tip|important|warning|caution)\]/i;
const RETRACTED_HTML = /<(del|s|strike)>.{0,1000}?<\/\1>/gis;
const ANCHOR = /<a\s[^<>]*?href="([^"<>]*)"[^<>]*>([^<]*)<\/a>/gi;
const TAG = /<\/?[a-z][a-z\d]*(?:\s[^<>]*)?\/?>/gi;
const START = /^(\s*)(?:(#{1,6})\s+|([-*+•]|\d{1,9}[.)])\s+(\[[ x]\]\s+)?)?/i;
const EMOJI = /\p{Extended_Pictographic}|(?<![\p{L}\p{N}]):[a-z][a-z\d_+-]{0,40}:/gu;
/** An underscore within a word may be part of a repository's name. */
const MARKS = /[\\*`]|\uFE0F|\u200D|(?<![^\s*([|])_+|(?<!_)_+(?=[*.,:;!?)\]]{0,4}(?:\s|$))/g;
const NUMBER_IN_WORDS = /(?<![\w/.-])(?:issue|pr|pull request)(?:#| #?)(?=\d)/gi;
const WRAPPED = /\b(blocked|depends?|dependent) *\r?\n *(?=(?:by|on|upon)\b)/gi;
/** Stands for text that is left out, so that the words around it do not run together. */
const GAP = '□';

/** Returns the author's own words, without quoted, struck-out or hidden text or code. Undefined if it cannot be parsed. */
export const plainLines = cachedLines(parseLines);

/** Returns the mentions as they were typed. */
export function mentionsIn(text: string): string[] {
  return text.match(MENTIONS) ?? [];
}

function parseLines(body: string, tree: Root): PlainLine[] {
  const { hidden, quoted } = findHidden(body, tree);
  const edits = [...hidden, ...quoted.map((span) => ({ ...span, text: GAP })), ...editsOf(body, tree)];
  return withoutInvisible(applyEdits(body, edits))
    .replaceAll('&nbsp;', ' ')
    .replace(RETRACTED_HTML, GAP)
    .replace(/<code>([^<]*)<\/code>/gi, (_, code: string) => codeText(code))
    .replace(ANCHOR, (_, url: string, words: string) => linkText(words, url))
    .replace(/<(?:h([1-6])|summary)\b[^<>]*>/gi, (_, level = '6') => `\n${'#'.repeat(Number(level))} `)
    .replace(/<li\b[^<>]*>/gi, '\n- ')
    .replace(/<(?:br|\/p|\/h[1-6]|\/summary)\b[^<>]*>(?![^\n]*\|)/gi, '\n')
    .replace(TAG, ' ')
    .replace(WRAPPED, '$1 ')
    .split(/\r\n?|\n/)
    .map(lineOf)
    .filter(({ text }) => text !== '');
}

function editsOf(body: string, tree: Root): TextEdit[] {
  const nodes = nodesOf(tree);
  const urls = new Map(nodes.flatMap((node) => (node.type === 'definition' ? [[node.identifier, node.url]] : [])));
  const replacementOf = (node: Nodes, source: string): string | undefined => {
    switch (node.type) {
      case 'blockquote':
        // An alert is written as a quote, but is the author's own.
        return ALERT.test(source) ? undefined : GAP;
      case 'code':
        // GitHub once showed such a block as a list of tasks.
        return node.lang === '[tasklist]' ? node.value : GAP;
      case 'inlineCode':
        return DEPENDS_ON.test(node.value) && startsLine(body, spanOf(node).start) ? node.value : codeText(node.value);
      case 'link':
        return linkText(textOf(node, { includeHtml: false, includeImageAlt: false }), node.url);
      case 'linkReference':
        return linkText(textOf(node, { includeHtml: false, includeImageAlt: false }), urls.get(node.identifier) ?? '');
      case 'delete':
      case 'definition':
      case 'image':
        return GAP;
      default:
        return undefined;
    }
  };
  return nodes.flatMap((node) => {
    const { start, end } = spanOf(node);
    const source = body.slice(start, end);
    // A heading can also be a line with a rule under it.
    if (node.type === 'heading' && source.split('\n').length === 2)
      return [{ start, end: start, text: `${'#'.repeat(node.depth)} ` }];
    if (node.type === 'tableRow' && !source.startsWith('|')) return [{ start, end: start, text: '|' }];
    const text = replacementOf(node, source);
    return text === undefined ? [] : [{ start, end, text }];
  });
}

function startsLine(body: string, offset: number): boolean {
  return /(?:^|\n)[\s\d*_+.)#-]*$/.test(body.slice(Math.max(0, offset - 20), offset));
}

/** People put a reference in code to keep GitHub from linking it. */
function codeText(code: string): string {
  const isReference = /^[\s,]*$/.test(code.replace(MENTIONS, '')) || /^[\w-]+\/[\w.-]+#\d/.test(code);
  return isReference ? code : GAP;
}

/** The address says which issue is meant, whatever number the words give. */
function linkText(words: string, url: string): string {
  const relative = RELATIVE_ADDRESS.exec(url)?.[1];
  const mention = relative ? `#${relative}` : ISSUE_ADDRESS.exec(url)?.[0];
  if (!mention) return /^\S+:\/\//.test(words) ? GAP : words;
  const rest = words.replace(NUMBER_IN_WORDS, '#').replace(MENTIONS, '').trim();
  return /^(?:blocked|depends)\b/i.test(rest) ? `${rest} ${mention}` : `${mention}${rest && ` (${rest})`}`;
}

function lineOf(source: string): PlainLine {
  const line = source.normalize('NFKC').replace(/^(?:\s?>)+ ?/, '');
  const [start = '', indent = '', hashes, bullet, box] = START.exec(line) ?? [];
  const text = line
    .slice(start.length)
    .replace(EMOJI, ' ')
    .replace(MARKS, '')
    .replace(/[<>\s]+/g, ' ')
    .replace(NUMBER_IN_WORDS, '#')
    .replace(/(#\d+)(?:[-–]|\.{2,3}| through )(?=#\d)/g, '$1 to ')
    .replace(/(#\d+)\/(?=#\d)/g, '$1, ')
    .trim();
  const listed = box ? 'task' : 'item';
  const unmarked = text.startsWith('|') ? 'row' : 'prose';
  return {
    text: /^[-=|: ]{3,}$/.test(text) ? '' : text,
    kind: hashes ? 'heading' : bullet ? listed : unmarked,
    checked: /x/i.test(box ?? ''),
    indent: indent.length,
    level: hashes?.length ?? 0,
  };
}
