// Keeps secrets out of whatever leaves the process. Each exit scrubs, so no message has to take care of its own.
import { jsonIn } from './json.js';

const HIDDEN = '[secret]';
/** Hiding a shorter one would hide ordinary words too. */
const MIN_LENGTH = 8;
/** So much of a secret gives it away where the rest was cut off. */
const PIECE_LENGTH = 10;
/** Such as `development` or `password123`, which people's text and code hold by right. */
const ORDINARY = /^(.{0,11}|[a-z _-]{0,19})$/i;

const INSTALLATION_TOKEN = /\bghs_[\w.-]{30,}/g;
const KEY_SHAPES = new RegExp(
  [
    /\b(gh[psuro]|github_pat)_[\w.-]{20,}/,
    /(?<![\w-])sk-(?=[\w-]*\d)[\w-]{20,}/,
    /\bnpm_[A-Za-z0-9]{36}/,
    /-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=\\]*(-----END [A-Z ]*-----)?/,
    // The same in base64.
    /LS0tLS1CRUdJTi[\w+/=]+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const URL_CREDENTIALS = /(?<=:\/\/)[^\s/?#"'<>]+(?=@)/g;
/** How providers quote a key: `sk-proj-****abcd`, `sk-...abcd`. */
const MASKED = /(?<![\w*.•-])([\w-]*)(?:\*{2,}|\.{3,}|…|•+)([\w-]*)/g;
const LONG_WORD = new RegExp(`[\\w+/=-]{${PIECE_LENGTH},}`, 'g');

export class Secrets {
  readonly #values = new Set<string>();
  readonly #pieces = new Set<string>();
  /** Every way to write each value, the longest first. */
  #spellings: string[] = [];
  /** Of these, the ones that can be nothing but the secret. */
  #unmistakable: string[] = [];

  constructor(values: readonly string[] = []) {
    for (const value of values) this.add(value);
  }

  add(value: string): void {
    if (value.length < MIN_LENGTH || this.#values.has(value)) return;
    this.#values.add(value);
    const lines = value.split(/\s*(?:\n|\\n)\s*/).filter((line) => !ORDINARY.test(line) && !line.startsWith('-----'));
    const spellings = [...spellingsOf(value), ...lines];
    this.#spellings = longestFirst([...this.#spellings, ...spellings]);
    if (ORDINARY.test(value)) return;
    this.#unmistakable = longestFirst([...this.#unmistakable, ...spellings]);
    for (const piece of lines.flatMap(piecesOf)) if (/[\dA-Z]/.test(piece)) this.#pieces.add(piece);
  }

  /** For what people and agents wrote, which must otherwise stay as it is: it hides only what is certainly a secret. */
  readonly scrub = (text: string): string => hide(text, this.#unmistakable).replace(INSTALLATION_TOKEN, HIDDEN);

  /** For errors, logs and transcripts: it also hides parts of secrets, and whatever looks like one. */
  readonly scrubDiagnostic = (text: string): string =>
    hide(text, this.#spellings)
      .replace(KEY_SHAPES, HIDDEN)
      .replace(URL_CREDENTIALS, HIDDEN)
      .replace(MASKED, (word, start: string, end: string) => (this.#isMasked(start, end) ? HIDDEN : word))
      .replace(LONG_WORD, (word) => (piecesOf(word).some((piece) => this.#pieces.has(piece)) ? HIDDEN : word));

  /**
   * Puts stars for secrets, so that the length stays. It holds back only an end that may be the start of one, and so
   * delays no event of a stream.
   */
  async *scrubStream(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    // In Latin-1 each byte is one character, so any bytes survive.
    const spellings = this.#unmistakable.map((spelling) => Buffer.from(spelling).toString('latin1'));
    let held = '';
    for await (const chunk of chunks) {
      const text = hide(held + chunk.toString('latin1'), spellings, (found) => '*'.repeat(found.length));
      const end = Math.min(text.length, ...spellings.map((spelling) => startOfUnfinished(spelling, text)));
      held = text.slice(end);
      if (end > 0) yield Buffer.from(text.slice(0, end), 'latin1');
    }
    if (held) yield Buffer.from(held, 'latin1');
  }

  #isMasked(start: string, end: string): boolean {
    if (end.length < 3 && start.length < MIN_LENGTH) return false;
    return [...this.#values].some((value) => !ORDINARY.test(value) && value.startsWith(start) && value.endsWith(end));
  }
}

/** All that this process has been given. There is one set, so that no exit can be wired up without it. */
export const secrets = new Secrets();

/** `JSON.stringify` with each string scrubbed by itself, so that the result is still JSON. */
export function scrubbedJson(value: unknown, scrub = secrets.scrub): string {
  return JSON.stringify(value, (_key, part: unknown) => (typeof part === 'string' ? scrub(part) : part));
}

/** For an error that may be JSON, in which any character can be escaped. Without a secret it stays byte for byte. */
export function scrubErrorBody(text: string, known: Secrets): string {
  const json = jsonIn(text);
  if (json === undefined) return known.scrubDiagnostic(text);
  const scrubbed = scrubbedJson(json, known.scrubDiagnostic);
  return known.scrub(scrubbed === JSON.stringify(json) ? text : scrubbed);
}

/** Whatever has the shape of a well-known kind of key or token. */
export function keysIn(text: string): string[] {
  return text.match(KEY_SHAPES) ?? [];
}

function spellingsOf(value: string): string[] {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const inBase64 = [0, 1, 2].flatMap((offset) => {
    // Inside a longer text, the characters at both ends depend on its neighbours too.
    const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(value)]);
    const own = (encoded: string): string =>
      encoded.slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
    return [own(bytes.toString('base64')), own(bytes.toString('base64url'))];
  });
  const escaped = [inJson(value), inJson(inJson(value)), inJson(value).replaceAll('/', '\\/')];
  return [value, ...escaped, encodeURIComponent(value), ...inBase64];
}

function longestFirst(texts: string[]): string[] {
  return [...new Set(texts)].sort((one, other) => other.length - one.length);
}

function hide(text: string, spellings: string[], standIn = (_found: string): string => HIDDEN): string {
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, standIn), text);
}

function piecesOf(text: string): string[] {
  return Array.from({ length: text.length - PIECE_LENGTH + 1 }, (_, at) => text.slice(at, at + PIECE_LENGTH));
}

/** Where `text` starts to spell `spelling` and then ends; otherwise its length. */
function startOfUnfinished(spelling: string, text: string): number {
  let at = Math.max(0, text.length - spelling.length + 1);
  while (!spelling.startsWith(text.slice(at))) at++;
  return at;
}
