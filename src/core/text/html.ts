import type { Nodes } from 'mdast';
import { ErrorCodes, Token, Tokenizer } from 'parse5';
import { applyEdits, type Span, spanOf, type TextEdit, within } from './markdown.js';

const names = (list: string): Set<string> => new Set(list.split(' '));

/** GitHub drops any other tag, and shows what is inside it. */
const RENDERED = names(
  'a abbr b bdo blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr ' +
    'i img ins kbd li mark ol p picture pre q rt ruby s samp small source span strike strong sub summary sup table ' +
    'tbody td tfoot th thead time tr tt ul var wbr',
);
/** GitHub shows these tags as text. */
const SHOWN_AS_TEXT = names('iframe noembed noframes plaintext script style textarea title xmp');
const HIDING = names('audio iframe math noembed noframes noscript rp script style svg template title video');
/** With no source there is no player, so an unclosed one hides nothing. */
const PLAYERS = names('audio video');
const QUOTING = names('blockquote code kbd pre q samp tt');
const EMPTY = names('br hr img input source wbr');
const TEXT_BLOCKS = names('heading paragraph tableCell');
const SEEN_ATTRIBUTES = names('a.href img.src details.open');
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?![.\d])/i;
/** Types and components are capitalised, and HTML elements are not. */
const CAPITALISED = /^[A-Z](?![A-Z\d]+$)/;
/** HTML takes Java's wildcard types for comments. Neither they nor the usual doctype can hold a sentence. */
const WORD_LIKE_COMMENT = /^<(?:\?(?: (?:extends|super) [\w.]{1,40})?|!doctype html)>$/i;
const MAX_NAME_LENGTH = 40;
const MAX_WORD_LIKE_LENGTH = 80;
/** Enough for `<T extends Base>` and `<path to file>`. */
const MAX_BARE_WORDS = 2;

interface Tag extends Span {
  /** In the case that it was typed in. */
  name: string;
  /** Whether an attribute is given twice. The token has only the first. */
  repeats: boolean;
  token: Token.TagToken;
}

/** Returns what a document's raw HTML hides from a reader, and what it quotes. */
export function readHtml(text: string, nodes: Nodes[]): { hidden: TextEdit[]; quoted: Span[] } {
  const html = nodes.filter((node) => node.type === 'html').map(spanOf);
  if (html.length === 0) return { hidden: [], quoted: [] };
  const { tags, comments } = tokenize(onlyHtml(text, html));
  const hidden: TextEdit[] = [
    ...comments.filter(({ start, end }) => !WORD_LIKE_COMMENT.test(text.slice(start, end))),
    ...tags.flatMap(hiddenInTag),
  ];
  const quoted: Span[] = [];
  const isInSentence = within(nodes.filter(({ type }) => TEXT_BLOCKS.has(type)).map(spanOf));
  for (const { tag, end } of elements(tags)) {
    // GitHub may hide what follows `Promise<Template>`, but that names a type, and the writer meant the rest to be read.
    const isName = CAPITALISED.test(tag.name) && isInSentence(tag.start);
    const isWord = end === undefined && tag.token.attrs.length === 0 && (isName || PLAYERS.has(tag.token.tagName));
    const span = (): Span => ({ start: tag.start, end: end ?? endOfUnclosed(text, tag) });
    if (!isWord && hides(tag, end !== undefined)) {
      // An unclosed tag stays, with an ellipsis to show that the rest was removed.
      hidden.push(end === undefined && isWordLike(tag) ? { ...span(), start: tag.end, text: '…' } : span());
    } else if (QUOTING.has(tag.token.tagName)) quoted.push(span());
  }
  return { hidden, quoted };
}

/** Blanks the Markdown between the spans, since it is escaped when rendered and can end no comment or tag. */
function onlyHtml(text: string, html: Span[]): string {
  const gaps = [...html, { start: text.length }].map(({ start: end }, index) => {
    const start = html[index - 1]?.end ?? 0;
    return { start, end, text: ' '.repeat(end - start) };
  });
  return applyEdits(text, gaps);
}

function tokenize(html: string): { tags: Tag[]; comments: Span[] } {
  const tags: Tag[] = [];
  const comments: Span[] = [];
  let read = 0;
  let repeats = false;
  const locate = ({ location }: Token.Token): Span => {
    read = location?.endOffset ?? read;
    return { start: location?.startOffset ?? read, end: read };
  };
  const onTag = (token: Token.TagToken): void => {
    const span = locate(token);
    const at = span.start + (token.type === Token.TokenType.END_TAG ? '</' : '<').length;
    tags.push({ ...span, token, name: html.slice(at, at + token.tagName.length), repeats });
    repeats = false;
  };
  const onComment = (token: Token.Token): void => void comments.push(locate(token));
  const ignore = (): void => {};
  new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onStartTag: onTag,
      onEndTag: onTag,
      onComment,
      onDoctype: onComment,
      onCharacter: ignore,
      onNullCharacter: ignore,
      onWhitespaceCharacter: ignore,
      onEof: ignore,
      onParseError: ({ code }) => {
        if (code === ErrorCodes.duplicateAttribute) repeats = true;
        if (code === ErrorCodes.eofInTag) comments.push({ start: html.indexOf('<', read), end: html.length });
      },
    },
  ).write(html, true);
  return { tags, comments };
}

/** Each start tag, with the end of its element if that is closed. */
function elements(tags: Tag[]): { tag: Tag; end?: number }[] {
  const all: { tag: Tag; end?: number }[] = [];
  const open = new Map<string, typeof all>();
  for (const tag of tags) {
    const { type, tagName, selfClosing } = tag.token;
    const stack = open.get(tagName) ?? [];
    open.set(tagName, stack);
    if (type === Token.TokenType.END_TAG) {
      const element = stack.pop();
      if (element) element.end = tag.end;
    } else if (!EMPTY.has(tagName) && !(selfClosing && (tagName === 'svg' || tagName === 'math'))) {
      const element = { tag };
      all.push(element);
      stack.push(element);
    }
  }
  return all;
}

/** An element opened in mid-sentence ends with its paragraph. */
function endOfUnclosed(text: string, { start, token }: Tag): number {
  const endsWithParagraph = /\S *$/.test(text.slice(Math.max(0, start - 4), start).replace(/.*\n/s, ''));
  if (!endsWithParagraph || /^(?:template|blockquote|div|pre)$/.test(token.tagName)) return text.length;
  return start + text.slice(start).search(/\n[ \t\r]*\n|$/);
}

function hides({ name, token: { tagName, attrs } }: Tag, isClosed: boolean): boolean {
  if (SHOWN_AS_TEXT.has(tagName) && (!isClosed || CAPITALISED.test(name))) return false;
  if (HIDING.has(tagName)) return true;
  if (CAPITALISED.test(name) && !RENDERED.has(tagName)) return false;
  return attrs.some(({ name, value }) => name === 'hidden' || (name === 'style' && HIDING_STYLE.test(value)));
}

/** Like `<User>` or `<Button size="lg" />`. GitHub does not show it, but it was meant to be read, and holds no sentence. */
function isWordLike({ start, end, name, repeats, token: { attrs } }: Tag): boolean {
  return (
    !repeats &&
    name.length <= MAX_NAME_LENGTH &&
    end - start <= MAX_WORD_LIKE_LENGTH &&
    attrs.filter(({ value }) => value === '').length <= MAX_BARE_WORDS &&
    attrs.every((attribute) => !/^(?:alt|title)$/.test(attribute.name) && !/\s/.test(attribute.value))
  );
}

function hiddenInTag(tag: Tag): TextEdit[] {
  const { start, end, name } = tag;
  const { type, tagName, attrs, selfClosing } = tag.token;
  const isElement = RENDERED.has(tagName);
  if ((!isElement || CAPITALISED.test(name)) && isWordLike(tag)) return [];
  if (name.length > MAX_NAME_LENGTH) return [{ start, end }];
  if (attrs.length === 0) return [];
  if (type === Token.TokenType.END_TAG) return [{ start, end, text: `</${name}>` }];
  if (!isElement) return [{ start, end, text: `<${name} …${selfClosing ? ' /' : ''}>` }];
  const seen = attrs
    .filter(({ name, value }) => SEEN_ATTRIBUTES.has(`${tagName}.${name}`) && !/[\s"]/.test(value))
    .map(({ name, value }) => (name === 'open' ? ' open' : ` ${name}="${value}"`));
  return [{ start, end, text: `<${name}${seen.join('')}>` }];
}
