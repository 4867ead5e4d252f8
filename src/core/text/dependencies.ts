// Finds the issues that a text says it waits for. A label, such as "Blocked by:" or a heading, covers all that is listed
// after it. In a sentence it matters who waits: "This depends on the schema in #3" names a blocker, and "The format
// depends on the locale, as in #3" and "#4 depends on #3" do not.
//
// When in doubt, a reference is a blocker: people notice a needless wait, but not a missed blocker.
import { MENTION, mentionsIn, type PlainLine, plainLines } from './mentions.js';

const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `i${flags}`);

/** Words that almost always introduce a blocker. */
const FIRM =
  '(?:depends?|dependent|dependant|dependency)[ _-]?(?:on|upon)|(?:hard-)?blocked[ _(-]{0,2}(?:by|on|until|behind)|gated (?:on|by)|' +
  "on hold (?:until|for|pending)|(?:can(?:not|'t| not| only)|(?:do|should|must)(?: not|n't)) " +
  '(?:start|begin|proceed|merge|be (?:started|done|merged))(?: (?:work|on|this|it)){0,3} (?:until|before|without|after|once)';
/** Words that introduce a blocker only when a mention follows directly. */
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
  `^ [^,;:()#]{1,80}(?<!\\b(?:as|like|unlike|see|regression|reported|described|discussed|mentioned|noted|seen|shown|bug|crash|error)) (?:in|from) ${MENTIONS}`,
);
/** Forms that put the blocker first. They find the words and then look behind, which keeps a long list fast. */
const FRONTED = [
  `^(?:only )?(?:after|once|pending):? (${MENTIONS})(?: ${FINISHES}\\b|\\.?$)`,
  `(?= (?:must|should|has to|have to|needs? to) (?:be \\w+|land|merge|ship|go in) (?:first|before this)\\b)(?<=(${MENTIONS}))`,
  `(?= (?:blocks?|(?:is|are) (?:blocking|an? (?:blocker|prerequisite) (?:for|of|to))) this\\b)(?<=(${MENTIONS}))`,
].map((source) => pattern(source));

const ADVERBS = '(?: (?:\\w+ly|also|still|now|be|being|been|yet|even|longer|an?|any|hard))*';
const DENIED = pattern(
  `(?:\\b(?:not|no|never|nor|nothing|was|were|previously|formerly|originally|used to|had|without)|n't)${ADVERBS}(?: (?:need|have) to)? ?$|\\b(?:if|whether|unless|does this|is this)\\b(?:(?! - | but )[^,;:(–—])*$`,
);
const THIS_ISSUE = pattern(
  `(?:^|[,:(] ?|\\b(?:but|and|that|so|think|as|because) )(?:(?:the )?(?:work|implementation)|(?:work on )?this(?: (?:issue|task|ticket|story|work|one|feature|change|item|epic))?|we|please|status:?|currently|still|also|now)` +
    `(?: is| are|'s|'re| has| will| would)?${ADVERBS} ?$`,
);
const ANOTHER_ISSUE = pattern(`${MENTION},?(?: (?:which|that|is|are|also|itself|will))* ?$|\\bthat(?: (?:is|are))? $`);
const ONLY_MENTIONS = pattern(`^${MENTIONS}[.,]?$`);
const ANY_MENTION = pattern(MENTION);
const STARTS_WITH_MENTION = pattern(`^[^\\p{L}\\p{N}#]*${MENTION}`, 'u');
const LABELLED_MENTION = pattern(`^[^:]{1,40}: ?${MENTION}`);
/** Starts a clause about issues that are related in another way, such as "blocks #9" or "Parent: #1". */
const OTHER_RELATION = pattern(
  '(?<=^|[\\d,;.()|·•–—-] ?|\\b(?:and|but|it|this|which|also) )(?<![\\w/]|\\w[.-])' +
    '(?:(?:blocks|blocking|unblocks|enables|dependents|related|relates|similar|part of|(?:required|needed|used|followed) by|' +
    `follow-?up to|duplicate of|supersedes|closes|fixes|not|was|(?:not|no longer|was|previously|formerly) (?:${FIRM}))` +
    `(?: (?:issues?|to|on|by))?(?= ?(?:[:|]|$|${MENTION}))|(?:parent(?: epic| issue)?|epic|refs?|follow-?ups?|duplicate)(?= ?(?:[:|]|$)))`,
);
/** Points at further reading, unless nothing else is named: "Blocked by the rework, see #3". */
const FURTHER_READING = pattern(`(?<![\\w/.-])(?:(?:see|cf|as in)(?![\\w/#-])|(?:un)?like ${MENTION})`);
const NOTHING =
  /^[^\p{L}\p{N}#]*(?:(?:none|nothing|nope|n\/a)(?![\w/#-]| but| except| other)|no(?= ?(?:[.,;(]|$)| (?:blocker|dep)))/iu;
const WAITS_FOR_THIS = pattern(`(?:${FIRM}|${LOOSE}) this\\b`);
/** The boxes that a template has its user tick, such as "I have read #1". */
const PLEDGE = /^(?:I|please)\b/i;
const DEPENDS_ON_LINE = /^depends[ -]on\b/i;
const QUOTATION = /"[^"]{0,200}"|“[^”]{0,200}”|(?<!\w)'[^']{0,200}'(?!\w)/g;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|cf|vs))[.!?。](?: |$)| [·•|] /i;
const BREAKS_OFF = /(?:[:,&]|\b(?:and|on|upon|by|in|until))$/i;
const MAY_NAME_BLOCKER = /depend|block|deps|req|need|wait|gated|hold|after|once|until|before|without|first/i;
const RANGE = /(?<![\w/.-])#(\d{1,9}) to #(\d{1,9})\b/g;
/** A wider range is more likely two issues with a dash between them. */
const MAX_RANGE = 20;
/** Bounds the search for a subject, which would otherwise reread the whole line for each cue. */
const MAX_SUBJECT_LENGTH = 200;

/** Every pass reads an epic's text once for each of its children. */
const cache = new WeakMap<readonly PlainLine[], string[][]>();

/** The lines that a label covers. */
interface Field {
  isFirm: boolean;
  isHeading: boolean;
  /** Any sentence can be the first entry. After that, only lines that look like entries count. */
  accepts: 'anything' | 'labelled lines' | 'list';
  /** The indent of a label that is itself a list item, with its entries nested under it. */
  indent?: number | undefined;
}

/** Returns the references as they were typed, or undefined if the text cannot be parsed. */
export function blockersNamedIn(body: string): string[] | undefined {
  const lines = MAY_NAME_BLOCKER.test(body.normalize('NFKC').replace(/[^ -~]/g, '')) ? plainLines(body) : [];
  return lines && [...new Set(blockersByLine(lines).flat())];
}

export function blockersByLine(lines: readonly PlainLine[]): string[][] {
  const named = cache.get(lines) ?? readLines(lines);
  cache.set(lines, named);
  return named;
}

function readLines(lines: readonly PlainLine[]): string[][] {
  let field: Field | undefined;
  /** The heading whose subheadings each start its field again. */
  let section: { level: number; field: Field } | undefined;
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
    if (line.kind === 'heading' && section && line.level <= section.level) section = undefined;
    field = line.kind === 'heading' ? section?.field : field && fieldAt(field, line);
    const continuesList = previous.length > 0 && line.kind === 'prose' && ONLY_MENTIONS.test(line.text);
    const entries = continuesList ? mentionsIn(line.text) : field ? entriesOf(field, line) : [];
    const sentences = line.text.split(SENTENCE_END);
    const stated = sentences.flatMap((sentence, at) => inSentence(sentence, line, at === 0));
    const wholeLine = DEPENDS_ON_LINE.test(line.text) ? listedIn(line.text.replace(DEPENDS_ON_LINE, '')) : [];
    const opened = fieldOpenedBy(line, sentences.at(-1) ?? '');
    if (opened?.isHeading) section ??= { level: line.level, field: opened };
    field = opened ?? (field && fieldAfter(field, line, entries));
    previous = [...entries, ...wholeLine, ...stated];
    return previous;
  });
}

function withoutQuotations(text: string): string {
  return text.replaceAll('’', "'").replace(QUOTATION, (quoted) => (quoted.search(CUE) < 0 ? quoted : '□'));
}

function fieldOpenedBy({ text, kind, indent }: PlainLine, lastSentence: string): Field | undefined {
  const field = { isHeading: kind === 'heading', indent: isListed(kind) ? indent : undefined };
  const label = LABEL.exec(text);
  if (label) return { ...field, isFirm: label[1] !== undefined, accepts: 'anything' };
  const cue = [...lastSentence.matchAll(CUE)].at(-1);
  const isUnfinished = cue && (BREAKS_OFF.test(text) || /\bfollowing(?: \w+)?$/i.test(text));
  if (!isUnfinished || !(cue[1] ?? cue[2]) || STARTS_WITH_MENTION.test(text)) return undefined;
  const subject = subjectOf(lastSentence, cue.index);
  if (subject === 'other issue') return undefined;
  const isFirm = subject === 'this issue';
  return { ...field, isFirm, accepts: isFirm ? 'anything' : 'list' };
}

function isListed(kind: PlainLine['kind']): boolean {
  return kind === 'item' || kind === 'task';
}

/** A label in a list covers the items nested under it or, if there are none, the items that follow it. */
function fieldAt(field: Field, { indent, text }: PlainLine): Field | undefined {
  if (field.indent === undefined || indent > field.indent || STARTS_WITH_MENTION.test(text)) return field;
  const isEntry = field.isFirm && field.accepts === 'anything' && text.search(OTHER_RELATION) !== 0;
  return isEntry ? { ...field, indent: undefined } : undefined;
}

function entriesOf({ isFirm, accepts }: Field, { text, kind }: PlainLine): string[] {
  if (!isFirm && (PLEDGE.test(text) || WAITS_FOR_THIS.test(text))) return [];
  // Under a firm label, a list item reads as if it followed the colon, so "Epic: #3" is a blocker too.
  if (isFirm && isListed(kind)) return listedIn(`: ${text}`);
  if (isListed(kind) || STARTS_WITH_MENTION.test(text)) return listedIn(text);
  if (accepts === 'anything') return isFirm ? numbersOrListedIn(text) : listedIn(text);
  return accepts === 'labelled lines' && LABELLED_MENTION.test(text) ? listedIn(text) : [];
}

function fieldAfter(field: Field, { text, kind }: PlainLine, entries: string[]): Field | undefined {
  // "Blocks:" starts a list of its own.
  const isOtherLabel = text.search(OTHER_RELATION) === 0 && mentionsIn(text).length === 0;
  if (isOtherLabel || (field.accepts === 'anything' && NOTHING.test(text))) return undefined;
  if (isListed(kind)) return { ...field, accepts: 'list' };
  if (entries.length > 0) return { ...field, accepts: 'labelled lines' };
  return field.isHeading && field.accepts === 'anything' ? field : undefined;
}

/** A label in one cell has its value in the next, and one in the header has its values below. */
function inRow(cells: string[], header: string[], isInField: boolean): string[] {
  const isValue = (at: number): boolean => LABEL.test(header[at] ?? '') || LABEL.test(cells[at - 1] ?? '');
  const isAside = (at: number): boolean =>
    [header[at], cells[at - 1]].some((label) => label?.search(OTHER_RELATION) === 0);
  const first = cells.findIndex((cell, at) => mentionsIn(cell).length > 0 && !isAside(at));
  if (first < 0) return [];
  if (isValue(first)) return cells.flatMap((cell, at) => (isValue(at) ? listedIn(cell) : []));
  // The row describes the first issue in it, so any blockers in later cells are that issue's.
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
    if (firm) return index === 0 || isLabel ? numbersOrListedIn(rest) : listedIn(rest);
    if (isLabel) return listedIn(rest);
    return /^require/i.test(words) ? near : direct;
  });
  const fronted = FRONTED.flatMap((form) => listedIn(form.exec(sentence)?.[1] ?? ''));
  return [...cued, ...fronted];
}

/** Returns who is said to wait. A denial, such as "not blocked by", counts as another issue. */
function subjectOf(sentence: string, cueAt: number): 'this issue' | 'other issue' | 'something' {
  const before = sentence.slice(Math.max(0, cueAt - MAX_SUBJECT_LENGTH), cueAt);
  if (DENIED.test(before)) return 'other issue';
  if (!/[\p{L}\p{N}□]/u.test(before) || THIS_ISSUE.test(before) || /(?:[;:([]| [-–—]) ?$/.test(before))
    return 'this issue';
  return ANOTHER_ISSUE.test(before) && !/, $/.test(before) ? 'other issue' : 'something';
}

/** Returns the mentions in a label's value, up to where it turns to other issues. */
function listedIn(value: string): string[] {
  if (NOTHING.test(value)) return [];
  const own = upTo(OTHER_RELATION, value).replace(RANGE, spelledOut);
  const named = mentionsIn(upTo(FURTHER_READING, own));
  return named.length > 0 ? named : mentionsIn(own);
}

/** Cuts the text off at an aside. An aside in brackets ends with the brackets. */
function upTo(aside: RegExp, text: string): string {
  const cut = (part: string): string => part.slice(0, aside.exec(part)?.index);
  return cut(text.replace(/\(([^()]*)\)/g, (_, remark: string) => `(${cut(remark)})`));
}

function spelledOut(range: string, first: string, last: string): string {
  const length = Number(last) - Number(first) + 1;
  if (length < 2 || length > MAX_RANGE) return range;
  return Array.from({ length }, (_, at) => `#${Number(first) + at}`).join(' ');
}

/** Bare numbers are surely meant as issues, so they are returned for the caller to refuse with a reason. */
function numbersOrListedIn(value: string): string[] {
  const isNumbers = /^(?:[\s\d,:&.]|and|issues)*$/i.test(value) && !/\d\.\d/.test(value);
  return isNumbers ? (value.match(/[1-9]\d*/g) ?? []) : listedIn(value);
}
