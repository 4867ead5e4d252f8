// A tracking issue lists other issues as its work, as people did before GitHub had sub-issues.
import { blockersByLine } from './dependencies.js';
import { MENTION, mentionsIn, type PlainLine, plainLines } from './mentions.js';

const TRACKER_TITLE =
  /^[^\p{L}\p{N}]*(?:(?:epic|meta|umbrella|tracking|tracker)(?: issue)?\s*[\]):：–—]|(?:tracking|umbrella|meta) issue\b)|[[(](?:epic|meta|tracking(?: issue)?)[\])]/iu;
const PARTS_HEADING = /^(?:sub-? ?(?:issues|tasks)|child(?:ren| issues)|tasks|task ?list|stories|work items)\b/i;
const CRITERIA_HEADING = /\b(?:acceptance|done when|definition of done|criteria)\b|^expected\b/i;
const ASIDE_HEADING =
  /^(?:related|see also|references|out of scope|non-goals|follow-?ups?|blocks|blocking|parent|duplicates)(?: (?:issues?|epic|work|links|to|prs|pull requests|and|\/|&))*\W*$/i;
/** Plain bullets under these are notes, but boxes may still be work. */
const NOTES_HEADING = /^(?:context|background)\W*$/i;
const ALONE = new RegExp(`^[^\\p{L}\\p{N}#]*${MENTION}(?: \\([^()]*\\))?[^\\p{L}\\p{N}]*$`, 'iu');
/** "#3: Prices" and "#3 Prices", but not "#3 no longer crashes". */
const LEADING = new RegExp(
  `^${MENTION}(?: ?[:([–—@]| -| (?!(?:is|are|no|not|does|can|still|stays|remains|has|must|should|will|\\w+s)\\b))`,
  'i',
);
const LEADING_TITLE = new RegExp(`^${MENTION} `, 'i');
/** "Prices (#3)" and "Prices #3", but not "Works as in #3". */
const TRAILING = new RegExp(`(?<!\\b(?:in|of|on|to|by|as|for|from|with|like|see) )${MENTION}[).\\]]*$`, 'i');

interface Entry {
  line: PlainLine;
  heading: string;
}

/** Returns the issues that it lists as its work, as they were typed. An ordinary issue has none, whatever it mentions. */
export function trackedIssuesIn({ title, body }: { title: string; body: string }): string[] {
  const isCalledTracker = TRACKER_TITLE.test(title);
  const entries = entriesOf(/#\d|\/issues\/\d|gh-\d/i.test(body) ? (plainLines(body) ?? []) : []).filter(
    ({ line, heading }) => line.kind === 'task' || isCalledTracker || PARTS_HEADING.test(heading),
  );
  const isOutright = (entry: Entry): boolean => isIssue(entry) || (isCalledTracker && namesIssue(entry));
  const isListed = (entry: Entry): boolean =>
    isOutright(entry) || (namesIssue(entry) && !CRITERIA_HEADING.test(entry.heading));
  // A box that mentions an issue among other words may be a step, so it counts only if most name different issues.
  const evidence = [entries, ...byHeading(entries)].flatMap((list) => {
    const listed = list.filter(isListed);
    const { length } = issuesOf(listed);
    return length > 1 && length * 2 > list.length ? listed : listed.filter(isOutright);
  });
  const isOwnWorkLeft = entries.some((entry) => !entry.line.checked && !isListed(entry));
  return evidence.some(({ line }) => !line.checked || !isOwnWorkLeft) ? issuesOf(entries.filter(isListed)) : [];
}

function byHeading(entries: Entry[]): Entry[][] {
  const headings = new Set(entries.map(({ heading }) => heading));
  return [...headings].map((each) => entries.filter(({ heading }) => heading === each));
}

function issuesOf(entries: Entry[]): string[] {
  return [...new Set(entries.flatMap(({ line }) => mentionsIn(line.text).slice(0, 1)))];
}

/** Returns the list items, except those that name blockers, pull requests or issues that are merely related. */
function entriesOf(lines: readonly PlainLine[]): Entry[] {
  const blockers = blockersByLine(lines);
  let heading = '';
  return lines.flatMap((line, at) => {
    const { kind, text } = line;
    const isLabel = kind === 'prose' && /^[\p{L} -]{1,40}:?$/u.test(text) && (text.endsWith(':') || isKnown(text));
    if (kind === 'heading' || isLabel) heading = text;
    const isWork = kind === 'task' || (kind === 'item' && !NOTES_HEADING.test(heading));
    const isEntry = isWork && !blockers[at]?.length && !ASIDE_HEADING.test(heading);
    return isEntry && !mentionsIn(text)[0]?.includes('/pull/') ? [{ line, heading }] : [];
  });
}

function isKnown(heading: string): boolean {
  return [PARTS_HEADING, CRITERIA_HEADING, ASIDE_HEADING, NOTES_HEADING].some((known) => known.test(heading));
}

function isIssue({ line: { text }, heading }: Entry): boolean {
  if (ALONE.test(text)) return true;
  const isTitled = LEADING.test(text) || /^\p{Lu}/u.test(text.slice(LEADING_TITLE.exec(text)?.[0].length ?? Infinity));
  return isTitled && !CRITERIA_HEADING.test(heading);
}

function namesIssue({ line }: Entry): boolean {
  return mentionsIn(line.text).length > 0 && (line.kind === 'task' || TRAILING.test(line.text));
}
