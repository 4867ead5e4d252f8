// Which issues a text says that it waits for. A label, such as "Blocked by:" or a heading, covers all that is listed
// after it. In a sentence it matters who waits: "This depends on the schema in #3" names a blocker, and "The format
// depends on the locale, as in #3" and "#4 depends on #3" do not.
import { MENTION, mentionsIn, type PlainLine, plainLines } from './mentions.js';

const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `i${flags}`);

/** Words that hardly mean anything but a blocker. */
const FIRM =
  '(?:depends?|dependent|dependant|dependency)[ _-]?(?:on|upon)|(?:hard-)?blocked[ _(-]{0,2}(?:by|on|until|behind)|gated (?:on|by)|' +
  "on hold (?:until|for|pending)|(?:can(?:not|'t| not| only)) (?:start|begin|proceed|be (?:started|done|merged)) (?:until|before|without|after|once)";
/** Words that mean one only right before a mention. */
const LOOSE =
  'requires?|needs?|wait(?:s|ing)? (?:on|for|until)|awaiting|(?:do|start|begin|done|started|comes?|implement) (?:this |it )?(?:only )?(?:after|once)';
const NOUN = 'dependenc(?:y|ies)|deps|blockers?|blocked|blocking issues?|pre-?req(?:uisite)?s?';
const FINISHES =
  '(?:(?:is|are|gets?|has been|have been) (?:merged|done|closed|fixed|resolved|finished|completed?|in)|lands?|merges?|ships?)';
const MENTIONS = `${MENTION}(?: ?\\([^()]{0,200}\\))?(?:(?:[ ,&+/、]| and | or | to ){1,4}${MENTION}(?: ?\\([^()]{0,200}\\))?){0,300}`;

const CUE = pattern(`(?<![\\w-])(?:(${FIRM})|${LOOSE}|(${NOUN})(?=(?: ?\\([^()]{0,20}\\))? ?[:=–—]))(?![a-z\\d])`, 'g');
const LABEL = pattern(
  `^[^\\p{L}]*(?:(?:hard|direct|upstream|known|open|issue|task|any|(?:is|does) this(?: issue)?) )?(?:(${FIRM})|${NOUN}|requires|wait(?:s|ing) (?:on|for))` +
    `(?: (?:any )?(?:other )?(?:anything|issues?|prs?|pull requests?))?(?: ?(?:/|&|and) ?(?:${FIRM}|${NOUN}|risks|notes))?(?: ?\\([^()]*\\))?[^\\p{L}\\p{N}□]*$`,
  'u',
);
const DIRECTLY = pattern(
  `^[ :(\\[]*(?:(?:the|both|issues|prs|merging|landing|completion of|work (?:in|on|from)) )*(${MENTIONS})`,
);
/** As in "the API from #3". What was only reported or discussed there is nothing to wait for. */
const SOURCE = pattern(
  `^ [^,;:()#]{1,80}(?<!\\b(?:as|reported|described|discussed|mentioned|noted|seen|shown|bug|crash|error)) (?:in|from) ${MENTIONS}`,
);
/** Ways to say it with the blocker first. */
const FRONTED = [
  `^(?:only )?(?:after|once|pending):? (${MENTIONS})(?: ${FINISHES}\\b|\\.?$)`,
  `(${MENTIONS}) (?:must|should|has to|have to|needs? to) (?:be \\w+|land|merge|ship|go in) (?:first|before this)\\b`,
  `(${MENTIONS}) (?:blocks?|(?:is|are) (?:blocking|an? (?:blocker|prerequisite) (?:for|of|to))) this\\b`,
].map((source) => pattern(source));

const ADVERBS = '(?: (?:\\w+ly|also|still|now|be|being|been|yet|even|longer|an?|any|hard))*';
const DENIED = pattern(
  `(?:\\b(?:not|no|never|nor|nothing|was|were|previously|formerly|originally|used to|had|without)|n't)${ADVERBS}(?: (?:need|have) to)? ?$|\\b(?:if|whether|unless|does this|is this)\\b[^,]*$`,
);
const THIS_ISSUE = pattern(
  `(?:^|[,:(] ?|\\b(?:but|and|that|so|think|as|because) )(?:(?:the )?(?:work|implementation)|(?:work on )?this(?: (?:issue|task|ticket|story|work|one|feature|change|item|epic))?|we|status:?|currently|still|also|now)` +
    `(?: is| are|'s|'re| has| will| would)?${ADVERBS} ?$`,
);
const ANOTHER_ISSUE = pattern(
  `${MENTION},?(?: (?:which|that|is|are|also|itself|will))* ?$|\\b(?:that|which)(?: (?:is|are))? $`,
);
const ONLY_MENTIONS = pattern(`^${MENTIONS}[.,]?$`);
const ANY_MENTION = pattern(MENTION);
const STARTS_WITH_MENTION = pattern(`^[^\\p{L}\\p{N}#]*${MENTION}`, 'u');
/** What follows is about issues that are no blockers. */
const ASIDE = pattern(
  '(?<![\\w/.-])(?:(?:see|cf|(?:un)?like|regression|which (?:was|were)|as (?:in|with|\\w+ed)|(?:required|needed|used|followed) by|(?:related|similar) to|part of|' +
    `(?:not|no longer|was|previously|formerly) (?:${FIRM}))(?![\\w/#-])|` +
    '(?:blocks|blocking|unblocks|enables|dependents|related|relates|refs?|parent(?: epic)?|epic|follow-?ups?|duplicate|supersedes|closes|fixes|not|was)' +
    `(?: (?:issues?|to|of|on|by))?(?= ?(?:[:|]|$|${MENTION})))`,
);
const NOTHING = /^[^\p{L}\p{N}#]*(?:none|nothing|nope|no|n\/a)(?![\w/#-])/iu;
const WAITS_FOR_THIS = /\b(?:on|by|for|needs|requires) this\b/i;
/** The boxes that a template has its user tick, such as "I have read #1". */
const PLEDGE = /^(?:I|please)\b/i;
const QUOTATION = /"[^"]{0,200}"|“[^”]{0,200}”|(?<!\w)'[^']{0,200}'(?!\w)/g;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|cf|vs))[.!?。](?: |$)| [·•|] /i;
const BREAKS_OFF = /(?:[:,&]|\b(?:and|on|upon|by|in|until))$/i;
const MAY_NAME_BLOCKER = /depend|block|deps|req|need|wait|gated|hold|after|once|until|before|without|first/i;
const RANGE = /(?<![\w/.-])#(\d{1,9}) to #(\d{1,9})\b/g;
/** A wider one is more likely two issues with a dash between them. */
const MAX_RANGE = 20;
/** No subject is longer, and each look back would otherwise cost the whole line. */
const MAX_SUBJECT_LENGTH = 200;

/** An epic's text is asked about for each of its children, in every pass. */
const remembered = new WeakMap<readonly PlainLine[], string[][]>();

/** The lines after a label. */
interface Field {
  isFirm: boolean;
  isHeading: boolean;
  /** Whether anything has been listed under it yet. */
  isFilled: boolean;
  /** Of a label that is a list item, whose entries are nested under it. */
  indent?: number | undefined;
}

/** As they were typed. Nothing if the text cannot be parsed. */
export function blockersNamedIn(body: string): string[] | undefined {
  const lines = MAY_NAME_BLOCKER.test(body.normalize('NFKC').replace(/[^ -~]/g, '')) ? plainLines(body) : [];
  return lines && [...new Set(blockersByLine(lines).flat())];
}

export function blockersByLine(lines: readonly PlainLine[]): string[][] {
  const named = remembered.get(lines) ?? readLines(lines);
  remembered.set(lines, named);
  return named;
}

function readLines(lines: readonly PlainLine[]): string[][] {
  let field: Field | undefined;
  let header: string[] | undefined;
  let previous: string[] = [];
  return lines.map((source) => {
    const line = { ...source, text: withoutQuotations(source.text) };
    if (line.kind === 'row') {
      const cells = line.text.split('|').map((cell) => cell.trim());
      const named = inRow(cells, header ?? [], field !== undefined);
      header ??= mentionsIn(line.text).length > 0 ? [] : cells;
      return named;
    }
    header = undefined;
    if (field && ends(field, line)) field = undefined;
    const goesOn = previous.length > 0 && line.kind === 'prose' && ONLY_MENTIONS.test(line.text);
    const entries = goesOn ? mentionsIn(line.text) : field ? entriesOf(field, line) : [];
    const sentences = line.text.split(SENTENCE_END);
    const stated = sentences.flatMap((sentence, at) => inSentence(sentence, line, at === 0));
    field = fieldOpenedBy(line, sentences.at(-1) ?? '') ?? (field && continued(field, line, entries));
    previous = [...entries, ...stated];
    return previous;
  });
}

function withoutQuotations(text: string): string {
  return text.replaceAll('’', "'").replace(QUOTATION, (quoted) => (quoted.search(CUE) < 0 ? quoted : '□'));
}

function fieldOpenedBy({ text, kind, indent }: PlainLine, lastSentence: string): Field | undefined {
  const field = { isHeading: kind === 'heading', isFilled: false, indent: isListed(kind) ? indent : undefined };
  const label = LABEL.exec(text);
  if (label) return { ...field, isFirm: label[1] !== undefined };
  const cue = [...lastSentence.matchAll(CUE)].at(-1);
  const isUnfinished = cue && (BREAKS_OFF.test(text) || /\bfollowing(?: \w+)?$/i.test(text));
  if (!isUnfinished || !(cue[1] ?? cue[2]) || STARTS_WITH_MENTION.test(text)) return undefined;
  const subject = subjectOf(lastSentence, cue.index);
  return subject === 'other issue' ? undefined : { ...field, isFirm: subject === 'this issue' };
}

function isListed(kind: PlainLine['kind']): boolean {
  return kind === 'item' || kind === 'task';
}

function ends(field: Field, { kind, indent, text }: PlainLine): boolean {
  if (field.indent !== undefined && indent <= field.indent && !STARTS_WITH_MENTION.test(text)) return true;
  return kind === 'heading';
}

function entriesOf({ isFirm, isFilled, isHeading }: Field, { text, kind }: PlainLine): string[] {
  if (PLEDGE.test(text) || WAITS_FOR_THIS.test(text)) return [];
  const isAnotherLabel = !isHeading && /^[\p{L} ]+:/u.test(text);
  const isAnswer = isFirm && !isFilled && !isAnotherLabel;
  if (!isListed(kind) && !STARTS_WITH_MENTION.test(text) && !isAnswer) return [];
  return isFirm && /^\d/.test(text) && !isListed(kind) ? orNumbers(text) : listedIn(text);
}

function continued(field: Field, { text, kind }: PlainLine, entries: string[]): Field | undefined {
  if (entries.length > 0) return { ...field, isFilled: true };
  // "Blocks:" starts a list of its own.
  if (NOTHING.test(text) || (text.search(ASIDE) === 0 && mentionsIn(text).length === 0)) return undefined;
  if (isListed(kind)) return { ...field, isFilled: true };
  return field.isHeading && !field.isFilled ? field : undefined;
}

/** A label in one cell has its value in the next, and one in the header has its values below. */
function inRow(cells: string[], header: string[], isInField: boolean): string[] {
  const isValue = (at: number): boolean => LABEL.test(header[at] ?? '') || LABEL.test(cells[at - 1] ?? '');
  const isAside = (at: number): boolean => [header[at], cells[at - 1]].some((label) => label?.search(ASIDE) === 0);
  const first = cells.findIndex((cell, at) => mentionsIn(cell).length > 0 && !isAside(at));
  if (first < 0) return [];
  if (isValue(first)) return cells.flatMap((cell, at) => (isValue(at) ? listedIn(cell) : []));
  // The row tells of the first issue in it, and what that one waits for is its own affair.
  const text = cells[first] ?? '';
  return isInField && !header.some((cell) => LABEL.test(cell))
    ? listedIn(text)
    : inSentence(text, { kind: 'row', text }, true);
}

function inSentence(sentence: string, line: Pick<PlainLine, 'kind' | 'text'>, isFirst: boolean): string[] {
  if (sentence.search(/\d/) < 0) return [];
  const firstMention = sentence.search(ANY_MENTION);
  const isEntryOfAnother = (at: number): boolean =>
    (firstMention >= 0 && firstMention < at && (line.kind === 'task' || STARTS_WITH_MENTION.test(sentence))) ||
    (!isFirst && isListed(line.kind) && STARTS_WITH_MENTION.test(line.text));
  const cues = [...sentence.matchAll(CUE)];
  const cued = cues.flatMap(({ 0: words, 1: firm, 2: noun, index }, at) => {
    const subject = subjectOf(sentence, index);
    if (subject === 'other issue' || isEntryOfAnother(index)) return [];
    const rest = sentence.slice(index + words.length, cues.slice(at + 1).find((next) => next[1] ?? next[2])?.index);
    const direct = listedIn(DIRECTLY.exec(rest)?.[1] ?? '');
    const near = direct.length > 0 ? direct : listedIn(SOURCE.exec(rest)?.[0] ?? '');
    if (subject === 'something' && noun) return [];
    if (subject === 'something') return firm ? near : direct;
    const isLabel = noun !== undefined || /^ ?:/.test(rest);
    if (firm) return index === 0 || isLabel ? orNumbers(rest) : listedIn(rest);
    if (isLabel) return listedIn(rest);
    return /^require/i.test(words) ? near : direct;
  });
  const fronted = FRONTED.flatMap((form) => listedIn(form.exec(sentence)?.[1] ?? ''));
  return [...cued, ...fronted];
}

/** Who is said to wait. One who is said not to counts as another issue. */
function subjectOf(sentence: string, cueAt: number): 'this issue' | 'other issue' | 'something' {
  const before = sentence.slice(Math.max(0, cueAt - MAX_SUBJECT_LENGTH), cueAt);
  if (DENIED.test(before)) return 'other issue';
  if (!/[\p{L}\p{N}□]/u.test(before) || THIS_ISSUE.test(before) || /(?:[;:([]| [-–—]) ?$/.test(before))
    return 'this issue';
  return ANOTHER_ISSUE.test(before) && !/, $/.test(before) ? 'other issue' : 'something';
}

/** The mentions in a label's value, up to where it turns to other issues. */
function listedIn(value: string): string[] {
  if (NOTHING.test(value)) return [];
  // An aside in brackets ends with them.
  const outer = value.replace(/\([^()]*\)/g, (remark) => `${beforeAside(remark)} `);
  return mentionsIn(beforeAside(outer).replace(RANGE, spelledOut));
}

function spelledOut(range: string, first: string, last: string): string {
  const length = Number(last) - Number(first) + 1;
  if (length < 2 || length > MAX_RANGE) return range;
  return Array.from({ length }, (_, at) => `#${Number(first) + at}`).join(' ');
}

function beforeAside(text: string): string {
  const at = text.search(ASIDE);
  return at < 0 ? text : text.slice(0, at);
}

/** A value of nothing but numbers is surely meant to name issues. They are passed on, to be refused with the reason. */
function orNumbers(value: string): string[] {
  const isNumbers = /^(?:[\s\d,:&.]|and|issues)*$/i.test(value) && !/\d\.\d/.test(value);
  return isNumbers ? (value.match(/[1-9]\d*/g) ?? []) : listedIn(value);
}
