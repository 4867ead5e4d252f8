import { stripVTControlCharacters } from 'node:util';
import type { TextEdit } from './markdown.js';

const INVISIBLE = /(?![\t\n\r])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}\uFFF9-\uFFFB]/u;
const JOINING_SCRIPTS = 'Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt'
  .split(' ')
  .map((script) => `\\p{scx=${script}}`)
  .join('');
/** Sequences in which an invisible character changes what is seen. */
const NEEDED = [
  String.raw`(?=\p{Emoji}\p{Emoji_Modifier}?[\u200D\uFE0F\u{E0067}])\p{RGI_Emoji}`,
  String.raw`\p{Extended_Pictographic}[\uFE0E\uFE0F]`,
  String.raw`\p{sc=Han}[\uFE00-\uFE02\u{E0100}-\u{E011F}]`,
  String.raw`[\p{sc=Mong}&&\p{L}][\u180B-\u180F]`,
  String.raw`[[[${JOINING_SCRIPTS}]&&[\p{L}\p{M}]]--\p{Default_Ignorable_Code_Point}][\u200C\u200D]`,
];
const NEEDED_OR_INVISIBLE = new RegExp(`(${NEEDED.join('|')})|${INVISIBLE.source}`, 'gv');
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's titles and links, which Node leaves half there
const TERMINAL_STRING = /\x1b[\]P^_][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours
const COLOUR = /\x1b\[[\d;:]*[mK]/g;

export function hasInvisible(text: string): boolean {
  return INVISIBLE.test(text);
}

export function withoutInvisible(text: string): string {
  return hasInvisible(text) ? text.replace(NEEDED_OR_INVISIBLE, '$1') : text;
}

/** Replaces each invisible character with a mark such as `<U+200B>`. */
export function revealed(text: string): string {
  if (!hasInvisible(text)) return text;
  return text.replace(NEEDED_OR_INVISIBLE, (found, needed?: string) => needed ?? markOf(found));
}

/** What `revealed` changes, for a caller that wants only some of it. */
export function revealingEdits(text: string): TextEdit[] {
  return [...text.matchAll(NEEDED_OR_INVISIBLE)].flatMap(({ 0: found, 1: needed, index }) =>
    needed ? [] : [{ start: index, end: index + found.length, text: markOf(found) }],
  );
}

export function markOf(character: string): string {
  return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
}

export function withoutColours(output: string): string {
  return output.replace(COLOUR, '');
}

/** Removes terminal escapes, control characters and invisible characters. */
export function printable(text: string): string {
  return hasInvisible(text) ? withoutInvisible(stripVTControlCharacters(text.replace(TERMINAL_STRING, ''))) : text;
}

/** Explains why a file seems not to be UTF-8, as the end of a sentence about the file. */
export function whyGarbled(text: string): string | undefined {
  if (text.includes('\0')) return 'has NUL characters, so it seems to be saved as UTF-16. Save it as UTF-8';
  const at = text.indexOf('\uFFFD');
  // If other non-ASCII characters decoded properly, the replacement character is intended.
  if (at === -1 || /[^\p{ASCII}\uFFFD]/u.test(text)) return undefined;
  return `has a character on line ${text.slice(0, at).split('\n').length} that is not UTF-8. Save it as UTF-8`;
}

/** The start of a text, with an ellipsis if it was cut. `maxLength` counts UTF-16 units, the ellipsis included. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  if (maxLength < 1) return '';
  return `${text.slice(0, new Intl.Segmenter().segment(text).containing(maxLength - 1)?.index)}…`;
}

/** The end of a text, measured as `shorten` measures. */
export function tailOf(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const lastDropped = new Intl.Segmenter().segment(text).containing(text.length - maxLength);
  return lastDropped ? `…${text.slice(lastDropped.index + lastDropped.segment.length)}` : '';
}
