import { printable, withoutInvisible } from './characters.js';
import { findHidden } from './hidden.js';
import { applyEdits, parseMarkdown, TOO_TANGLED } from './markdown.js';

/** Each way of hiding text needs one of these: HTML, a link or definition, a reference, a table, a long info string. */
const MAY_HIDE = /<|\][(:]|&[#\w]|\||(?:```|~~~)(?:[^\r\n]{32}|[ \t]*[^\s`~]\S*[ \t]+\S+[ \t]+\S)|-:|:-/;

/** What a person sees of a text on GitHub, and otherwise the same bytes. */
export function visibleMarkdown(text: string): string {
  if (!MAY_HIDE.test(text)) return withoutInvisible(text);
  const tree = parseMarkdown(text);
  if (!tree) return `(Armature left this text out: ${TOO_TANGLED}.)`;
  // Invisible characters go last. One before a fence stops it being a fence, and so changes what is hidden.
  return withoutInvisible(applyEdits(text, findHidden(text, tree).hidden));
}

/** A log or a command's output, without what a terminal or a page would hide. */
export function visibleLog(text: string): string {
  const log = printable(text);
  // A comment that never closes hides nothing in a log, and the failure may well come after it.
  const closed = log.lastIndexOf('-->') + '-->'.length;
  const uncommented = log.slice(0, closed).replace(/<!(?=--).*?-->/gs, '') + log.slice(closed);
  return uncommented
    .replace(/!\[(?:[^[\]]|\[[^[\]]*\])*\](?=[([])/g, '![]')
    .replace(/<img\b[^<>]*>/gi, (tag) => tag.replace(/\s(?:alt|title)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)/gi, ''));
}
