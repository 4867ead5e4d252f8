// The entries of a design conversation and of a workstream, in thread.md.
import type { Plan } from '../plans/plan.js';
import { paragraphs } from '../views/format.js';
import type { Handover, IdeaEntry } from './entries.js';
import type { ResearchReport } from './idea-reports.js';
import { bullet, exact, oneLine, prose, quoted, span, tagged } from './quoting.js';

export function ideaBody(entry: IdeaEntry): string {
  switch (entry.kind) {
    case 'design-order':
      return paragraphs(entry.task.kind === 'plan' ? 'Plan the spec.' : 'Work on the spec.', prose(entry.task.words));
    case 'workstream':
      return paragraphs(
        entry.fresh
          ? `Workstream ${entry.slug}. Any request that follows is what the work is judged by, and the item is its context.`
          : 'Carry on.',
        prose(entry.words),
      );
    case 'design':
      return paragraphs(
        exact(entry.message),
        entry.draft && tagged('draft', exact(`# ${entry.draft.title}\n\n${entry.draft.body}`)),
      );
    case 'plan':
      // A plan's draft is already escaped for GitHub.
      return paragraphs(exact(entry.message), entry.draft && quoted('draft', planText(entry.draft)), entry.problem);
    case 'role':
      return paragraphs(
        exact(entry.body),
        entry.files.length > 0 && `Files: ${entry.files.map(({ name }) => span(name)).join(', ')}`,
        entry.problem && `Armature sent this entry back. ${entry.problem}`,
      );
  }
}

export function routeBullets({ next }: Handover): string {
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
