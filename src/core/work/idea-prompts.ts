// What the designer, the planner and a workstream's roles are asked to do now.
import type { RepoName } from '../refs.js';
import type { Brief, Flavour } from '../run.js';
import { paragraphs } from '../views/format.js';
import { currentRun, type Thread, type WorkstreamOrder } from './entries.js';
import { progressOf } from './progress.js';
import type { Role } from './roles.js';
import { MAX_HOPS, turnsOf } from './workstream-router.js';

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

interface Casting {
  role: Role;
  roles: Role[];
  order: WorkstreamOrder;
  /** The directory of the workstream's files. */
  notes: string;
}

export function roleInstructions(thread: Thread, { role, roles, order, notes }: Casting): string {
  const turns = turnsOf(thread);
  const { change, breach } = progressOf(thread);
  const problem = turns.at(-1)?.problem;
  const peers = roles.filter(({ name }) => name !== role.name);
  return paragraphs(
    `<role>\n${role.text}\n</role>`,
    AIMS[order.flavour],
    problem && `Your last entry was sent back, which happens only once. ${problem}`,
    breach && `${breach.headline} Undo that part.`,
    change.head !== change.base && `The workstream's changes so far are ${change.base}..${change.head}.`,
    attachmentsOf(thread).length > 0 && `The files that entries name are in ${notes}.`,
    `Next steps can go to:\n${[
      ...peers.map(({ name, description }) => `- ${name}: ${description}`),
      '- user: Asks the maintainer, and waits. The answer comes back to you.',
      '- done: Ends the workstream. Your entry is its report.',
    ].join('\n')}`,
    `You are @${role.name} in the ${order.flavour} workstream ${order.slug}. This is turn ${turns.length + 1} of at most ${MAX_HOPS}.`,
  );
}

/** Who a prompt that ends with `roleInstructions` is for. */
export function seatInPrompt(prompt: string): { role: string; flavour: string; slug: string } {
  const [, role = '', flavour = '', slug = ''] =
    /You are @(\S+) in the (\S+) workstream (\S+)\. .*$/.exec(prompt) ?? [];
  return { role, flavour, slug };
}

export function attachmentsOf(thread: Thread): { name: string; text: string }[] {
  return thread.flatMap((entry) => (entry.kind === 'role' ? entry.files : []));
}
