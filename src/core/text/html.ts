import type { Nodes } from 'mdast';
import { ErrorCodes, Token, Tokenizer } from 'parse5';
import { applyEdits, type Edit, type Span, spanOf } from './markdown.js';

const names = (list: string): Set<string> => new Set(list.split(' '));

/** GitHub drops any other tag, and shows what is inside it. */
const RENDERED = names(
  'a abbr b bdo blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr ' +
    'i img ins kbd li mark ol p picture pre q rt ruby s samp small source span strike strong sub summary sup table ' +
    'tbody td tfoot th thead time tr tt ul var wbr',
);
/** Left unclosed, these are words in a sentence, and GitHub shows them so. */
const SHOWN_AS_TEXT = names('iframe noembed noframes plaintext script style textarea title xmp');
const HIDING = names('audio iframe math noembed noframes noscript rp script style svg template title video');
const QUOTING = names('blockquote code kbd pre q samp tt');
const EMPTY = names('br hr img input source wbr');
const SEEN_ATTRIBUTES = names('a.href img.src details.open');
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?![.\d])/i;

interface Tag extends Span {
  token: Token.TagToken;
}

/** What a document's raw HTML hides from a reader, and what it quotes. */
export function readHtml(text: string, nodes: Nodes[]): { hidden: Edit[]; quoted: Span[] } {
  const html = nodes.filter((node) => node.type === 'html').map(spanOf);
  if (html.length === 0) return { hidden: [], quoted: [] };
  const { tags, comments } = tokenize(onlyHtml(text, html));
  const hidden: Edit[] = [...comments, ...tags.flatMap(hiddenInTag)];
  const quoted: Span[] = [];
  for (const { tag, end } of elements(tags)) {
    const { tagName } = tag.token;
    const span = (): Span => ({ start: tag.start, end: end ?? endOfUnclosed(text, tag) });
    if (hides(tag.token) && (end !== undefined || !SHOWN_AS_TEXT.has(tagName))) hidden.push(span());
    else if (QUOTING.has(tagName)) quoted.push(span());
  }
  return { hidden, quoted };
}

/** Blanks the Markdown between the spans, since it is escaped when rendered and can end no comment or tag. */
function onlyHtml(text: string, html: Span[]): string {
  const gaps = [...html, { start: text.length }].map(({ start: end }, index) => {
    const start = html[index - 1]?.end ?? 0;
    return { start, end, text: ' '.repeat(end - start) };
  });
  return applyEdits(
    text,
    gaps.filter(({ text }) => text !== ''),
  );
}

function tokenize(html: string): { tags: Tag[]; comments: Span[] } {
  const tags: Tag[] = [];
  const comments: Span[] = [];
  let read = 0;
  const locate = ({ location }: Token.Token): Span => {
    read = location?.endOffset ?? read;
    return { start: location?.startOffset ?? read, end: read };
  };
  const onTag = (token: Token.TagToken): void => void tags.push({ ...locate(token), token });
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

function hides({ tagName, attrs }: Token.TagToken): boolean {
  return (
    HIDING.has(tagName) ||
    attrs.some(({ name, value }) => name === 'hidden' || (name === 'style' && HIDING_STYLE.test(value)))
  );
}

function hiddenInTag({ start, end, token: { type, tagName, attrs } }: Tag): Edit[] {
  if (!RENDERED.has(tagName) && !SHOWN_AS_TEXT.has(tagName)) return [{ start, end }];
  if (attrs.length === 0) return [];
  if (type === Token.TokenType.END_TAG) return [{ start, end, text: `</${tagName}>` }];
  const seen = attrs
    .filter(({ name, value }) => SEEN_ATTRIBUTES.has(`${tagName}.${name}`) && !/[\s"]/.test(value))
    .map(({ name, value }) => (name === 'open' ? ' open' : ` ${name}="${value}"`));
  return [{ start, end, text: `<${tagName}${seen.join('')}>` }];
}
