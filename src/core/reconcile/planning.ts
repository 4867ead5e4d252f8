// Specs, plans and workstreams. They have an item's commands, budget, questions and stops, and end in something filed.

import { planPathIn } from '../plans/parse.js';
import { isActive } from '../record/record.js';
import { filedSpecOf, type PlanningState } from '../record/states.js';
import type { IdeaOutcome, IdeaTask } from '../run.js';
import { shorten } from '../text/characters.js';
import type { SlashCommand } from '../text/commands.js';
import { codeSpan, inertLine, inertMarkdown } from '../text/inert.js';
import { fileLink, paragraphs } from '../views/format.js';
import { mention } from '../views/notices.js';
import { isOutOfBudget } from './budgets.js';
import { guidanceIn, guidanceOf } from './commands/guidance.js';
import { lookUp } from './graph.js';
import { approvalBy, restart } from './item/attempts.js';
import type { Command, Planning, ReconcileState, Subject } from './state.js';
import { branchOf, hasChildren, openPullRequestOf, titleKind } from './subject.js';
import { act, amend, become, launch, requeue, sayOnce } from './transitions.js';
import { textDigestOf } from './trust.js';

type PlanningIntent = Extract<
  SlashCommand,
  { name: 'spec' | 'plan' | 'research' | 'write-agent' } | { name: 'workstream' }
>;

const MAX_REPORT_LENGTH = 40_000;
const MAX_NOTE_LENGTH = 4000;

const NOTES: Record<IdeaTask['kind'], string> = {
  spec: 'A designer is thinking it through.',
  plan: 'A planner is breaking it into tasks.',
  workstream: 'A workstream is under way.',
};

export function startPlanning(item: Subject, command: Command, intent: PlanningIntent): Subject | { reply: string } {
  const { desired } = item;
  const kind = intent.name === 'plan' && planPathIn(intent.guidance ?? '') ? 'import' : intent.name;
  const reply = whyNotNow(item, kind);
  if (reply) return { reply };
  const approval = approvalBy(command, item, false);
  const carriesOn = desired.kind === 'planning' && desired.activity === kind && (kind === 'spec' || kind === 'plan');
  if (carriesOn) return amend(become(item, 'waiting', ''), { approval });
  const restarted = restart(item, approval);
  const slug = 'slug' in intent ? intent.slug : undefined;
  const planning = { kind: 'planning', activity: kind, request: command.id, slug, spec: undefined } as const;
  return { ...restarted, desired: { ...restarted.desired, ...planning } };
}

/** A writer's reply revises a spec until it has been planned or closed. */
export function reviseSpec(item: Subject, state: ReconcileState, command: Command): Subject {
  const spec = specOf(item, state);
  if (!spec.issue.open || hasChildren(spec) || isOutOfBudget(state, item)) return item;
  const revising = startPlanning(item, command, { name: 'spec' });
  return 'reply' in revising ? item : revising;
}

function whyNotNow(item: Subject, kind: PlanningState['activity']): string | undefined {
  const { desired } = item;
  const pullRequest = openPullRequestOf(item);
  if (desired.run || (isActive(desired) && desired.kind !== 'planning'))
    return 'Work is under way here. Wait for it, or comment `/armature stop` first.';
  if (pullRequest) return `${pullRequest.ref} is open for this issue. Use \`/armature fix\`, or open another issue.`;
  if (desired.kind === 'epic') return 'This issue is worked as an epic. Open another issue for that.';
  if (kind === 'plan' && titleKind(item.issue) !== 'spec') {
    const spec = filedSpecOf(desired);
    const where = spec ? `Comment it on ${spec}.` : '`/armature spec` writes one.';
    return `\`/armature plan\` takes the path of a plan file, or approves a \`Spec:\` issue. ${where}`;
  }
  const mayEndInPullRequest = kind !== 'spec' && kind !== 'plan' && kind !== 'import';
  return mayEndInPullRequest && (titleKind(item.issue) || hasChildren(item))
    ? 'That may end in a pull request that closes this issue, so it needs an issue that is neither a spec nor an epic.'
    : undefined;
}

export function launchPlanning(item: Planning, state: ReconcileState, base: string): Subject {
  const { activity: kind, request, slug } = item.desired;
  const asked = guidanceIn(item, state, request)?.text ?? '';
  if (kind === 'import') {
    const path = planPathIn(asked) ?? '';
    return item.filed ? announce(item, item.filed.announcement) : act(item, { kind: 'file', what: { kind, path } });
  }
  const said = { request: asked, words: guidanceOf(item, state)?.text ?? '' };
  if (kind === 'spec' || kind === 'plan') {
    const task: IdeaTask =
      kind === 'spec' ? { kind, ...said } : { kind, ...said, repositories: [item.repository.name] };
    return launch(item, state, { task }, NOTES[kind], { specText: textDigestOf(specOf(item, state)) });
  }
  const task: IdeaTask = { kind: 'workstream', flavour: kind === 'workstream' ? 'free' : kind, ...said, base, slug };
  return launch(amend(item, { branch: branchOf(item), place: { base } }), state, { task }, NOTES.workstream);
}

export function concludePlanning(item: Planning, state: ReconcileState, outcome: IdeaOutcome): Subject {
  if (outcome.kind === 'workstream') {
    const { report, files, slug } = outcome;
    const links = files.map(({ name, file }) => `- ${fileLink(state, inertLine(name), file)}`).join('\n');
    const resume = `${codeSpan(`/armature workstream resume ${slug}`)} carries it on, here or on another issue.`;
    const text = paragraphs(
      'The workstream has finished.',
      inertMarkdown(shorten(report, MAX_REPORT_LENGTH)),
      links,
      resume,
    );
    return announce(amend(item, { branch: undefined, place: undefined }), text);
  }
  const { filed, desired } = item;
  const spec = specOf(item, state);
  const wasEdited = spec.issue.edits.at(-1)?.by.kind === 'person' && textDigestOf(spec) !== desired.run?.specText;
  // Filing would overwrite what a person has written since the run began, so the designer reads that first.
  if (!filed && outcome.kind === 'spec' && titleKind(spec.issue) === 'spec' && wasEdited) {
    return amend(become(item, 'waiting', ''), { run: undefined });
  }
  if (!filed) return act(item, { kind: 'file', what: outcome });
  const concluded = amend(item, { spec: filed.spec === item.ref ? undefined : filed.spec });
  return announce(concluded, paragraphs(filed.announcement, inertMarkdown(shorten(outcome.note, MAX_NOTE_LENGTH))));
}

/** The spec that the item has filed, or else the item itself. */
function specOf(item: Subject, state: ReconcileState): Subject {
  return lookUp(state, [filedSpecOf(item.desired)])[0] ?? item;
}

function announce(item: Subject, markdown: string): Subject {
  const { approval } = item.desired;
  // A reply that came in during the run counts as a command only now.
  const done = requeue({ ...become(item, 'done', ''), starting: false }, 'a reply may be waiting');
  return sayOnce(done, `${approval?.id}.done`, `${mention(item)}${markdown}`);
}
