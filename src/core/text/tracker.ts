// A tracking issue lists other issues as its work, as people did before GitHub had sub-issues.
import { blockersByLine } from './dependencies.js';
import { MENTION, mentionsIn, type PlainLine, plainLines } from './mentions.js';

const TRACKER_TITLE =
  /^[^\p{L}\p{N}]*(?:(?:epic|meta|umbrella|tracking|tracker)(?: issue)?\s*[\]):：–—]|(?:tracking|umbrella|meta) issue\b)|[[(](?:epic|meta|tracking(?: issue)?)[\])]/iu;
const PARTS_HEADING = /^(?:sub-? ?(?:issues|tasks)|child(?:ren| issues)|tasks|task ?list|stories|work items)\b/i;
const CRITERIA_HEADING = /acceptance|done when|definition of done|criteria|requirements|expected|test/i;
const ASIDE_HEADING =
  /related|see also|references|context|background|out of scope|non-goals|follow-?ups?|blocks|blocking|parent|duplicates/i;
const ALONE = new RegExp(`^[^\\p{L}\\p{N}#]*${MENTION}(?: \\([^()]*\\))?[^\\p{L}\\p{N}]*$`, 'iu');
/** "#3: Prices" and "#3 Prices", but not "#3 no longer crashes". */
const LEADING = new RegExp(
  `^${MENTION}(?: ?[:([–—@]| -| (?!(?:is|are|no|not|does|can|still|stays|remains|has|must|should|will|\\w+s)\\b))`,
  'i',
);
const LEADING_TITLE = new RegExp(`^${MENTION} `, 'i');
/** "Prices (#3)" and "Prices #3", but not "Works as in #3". */
const TRAILING = new RegExp(
  `(?<!\\b(?:in|of|on|to|by|as|at|for|from|with|like|than|and|see|per|after|before|(?:fix|clos|resolv|reproduc|match|break|regress|revert|updat)\\w*):? )${MENTION}[).\\]]*$`,
  'i',
);

interface Entry {
  line: PlainLine;
  heading: string;
}

/** The issues that it lists as its work, as they were typed. None for an ordinary issue, whatever that mentions. */
export function trackedIssuesIn({ title, body }: { title: string; body: string }): string[] {
  const isCalledTracker = TRACKER_TITLE.test(title);
  const entries = entriesOf(/#\d|\/issues\/\d|gh-\d/i.test(body) ? (plainLines(body) ?? []) : []).filter(
    ({ line, heading }) => line.kind === 'task' || isCalledTracker || PARTS_HEADING.test(heading),
  );
  // A box that names its issue in words may be a criterion or a step, so it counts only where most do the same.
  const isOutright = (entry: Entry): boolean => isIssue(entry) || (isCalledTracker && namesIssue(entry));
  const isListed = (entry: Entry): boolean => isOutright(entry) || endsInIssue(entry);
  const listed = entries.filter(isListed);
  const isMostlyIssues = listed.length > 1 && listed.length * 2 > entries.length;
  const isOwnWorkLeft = entries.some((entry) => !entry.line.checked && !isListed(entry));
  const telling = isMostlyIssues ? listed : listed.filter(isOutright);
  const isTracker = telling.some(({ line }) => !line.checked || !isOwnWorkLeft);
  return isTracker ? [...new Set(listed.flatMap(({ line }) => mentionsIn(line.text).slice(0, 1)))] : [];
}

/** List items, but for those that name blockers, pull requests or issues that are merely related. */
function entriesOf(lines: readonly PlainLine[]): Entry[] {
  const blockers = blockersByLine(lines);
  let heading = '';
  return lines.flatMap((line, at) => {
    const { kind, text } = line;
    const isLabel = kind === 'prose' && /^[\p{L} -]{1,40}:?$/u.test(text) && (text.endsWith(':') || isKnown(text));
    if (kind === 'heading' || isLabel) heading = text;
    const isEntry = (kind === 'task' || kind === 'item') && !blockers[at]?.length && !ASIDE_HEADING.test(heading);
    return isEntry && !mentionsIn(text)[0]?.includes('/pull/') ? [{ line, heading }] : [];
  });
}

function isKnown(heading: string): boolean {
  return [PARTS_HEADING, CRITERIA_HEADING, ASIDE_HEADING].some((known) => known.test(heading));
}

function isIssue({ line: { text }, heading }: Entry): boolean {
  if (ALONE.test(text)) return true;
  const isTitled = LEADING.test(text) || /^\p{Lu}/u.test(text.slice(LEADING_TITLE.exec(text)?.[0].length ?? Infinity));
  return isTitled && !CRITERIA_HEADING.test(heading);
}

function namesIssue({ line }: Entry): boolean {
  return mentionsIn(line.text).length > 0 && (line.kind === 'task' || TRAILING.test(line.text));
}

function endsInIssue({ line, heading }: Entry): boolean {
  return TRAILING.test(line.text) && !CRITERIA_HEADING.test(heading);
}
