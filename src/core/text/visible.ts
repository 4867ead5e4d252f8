import type { Code, Definition, FootnoteDefinition, Link, LinkReference, Nodes, Root, Table } from 'mdast';
import { parseFragment } from 'parse5';
import { hasInvisible, revealingEdits, withoutInvisible } from './characters.js';
import { readHtml } from './html.js';
import {
  applyEdits,
  isCode,
  nodesOf,
  parseMarkdown,
  type Span,
  spanOf,
  type TextEdit,
  TOO_COMPLEX,
  within,
} from './markdown.js';

/** Each way of hiding text needs one of these: HTML, a link or definition, a reference, a table, a long info string. */
const MAY_HIDE = /<|\][(:]|&[#\w]|\||(?:```|~~~)(?:[^\r\n]{32}|[ \t]*[^\s`~]\S*[ \t]+\S+[ \t]+\S)|-:|:-/;
/** Tag characters and variation selectors each stand for a letter or a byte, so their marks would spell hidden text out. */
const SPELLS_TEXT = /[\u{E0000}-\u{E0FFF}]/u;

/** Removes what GitHub hides from a reader, and leaves every other byte as it is. */
export function visibleMarkdown(text: string): string {
  if (!MAY_HIDE.test(text) && !hasInvisible(text)) return text;
  const tree = parseMarkdown(text);
  if (!tree) return `(Armature left this text out: ${TOO_COMPLEX}.)`;
  // Invisible characters go last. One before a fence stops it being a fence, and so changes what is hidden.
  return withoutInvisible(applyEdits(text, [...findHidden(text, tree).hidden, ...invisibleInCode(text, tree)]));
}

/** In code, an invisible character may be the very thing that is reported. */
function invisibleInCode(text: string, tree: Root): TextEdit[] {
  const isInCode = within(nodesOf(tree).filter(isCode).map(spanOf));
  return revealingEdits(text).filter(({ start, end }) => isInCode(start) && !SPELLS_TEXT.test(text.slice(start, end)));
}

const CHARACTER_REFERENCE = /&(?:#\d+;?|#x[\da-f]+;?|[a-z]{2,32};)/gi;
const ESCAPED_TAG = /&lt;(?=\/?[a-z][^\r\n;]{0,200}>)/gi;
const FENCE_OPENING = /^((?:`{3,}|~{3,})[ \t]*(?:\S{1,32}(?!\S)(?:[ \t]+\S{1,32}(?!\S))?)?)([^\r\n]*)/;
/** A link's label is not shown either, so one that could hold a sentence is removed. */
const SHORT_LABEL = /^\S{1,24}(?: \S{1,16})?$/;

/** Returns the edits that remove all that GitHub does not show of a document, and the spans that its HTML quotes. */
export function findHidden(text: string, tree: Root): { hidden: TextEdit[]; quoted: Span[] } {
  const nodes = nodesOf(tree);
  const html = readHtml(text, nodes);
  const unrendered = [...html.hidden, ...nodes.flatMap((node) => (node.type === 'table' ? surplusCells(node) : []))];
  const isInCode = within(nodes.filter(isCode).map(spanOf));
  const hidden = [
    ...unrendered,
    ...hiddenInMarkdown(text, tree, within(unrendered)),
    ...invisibleReferences(text, isInCode),
    ...escapedTags(text, isInCode),
  ];
  return { hidden, quoted: html.quoted };
}

function hiddenInMarkdown(text: string, tree: Root, isUnrendered: (offset: number) => boolean): TextEdit[] {
  const definitions = nodesOf(tree).filter((node) => node.type === 'definition' || node.type === 'footnoteDefinition');
  // Of two with one label, the first wins.
  const links = new Map<string, Definition>();
  const footnotes = new Map<string, FootnoteDefinition>();
  for (const node of definitions.toReversed()) {
    if (node.type === 'definition') links.set(node.identifier, node);
    else footnotes.set(node.identifier, node);
  }

  const edits: TextEdit[] = [];
  // Grows while it is read: a definition is shown once something shown refers to it.
  const shown = new Set<Nodes>([tree]);
  for (const part of shown) {
    for (const node of nodesOf(part, (inner) => inner === part || inner.type !== 'footnoteDefinition')) {
      if (isUnrendered(spanOf(node).start)) continue;
      const target = 'referenceType' in node ? links.get(node.identifier) : undefined;
      const footnote = node.type === 'footnoteReference' ? footnotes.get(node.identifier) : undefined;
      const edit = hiddenInNode(text, node, target?.url ?? '');
      if (edit) edits.push(edit);
      else if (target) shown.add(target);
      if (footnote) shown.add(footnote);
    }
  }
  const unused = definitions.filter((node) => !shown.has(node)).map(spanOf);
  const isUnused = within(unused);
  return [...unused, ...edits.filter(({ start }) => !isUnused(start))];
}

function hiddenInNode(text: string, node: Nodes, targetUrl: string): TextEdit | undefined {
  switch (node.type) {
    case 'image':
    case 'imageReference':
      return { ...spanOf(node), text: `![](${destination(node.type === 'image' ? node.url : targetUrl)})` };
    case 'link':
      return node.title || node.children.length === 0 || /\s/.test(node.url) ? plainLink(node, node.url) : undefined;
    case 'linkReference':
      return node.children.length === 0 || (node.referenceType === 'full' && !SHORT_LABEL.test(node.identifier))
        ? plainLink(node, targetUrl)
        : undefined;
    case 'definition':
      return node.title || /\s/.test(node.url)
        ? { ...spanOf(node), text: `[${node.label}]: ${destination(node.url)}` }
        : undefined;
    case 'code':
      return surplusInfo(text, node);
    default:
      return undefined;
  }
}

/** Keeps only a link's words and address. A link with no words is invisible, so it is removed. */
function plainLink(link: Link | LinkReference, url: string): TextEdit {
  const last = link.children.at(-1);
  return last ? { start: spanOf(last).end, end: spanOf(link).end, text: `](${destination(url)})` } : spanOf(link);
}

function destination(url: string): string {
  return url.replace(/\s.*/s, '');
}

function surplusInfo(text: string, code: Code): TextEdit | undefined {
  const { start, end } = spanOf(code);
  const [opening = '', kept = '', surplus = ''] = (code.lang && FENCE_OPENING.exec(text.slice(start, end))) || [];
  return surplus.trim() ? { start: start + kept.length, end: start + opening.length } : undefined;
}

function surplusCells({ children: rows }: Table): TextEdit[] {
  const width = rows[0]?.children.length ?? 0;
  return rows.flatMap((row) => {
    const first = row.children[width];
    return first ? [{ start: spanOf(first).start, end: spanOf(row).end, text: '|' }] : [];
  });
}

/** Decodes references to invisible characters, such as `&#8203;`, so that they are treated like the characters. */
function invisibleReferences(text: string, isInCode: (offset: number) => boolean): TextEdit[] {
  return [...text.matchAll(CHARACTER_REFERENCE)].flatMap(({ 0: reference, index }) => {
    if (isInCode(index)) return [];
    const [node] = parseFragment(reference).childNodes;
    const character = node && 'value' in node ? node.value : '';
    return hasInvisible(character) ? [{ start: index, end: index + reference.length, text: character }] : [];
  });
}

/** Armature files a planner's `List<User>` as `List&lt;User>`, which is to be read as it was written. */
function escapedTags(text: string, isInCode: (offset: number) => boolean): TextEdit[] {
  return [...text.matchAll(ESCAPED_TAG)]
    .filter(({ index }) => !isInCode(index))
    .map(({ 0: reference, index }) => ({ start: index, end: index + reference.length, text: '<' }));
}
