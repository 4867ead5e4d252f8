import type { Root } from 'mdast';
import { hasInvisible, revealingEdits, withoutInvisible } from './characters.js';
import { findHidden } from './hidden.js';
import { applyEdits, isCode, nodesOf, parseMarkdown, spanOf, type TextEdit, TOO_COMPLEX, within } from './markdown.js';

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
