// Renders each kind of entry for thread.md.
import type { Plan } from '../plans/plan.js';
import type { Feedback } from '../run.js';
import { paragraphs } from '../views/format.js';
import { checkedBody } from './checks.js';
import type { Entry, ItemTask, Move, Reviewed, RoleTurn, SavedChange, WrittenChange } from './entries.js';
import { bullet, exact, log, oneLine, prose, quoted, span, tagged } from './quoting.js';
import { describeTestsAlone } from './receipt/receipt.js';
import { type Finding, findingText, type ResearchReport } from './reports.js';

export const ENTRY_KINDS: Record<Entry['kind'], { title: string; role: string }> = {
  order: { title: 'Order', role: 'user' },
  'epic-order': { title: 'Order', role: 'user' },
  baseline: { title: 'Baseline', role: 'armature' },
  implement: { title: 'Implementation', role: 'implementer' },
  fix: { title: 'Fix', role: 'implementer' },
  resolve: { title: 'Conflict resolution', role: 'resolver' },
  review: { title: 'Review', role: 'reviewer' },
  're-review': { title: 'Re-review', role: 'reviewer' },
  verify: { title: 'Verify', role: 'armature' },
  'tests-alone': { title: 'Tests without the change', role: 'armature' },
  rulings: { title: 'Rulings', role: 'arbiter' },
  preflight: { title: 'Pre-flight read', role: 'preflight-reader' },
  'final-review': { title: 'Final review', role: 'final-reviewer' },
  'design-order': { title: 'Order', role: 'user' },
  design: { title: 'Design', role: 'designer' },
  plan: { title: 'Plan', role: 'planner' },
  workstream: { title: 'Order', role: 'user' },
  role: { title: 'Turn', role: 'member' },
  cut: { title: 'Interruption', role: 'armature' },
};

export function renderEntry(number: number, entry: Entry, at: Date, next: Move): string {
  const { title, role } = entry.kind === 'role' ? { ...entry, title: oneLine(entry.title) } : ENTRY_KINDS[entry.kind];
  const stamp = at.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const steps = entry.kind === 'role' && !entry.problem ? routeBullets(entry) : nextSteps(next);
  const heading = `## ${number} — ${title} · @${role} · ${stamp}`;
  return `${paragraphs(heading, ...bodyOf(entry), '### Next steps', steps)}\n\n`;
}

/** What the thread and a fix's replies call each piece of feedback. */
export function feedbackKey(index: number): string {
  return `R${index + 1}`;
}

export function findingBullet(finding: Finding): string {
  return `- ${finding.id} (${finding.severity}) ${bullet(findingText(finding)).slice(2)}`;
}

function nextSteps(move: Move): string {
  if (move.kind === 'finish') return '- Hand back → @done';
  if (move.kind === 'stop') return `- ${move.stop.headline} → @user`;
  return move.steps
    .map(({ name, role }) => `- ${ENTRY_KINDS[name].title} → @${role ?? ENTRY_KINDS[name].role}`)
    .join('\n');
}

/** The entry's paragraphs. Empty ones are left out. */
function bodyOf(entry: Entry): (string | false | undefined)[] {
  switch (entry.kind) {
    case 'order':
      return taskBody(entry.task);
    case 'epic-order':
      return ['Read the epic as a whole.'];
    case 'baseline':
    case 'verify':
      return checkedBody(entry.commit, entry);
    case 'implement':
    case 'fix':
      return writtenBody(entry);
    case 'resolve':
      return [
        `Conflicted files: ${entry.files.map(span).join(', ') || 'none'}.`,
        exact(entry.note),
        ...changeLines(entry.kept),
      ];
    case 'review':
    case 're-review':
      return reviewedBody(entry);
    case 'tests-alone':
      return [describeTestsAlone(entry.outcome, span)];
    case 'rulings':
      return [...entry.rulings.map(bullet), exact(entry.guesswork)];
    case 'preflight':
      return [log(JSON.stringify(entry.preflight, null, 2))];
    case 'final-review':
      return [`Of ${entry.repository}.`, exact(entry.summary), ...entry.findings.map(({ text }) => bullet(text))];
    case 'cut':
      return [
        `The step "${ENTRY_KINDS[entry.step].title}" did not finish. ${entry.stop?.headline ?? 'It had to wait.'}`,
        ...(entry.kept ? changeLines(entry.kept) : []),
      ];
    case 'design-order':
      return [entry.task.kind === 'plan' ? 'Plan the spec.' : 'Work on the spec.', prose(entry.task.words)];
    case 'workstream':
      return [
        entry.fresh
          ? `Workstream ${entry.slug}. Any request that follows is what the work is judged by, and the item is its context.`
          : 'Carry on.',
        prose(entry.words),
      ];
    case 'design': {
      const { message, draft } = entry;
      return [exact(message), draft && tagged('draft', exact(`# ${draft.title}\n\n${draft.body}`))];
    }
    case 'plan':
      // A plan's draft is already escaped for GitHub.
      return [exact(entry.message), entry.draft && quoted('draft', planText(entry.draft)), entry.problem];
    case 'role':
      return [
        exact(entry.body),
        entry.files.length > 0 && `Files: ${entry.files.map(({ name }) => span(name)).join(', ')}`,
        entry.problem && `Armature sent this entry back. ${entry.problem}`,
      ];
  }
}

function taskBody(task: ItemTask): string[] {
  if (task.kind === 'build') {
    return [
      'Build the item, from whatever has been kept.',
      task.guidance ? `Guidance:\n\n${prose(task.guidance)}` : '',
    ];
  }
  const change = `The pull request is ${task.change.base}..${task.change.head}.`;
  if (task.kind === 'verify') return [`${change} It was replayed on a new base, and has to be verified there.`];
  if (task.kind === 'resolve') return [`${change} It has to move onto ${task.onto}, with which it conflicts.`];
  return [`${change} It has this feedback.`, ...task.feedback.flatMap(feedbackParts)];
}

function feedbackParts({ source, heading, text }: Feedback, index: number): string[] {
  const show = { check: log, 'final-review': exact, review: prose, thread: prose, order: prose }[source];
  return [`#### ${feedbackKey(index)}: ${oneLine(heading)}`, show(text)];
}

function writtenBody(entry: WrittenChange): string[] {
  const claims = entry.claims.map(({ criterion, kind, subject, quote }) =>
    bullet(`For "${criterion.text}", the ${kind} ${span(subject)}${quote ? `: ${span(quote)}` : ''}`),
  );
  return [
    `Status: ${entry.status}`,
    exact(entry.note),
    entry.title ? `Title: ${exact(entry.title)}` : '',
    exact(entry.summary),
    claims.length > 0 ? `Evidence offered:\n${claims.join('\n')}` : '',
    ...entry.replies.map(({ text }) => bullet(`Reply: ${text}`)),
    ...changeLines(entry.kept),
  ];
}

function reviewedBody({ commit, grades, summary, verdicts, findings, unproven, guesswork }: Reviewed): string[] {
  return [
    `Of ${commit}.${grades ? ` Spec: ${grades.spec}. Quality: ${grades.quality}.` : ''}`,
    exact(summary),
    ...verdicts.map(({ id, addressed, why }) => bullet(`${id} is ${addressed ? '' : 'not '}addressed. ${why}`)),
    ...findings.map(findingBullet),
    ...unproven.map(({ text }) => bullet(`The evidence does not prove "${text}".`)),
    exact(guesswork),
  ];
}

function changeLines({ change, empty, breach }: SavedChange): string[] {
  const shown = empty ? 'Git shows no change.' : `Git shows the change as ${change.base}..${change.head}.`;
  return [shown, ...(breach ? [`${breach.headline} That has to be undone.`, log(breach.detail)] : [])];
}

function routeBullets({ next }: RoleTurn): string {
  return next.map(({ what, to }) => `- ${oneLine(what)} → @${to}`).join('\n');
}

export function findingsText({ findings, openQuestions }: Pick<ResearchReport, 'findings' | 'openQuestions'>): string {
  const found = findings.map(({ claim, confidence, sources }) =>
    bullet(`${claim.trim()}\n- Confidence: ${confidence}\n- Sources: ${sources.join(', ') || 'none'}`),
  );
  return paragraphs(
    found.length > 0 && `## Findings\n\n${found.join('\n')}`,
    openQuestions.length > 0 && `## Open questions\n\n${openQuestions.map(bullet).join('\n')}`,
  );
}

function planText({ title, header, tasks }: Plan): string {
  return paragraphs(
    `# ${title}`,
    header,
    ...tasks.flatMap((task) => [
      `### Task ${task.id}: ${task.title}`,
      `In ${task.repository}. Depends on: ${task.dependsOn.join(', ') || 'none'}`,
      task.body,
    ]),
  );
}
