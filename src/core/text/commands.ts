// Reads the `/armature` commands in a comment.
import type { Root } from 'mdast';
import { shorten, withoutInvisible } from './characters.js';
import { codeSpan } from './inert.js';
import { cachedLines, nodesOf, spanOf, TOO_COMPLEX, within } from './markdown.js';
import { nearest } from './names.js';
import { findHidden } from './visible.js';

export type SlashCommand =
  | { name: 'work' }
  | { name: 'stop' | 'restart' | 'publish' | 'status' | 'next' | 'doctor' | 'help' }
  /** `guidance` is verbatim, so it passes through `visibleMarkdown` on its way to an agent. */
  | { name: 'retry' | 'fix' | 'onboard'; guidance?: string }
  | { name: 'spec' | 'plan' | 'research' | 'write-agent'; guidance?: string }
  /** `slug` names an earlier workstream to resume. */
  | { name: 'workstream'; guidance?: string; slug?: string }
  | { name: 'budget'; usd: number }
  /** `problem` is Markdown, and safe to post. */
  | { name: 'mistake'; problem: string };

interface ProseLine {
  /** Where its first word starts. */
  offset: number;
  /** From there on, without what is hidden. */
  text: string;
}

export const HELP = `| Command | What it does |
|---|---|
| \`/armature work\` | Works this issue, or its sub-issues if it has any. \`/armature epic\` is the same |
| \`/armature stop\` | Ends the run at once and keeps the work so far |
| \`/armature retry [guidance]\` | Resumes from what was kept |
| \`/armature restart\` | Starts over |
| \`/armature fix [guidance]\` | Starts one fix run on the pull request |
| \`/armature budget 25\` | Raises the spending cap, in US dollars |
| \`/armature publish\` | Pushes work that was held for a writer to read |
| \`/armature next\` | Picks the next item on the board, and works it |
| \`/armature spec\` | Talks this idea through, and files a spec |
| \`/armature plan [path]\` | Files this spec, or a plan file in the repository, as an epic |
| \`/armature workstream <task>\` | Lets roles hand a task to each other. \`resume <slug>\` carries one on |
| \`/armature research <question>\` | Reports findings with their sources |
| \`/armature write-agent <role>\` | Writes a new role, as a pull request |
| \`/armature onboard [guidance]\` | Works out setup and verify, and proposes them as \`.armature.json\` in a pull request |
| \`/armature doctor\` | Checks the board and the App |
| \`/armature status\` | Says where the work stands |
| \`/armature help\` | Shows this table |`;

const WORDS = ['epic', ...[...HELP.matchAll(/^\| `\/armature ([\w-]+)/gm)].flatMap(([, word]) => word ?? [])];
const MAX_BUDGET_USD = 100_000;
const MAX_ECHO_LENGTH = 40;

const CANDIDATE = /(?<![^\r\n])[^\S\r\n]*\/armature/gi;
const COMMAND = /^\/armature(?:-(?=[a-z])|[:,]?\s+|(?=[.,:;!?…。！？]*$))([\p{L}\p{N}_-]*)(.*)/isu;
const ISSUE = /#\d|\/(?:issues|pull)\/\d|\bgh-\d|^\W*(?:issue\s+)?\d+\W*$/i;
const COURTESY = /\b(?:please|pls|now|again|it|this|thanks|thank you)\b/gi;
const AMOUNT = /^(?:to )?(?:us\$|usd|\$)? ?(\d+(?:\.\d{1,2})?) ?(?:usd|dollars?|\$)?[ .!,;。]*$/i;
const ONE_PLAIN_LINE = /^ {0,3}[^\s<>[&][^\r\n<>[&]*$/;

const cachedProse = cachedLines(parseProse);

/** A cheap check, for comments whose authors may not be allowed to give commands. */
export function mayHoldCommands(body: string): boolean {
  return body.search(CANDIDATE) !== -1;
}

/** Returns the commands in a comment, in order. A command starts a line, outside quotes, code and hidden HTML. */
export function readCommands(body: string): SlashCommand[] {
  const last = [...body.matchAll(CANDIDATE)].at(-1);
  if (!last) return [];
  // Nothing after the last command's paragraph can change how it reads, and that may be a long log.
  const lines = proseLines(body.slice(0, last.index + body.slice(last.index).search(/\n[ \t\r]*\n|$/)));
  if (!lines) return [mistake(`Armature took no command from this comment: ${TOO_COMPLEX}.`)];
  return lines.flatMap(({ offset, text }) => {
    const [, word, rest = ''] = COMMAND.exec(text) ?? [];
    if (word === undefined || body[offset] !== '/') return [];
    const onward = body.slice(offset).replace(COMMAND, '$2');
    return [commandOf(word, withoutInvisible(rest).normalize('NFKC').replace(/\s+/g, ' ').trim(), onward)];
  });
}

function commandOf(word: string, rest: string, restOfComment: string): SlashCommand {
  const name = word.normalize('NFKC').toLowerCase();
  const elsewhere = (): SlashCommand =>
    mistake(`A command acts where it is written. Comment \`/armature ${name}\` on that issue, with nothing after it.`);
  const namesAnIssue = ISSUE.test(rest.split(' ', 1)[0] ?? '');
  const guidance = restOfComment.replace(/^[.,:;!?…。！？]+(?=\s|$)|^[:,]/, '').trim();
  switch (name) {
    case '':
      return hasWords(rest) ? unknown(rest) : { name: 'help' };
    case 'help':
    case 'doctor':
      return { name };
    case 'work':
    case 'epic':
      return ISSUE.test(rest) ? elsewhere() : { name: 'work' };
    case 'stop':
    case 'status':
      return namesAnIssue ? elsewhere() : { name };
    case 'next':
    case 'restart':
    case 'publish':
      if (namesAnIssue) return elsewhere();
      // These cannot be undone, so "publish after the review" is refused.
      return hasWords(rest.replace(COURTESY, ''))
        ? mistake(`Write \`/armature ${name}\` alone on its line.`)
        : { name };
    case 'retry':
    case 'fix':
    case 'onboard':
    case 'spec':
    case 'plan':
      if (namesAnIssue && !rest.includes(' ')) return elsewhere();
      return guidance ? { name, guidance } : { name };
    case 'workstream':
    case 'research':
    case 'write-agent':
      if (!hasWords(guidance)) return mistake(`Say what it is about, after \`/armature ${name}\`.`);
      return name === 'workstream' ? workstream(guidance) : { name, guidance };
    case 'budget':
      return budget(rest);
    default:
      return unknown(word);
  }
}

function workstream(task: string): SlashCommand {
  const [, slug, guidance] =
    /^resume\s+`?([\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)+|[\p{L}\p{N}_]+(?=`|[^\S\n]*(?:\n|$)))`?[.:,]?\s*(.*)$/isu.exec(
      task,
    ) ?? [];
  if (!slug) return { name: 'workstream', guidance: task };
  return { name: 'workstream', slug: slug.toLowerCase(), ...(guidance && { guidance }) };
}

function budget(amount: string): SlashCommand {
  const bare = amount.replace(COURTESY, '').replace(/^[:=]|`/g, '');
  const usd = Number(AMOUNT.exec(bare.trim())?.[1]);
  if (usd > 0 && usd <= MAX_BUDGET_USD) return { name: 'budget', usd };
  const problem = amount ? `${echo(amount)} is not a budget that Armature can use.` : 'The amount is missing.';
  return mistake(`${problem} Give US dollars, from 0.01 to ${MAX_BUDGET_USD}, as in \`/armature budget 25\`.`);
}

function unknown(word: string): SlashCommand {
  const meant = nearest(word, WORDS) ?? nearest(word.replace(/ing$/i, ''), WORDS);
  const advice = meant ? `Did you mean \`/armature ${meant}\`?` : '`/armature help` lists them.';
  return mistake(`${echo(word)} is not one of Armature's commands. ${advice}`);
}

function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function echo(typed: string): string {
  return codeSpan(shorten(typed, MAX_ECHO_LENGTH));
}

function mistake(problem: string): SlashCommand {
  return { name: 'mistake', problem };
}

/** Returns the lines outside quotes, code and hidden HTML, or undefined if the text cannot be parsed. */
function proseLines(body: string): readonly ProseLine[] | undefined {
  return ONE_PLAIN_LINE.test(body.trimEnd()) ? [{ offset: body.search(/\S/), text: body.trim() }] : cachedProse(body);
}

function parseProse(body: string, tree: Root): ProseLine[] {
  const { hidden, quoted } = findHidden(body, tree);
  const isHidden = within(hidden);
  const isQuoted = within([
    ...quoted,
    ...nodesOf(tree).flatMap((node) => {
      const { start, end } = spanOf(node);
      if (node.type === 'inlineCode') return [{ start: start + 1, end }];
      return node.type === 'blockquote' || node.type === 'code' ? [{ start, end }] : [];
    }),
  ]);
  return [...body.matchAll(/\S[^\r\n]*/g)]
    .filter(({ index }) => !isQuoted(index))
    .map(({ 0: line, index }) => ({
      offset: index,
      text: line.replace(/./gs, (unit, at: number) => (isHidden(index + at) ? '' : unit)).trim(),
    }))
    .filter(({ text }) => text !== '');
}
