// What each step is asked to do now. How to do it is in the role's Markdown file.
import type { Ref, RepoName } from '../refs.js';
import type { Brief, EpicFinding, Flavour, IssueText } from '../run.js';
import { markOf } from '../text/characters.js';
import { paragraphs } from '../views/format.js';
import { currentRun, type Thread, type WorkstreamOpening } from './entries.js';
import { MAX_ROUNDS, RESUMED_ROUNDS } from './item-router.js';
import { type Progress, progressOf } from './progress.js';
import { bullet, exact, log, quoted, span, tagged, titled } from './quoting.js';
import { feedbackKey, findingBullet } from './render-entry.js';
import type { Role } from './roles.js';
import { MAX_TURNS, turnsOf } from './workstream-router.js';

/** By file name: `brief.md`, `PROTOCOL.md`, `thread.md`, and `change.diff` for a role that judges. */
export type WorkstreamFiles = Record<string, string>;

const MAX_INLINE_DIFF = 80_000;

export function promptOf(files: WorkstreamFiles, directory: string, instructions: string): string {
  const shown = Object.entries(files).map(([name, text]) =>
    name.endsWith('.diff') && text.length > MAX_INLINE_DIFF
      ? `${directory}/${name} is too long to show here. Read it from that file.`
      : tagged('file', text, ` path="${directory}/${name}"`),
  );
  return [...shown, '# Your step', instructions].join('\n\n');
}

export function diffFile({ text, truncated }: { text: string; truncated: boolean }): string {
  const diff = exact(text)
    .split(/(?<=\n)(?=diff --git )/)
    .map(withLineEndings)
    .join('');
  return truncated ? `${diff}\n\n(The diff is cut off here. \`git diff\` shows the rest.)\n` : diff;
}

/** In one file's diff, a carriage return gets a mark unless it ends every line. */
function withLineEndings(diff: string): string {
  const lines = diff.slice(diff.indexOf('\n@@')).split('\n');
  const isCrlf = lines.every((line) => !/^[ +-]/.test(line) || line.endsWith('\r'));
  return diff.replace(isCrlf ? /\r(?!\n)/g : /\r/g, markOf);
}

export function implementInstructions({ change }: Progress): string {
  return paragraphs(
    'Implement the item in brief.md.',
    change.head !== change.base &&
      `The commits after ${change.base} are earlier work on it. Read them, the thread and the brief as it now stands, and carry on from there.`,
  );
}

export function fixInstructions({ rounds, open, verify, feedback, breach, change }: Progress): string {
  return paragraphs(
    `This is fix round ${rounds + 1} of ${MAX_ROUNDS}. The change so far is ${change.base}..${change.head}.`,
    rounds >= RESUMED_ROUNDS &&
      'You take over from another implementer, whose fixes did not hold. Work out why from the thread before you edit.',
    rounds === 0 && 'If the latest order in the thread gives guidance, follow it first.',
    breach && `${breach.headline} Undo that part.`,
    verify?.failure && 'Verify is red: its output is in the last Verify entry. Find the cause and mend it.',
    open.length > 0 && `Address these findings:\n${open.map(findingBullet).join('\n')}`,
    feedback.length > 0 &&
      `Act on the feedback in the thread, and reply to each of ${feedback.map((_, at) => feedbackKey(at)).join(', ')}.`,
    'Give `title` and `summary` only if the earlier ones no longer describe the whole change.',
  );
}

export function resolveInstructions({ change, onto }: Progress, files: string[]): string {
  return paragraphs(
    `The item's change (${change.base}..${change.head}) has been applied to ${onto}, and these files conflict:`,
    files.map((file) => `- ${span(file)}`).join('\n'),
    'Resolve them in the workspace.',
  );
}

export function reviewInstructions({ change }: Progress): string {
  return `Review the whole change, ${change.base}..${change.head}. It is in change.diff, and the workspace is at its head.`;
}

export function reReviewInstructions({ reviewed, change, open }: Progress): string {
  return paragraphs(
    reviewed === change.head
      ? 'Re-review. The last fix changed no file, so judge the reasons that it gave.'
      : `Re-review only the fix, ${reviewed}..${change.head}. It is in change.diff, and the workspace is at its head.`,
    open.length > 0
      ? `Give a verdict on each of these findings:\n${open.map(findingBullet).join('\n')}`
      : 'No finding is open. Check that the fix does what the thread asked of it, and that it breaks nothing.',
  );
}

export function rulingsInstructions({ open }: Progress): string {
  return paragraphs(
    `All ${MAX_ROUNDS} fix rounds are spent and verify is not red. The whole change is in change.diff. Rule on each of these:`,
    open.map(findingBullet).join('\n'),
  );
}

export function preflightInstructions(children: (IssueText & { blockers: Ref[] })[]): string {
  return paragraphs(
    'brief.md holds the epic. Read it together with all of its children, which follow.',
    ...children.map(
      (child) =>
        `## ${titled(child)}\n\nWaits for: ${child.blockers.join(', ') || 'nothing'}\n\n${quoted('child', child.body)}`,
    ),
  );
}

export function finalReviewInstructions(
  children: (IssueText & { files: string[] })[],
  earlier?: EpicFinding[],
): string {
  return paragraphs(
    "brief.md holds the epic. The workspace is a trial merge of these children's pull requests, and change.diff is their sum.",
    ...children.map(
      (child) => `## ${titled(child)}\n\n${quoted('child', child.body)}\n\n${log(child.files.join('\n'))}`,
    ),
    earlier &&
      'This is a re-review. Report only those of the following findings that still stand, and serious breakage from their fixes.',
    earlier?.map(({ item, text }) => bullet(item ? `${item}: ${text}` : text)).join('\n'),
  );
}

const AIMS: Record<Flavour, string> = {
  free: 'The request is in the orders of the thread, the latest first. If they give none, it is the item in brief.md.',
  research:
    'Answer the question in the orders of the thread, or else in the item in brief.md. Edits to the workspace are discarded.',
  'write-agent':
    'The orders of the thread name a role for this repository to have. The researcher writes its competency dossier as `research/<discipline>.md`, and then the author writes the role as `.armature/agents/<name>.md`. It is done when both exist.',
};

export function designInstructions({ item, spec }: Brief): string {
  const filed = spec ? 'the spec in brief.md' : /^\W*spec\s*:/i.test(item.title) && 'the item in brief.md';
  return filed
    ? `Revise the spec as the latest order in the thread asks. Start from ${filed}, which people may have edited since any draft in the thread.`
    : 'The item in brief.md is the idea, and the thread is the conversation about it so far. Ask your next question, or write the spec.';
}

export function planInstructions(thread: Thread, repositories: RepoName[]): string {
  return paragraphs(
    'The item in brief.md is the approved spec. Plan it, following any guidance in the orders of the thread.',
    `Tasks may go to: ${repositories.join(', ')}.`,
    currentRun(thread).some(({ kind }) => kind === 'plan') &&
      'Your last plan was sent back, and its entry says why. Give the whole plan again, mended.',
  );
}

interface RoleContext {
  role: Role;
  roles: Role[];
  opening: WorkstreamOpening;
  /** The directory of the workstream's files. */
  notes: string;
}

export function roleInstructions(thread: Thread, { role, roles, opening, notes }: RoleContext): string {
  const turns = turnsOf(thread);
  const { change, breach } = progressOf(thread);
  const problem = turns.at(-1)?.problem;
  const peers = roles.filter(({ name }) => name !== role.name);
  return paragraphs(
    `<role>\n${role.text}\n</role>`,
    AIMS[opening.flavour],
    problem && `Your last entry was sent back, which happens only once. ${problem}`,
    breach && `${breach.headline} Undo that part.`,
    change.head !== change.base && `The workstream's changes so far are ${change.base}..${change.head}.`,
    attachmentsOf(thread).length > 0 && `The files that entries name are in ${notes}.`,
    `Next steps can go to:\n${[
      ...peers.map(({ name, description }) => `- ${name}: ${description}`),
      '- user: Asks the maintainer, and waits. The answer comes back to you.',
      '- done: Ends the workstream. Your entry is its report.',
    ].join('\n')}`,
    `You are @${role.name} in the ${opening.flavour} workstream ${opening.slug}. This is turn ${turns.length + 1} of at most ${MAX_TURNS}.`,
  );
}

/** Reads the role and the workstream back out of a prompt that ends with `roleInstructions`. */
export function roleInPrompt(prompt: string): { role: string; flavour: string; slug: string } {
  const [, role = '', flavour = '', slug = ''] =
    /You are @(\S+) in the (\S+) workstream (\S+)\. .*$/.exec(prompt) ?? [];
  return { role, flavour, slug };
}

export function attachmentsOf(thread: Thread): { name: string; text: string }[] {
  return thread.flatMap((entry) => (entry.kind === 'role' ? entry.files : []));
}
