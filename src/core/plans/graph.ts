import { codeSpan } from '../text/inert.js';
import type { PlanTask } from './plan.js';

/** GitHub's limits: sub-issues of one parent, and links of one issue in each direction. */
export const MAX_TASKS = 100;
const MAX_LINKS = 50;

type Node = Pick<PlanTask, 'id' | 'dependsOn'>;

/** Sorts blockers first, and otherwise keeps the order. `problem` is a clause of Markdown, and safe to post. */
export function inWorkingOrder<Task extends Node>(tasks: Task[]): { tasks: Task[] } | { problem: string } {
  const keys = tasks.map(({ id }) => id.toLowerCase());
  const twice = tasks.find(({ id }, at) => keys.indexOf(id.toLowerCase()) !== at);
  if (twice) return { problem: `there is more than one task ${codeSpan(twice.id)}` };
  for (const { id, dependsOn } of tasks) {
    const unknown = dependsOn.find((other) => !tasks.some((task) => task.id === other));
    if (unknown !== undefined)
      return { problem: `task ${codeSpan(id)} depends on task ${codeSpan(unknown)}, which the plan does not have` };
  }

  const placed = new Map<string, Task>();
  while (placed.size < tasks.length) {
    const next = tasks.find(({ id, dependsOn }) => !placed.has(id) && dependsOn.every((other) => placed.has(other)));
    if (!next)
      return { problem: `these tasks wait for each other: ${cycleIn(tasks, placed).map(codeSpan).join(' → ')}` };
    placed.set(next.id, next);
  }
  return { tasks: [...placed.values()] };
}

function cycleIn(tasks: Node[], placed: Map<string, Node>): string[] {
  const stuck = (id: string): boolean => !placed.has(id);
  const path: string[] = [];
  let id = tasks.map((task) => task.id).find(stuck);
  for (; id !== undefined && !path.includes(id); id = tasks.find((task) => task.id === id)?.dependsOn.find(stuck))
    path.push(id);
  return id === undefined ? path : [...path.slice(path.indexOf(id)), id];
}

/** Like `inWorkingOrder`, but also refuses a graph that exceeds GitHub's limits. */
export function inFilingOrder<Task extends Node>(tasks: Task[]): { tasks: Task[] } | { problem: string } {
  if (tasks.length > MAX_TASKS)
    return { problem: `it has ${tasks.length} tasks, and GitHub allows an issue ${MAX_TASKS} sub-issues` };
  const crowded = tasks.find(
    ({ id, dependsOn }) =>
      Math.max(dependsOn.length, tasks.filter((it) => it.dependsOn.includes(id)).length) > MAX_LINKS,
  );
  if (!crowded) return inWorkingOrder(tasks);
  return { problem: `task ${codeSpan(crowded.id)} is linked to over ${MAX_LINKS} others, which is GitHub's limit` };
}
