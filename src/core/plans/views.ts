// What people are told of a plan that has been filed.
import { shorten } from '../text/characters.js';
import { inertLine, mermaidLabel } from '../text/inert.js';
import { count, flowchart, paragraphs } from '../views/format.js';
import type { FiledPlan } from './plan.js';

const MAX_TITLE_LENGTH = 60;

function planGraph({ tasks }: FiledPlan): string {
  const node = (ref: string): string => `t${tasks.findIndex((task) => task.ref === ref)}`;
  const lines = [
    ...tasks.map(({ ref, title }) => `${node(ref)}["${mermaidLabel(`${ref} ${shorten(title, MAX_TITLE_LENGTH)}`)}"]`),
    ...tasks.flatMap(({ ref, blockers }) => blockers.map((blocker) => `${node(blocker)} --> ${node(ref)}`)),
  ];
  return flowchart(lines);
}

export function planComment(plan: FiledPlan): string {
  const { epic, tasks } = plan;
  const order = 'Nothing runs until a writer comments';
  if (!epic) return `The plan is one task, ${tasks[0]?.ref}. ${order} \`/armature work\` there.`;
  const rows = tasks.map(
    ({ ref, title, blockers }) => `| ${ref} | ${inertLine(title, MAX_TITLE_LENGTH)} | ${blockers.join(', ')} |`,
  );
  const free = tasks.filter(({ blockers }) => blockers.length === 0).length;
  return paragraphs(
    `The plan is filed as ${epic.ref}: ${count(tasks.length, 'task')}, of which ${free} can start at once. ${order} \`/armature epic\` there.`,
    planGraph(plan),
    ['| Issue | Task | Waits for |', '|---|---|---|', ...rows].join('\n'),
  );
}
