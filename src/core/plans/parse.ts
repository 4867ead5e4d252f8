// A superpowers plan file, as a graph of tasks. Every line of it ends up in one task, or else in the header.
import type { Root } from 'mdast';
import { NeedsPerson } from '../errors.js';
import { parseBlocks } from '../text/blocks.js';
import { whyGarbled, withoutInvisible } from '../text/characters.js';
import { codeSpan } from '../text/inert.js';
import { type Span, spanOf, TOO_COMPLEX } from '../text/markdown.js';
import { dependenciesOf, statementsIn, TASK_ID } from './dependencies.js';
import { inWorkingOrder, MAX_TASKS } from './graph.js';
import { failedHeadingsIn } from './lost-tasks.js';
import type { Plan } from './plan.js';

export const MAX_PLAN_LENGTH = 1_000_000;
/** Ten times what GitHub holds in one epic, so that a plan which needs splitting can still be previewed. */
const MAX_READ_TASKS = MAX_TASKS * 10;

interface Heading extends Span {
  depth: number;
  text: string;
  /** Whether it has `#` marks. An underlined heading is often just a line that happens to be above a rule. */
  marked: boolean;
  task?: { id: string; title: string } | undefined;
}

/** The heading of a task, or nothing for a stretch of the header. */
type Section = Span & { task?: Heading['task'] };

const TASK = new RegExp(
  String.raw`^[^\p{L}\p{N}"'“\x60]*?(?<![*_])([*_]*)task(?![a-z])\s*#?(${TASK_ID})([*_]*)\s*(?:$|(?:[:：.)—–]|-+(?=\s))([*_]*)|(?=[([]))(.*)`,
  'isu',
);
const LOOSE_TASK = /^task (\d[\w.-]*):? (.+)/i;
const GROUP = /^[^\p{L}]*(?:phase|chunk|part|stage|milestone|wave|batch|group)\b/iu;
const PART_OF_TASK = /^[^\p{L}]*(?:step\s+\d|(?:files|interfaces|steps|acceptance criteria|depends on)[\s:*_]*$)/iu;

/** `path` names the file in messages, and the plan if it has no title. What this throws is Markdown, and safe to post. */
export function parsePlan(source: string, path: string): Plan {
  const refusal = (why: string): NeedsPerson => new NeedsPerson(`${codeSpan(path)} cannot be filed: ${why}.`);
  if (source.length > MAX_PLAN_LENGTH) throw refusal(`it has over ${MAX_PLAN_LENGTH.toLocaleString('en')} characters`);
  const garbled = whyGarbled(source);
  if (garbled) throw refusal(`it ${garbled}`);
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  // A pasted heading may have a no-break space after its marks, and its task must not vanish into the one before.
  const tree = parseBlocks(text.replace(/(?<=^#{1,6})\p{Zs}/gmu, ' '));
  if (!tree) throw refusal(`${TOO_COMPLEX}. Split it into shorter plans`);

  const headings = withLooseTasks(headingsOf(text, tree));
  const taskHeadings = headings.filter(({ task }) => task);
  if (taskHeadings.length > MAX_READ_TASKS)
    throw refusal(`it has ${taskHeadings.length} tasks. Split it into plans of ${MAX_TASKS} at most`);
  const lost = lostTaskIn(text, tree, taskHeadings);
  if (lost) throw refusal(lost);
  const name = headings.find(({ depth, task }) => depth === 1 || task);
  const title = name?.task ? undefined : name;
  const sections = sectionsOf(headings, title, text.length);
  const statements = statementsIn(text, tree);
  const tasks = sections.flatMap(({ task, start, end }) => {
    const stated = statements.filter(({ offset }) => offset >= start && offset < end);
    return task ? [{ ...task, body: trimmed(text.slice(start, end)), stated }] : [];
  });
  if (tasks.length === 0) {
    throw refusal('it has no task. A task starts with a heading such as `### Task 1: Add the cart`, outside any fence');
  }

  const dependencies = dependenciesOf(tasks);
  const plan = {
    title:
      title?.text.replace(/(?<![\s:—–-])[\s:—–-]+implementation\s+plan$/i, '') || path.replace(/^.*[/\\]|\.\w+$/g, ''),
    header: sections
      .flatMap(({ task, start, end }) => (task ? [] : trimmed(text.slice(start, end)) || []))
      .join('\n\n'),
    tasks: tasks.map(({ id, title, body }) => ({ id, title, body, dependsOn: dependencies.get(id) ?? [] })),
  };
  const order = inWorkingOrder(plan.tasks);
  if ('problem' in order) throw refusal(order.problem);
  return plan;
}

/** The path, if that is all that follows `/armature plan` on its line. */
export function planPathIn(words: string): string | undefined {
  const line = words
    .trim()
    .replace(/[\r\n].*/s, '')
    .replace(/,?\s+(?:please|thanks)\W*$/i, '');
  const [, quoted, bare] = /^(?:[`"']([^\r\n]+\.\w+)[`"']|(\S+\.(?:md|markdown|txt)))\.?$/i.exec(line.trim()) ?? [];
  return (quoted ?? bare)?.replace(/^\.?\//, '');
}

/** Ignores headings in a quote or a list, which are examples. */
function headingsOf(text: string, tree: Root): Heading[] {
  return tree.children.flatMap((node) => {
    if (node.type !== 'heading') return [];
    const span = spanOf(node);
    const source = text.slice(span.start, span.end);
    const marked = !source.includes('\n');
    const words = marked ? source.replace(/^#+|\s#+\s*$/g, '') : source.slice(0, source.lastIndexOf('\n'));
    const clean = withoutInvisible(words).replace(/\s+/g, ' ').trim();
    return { ...span, depth: node.depth, marked, text: clean, task: words.includes('\n') ? undefined : taskOf(clean) };
  });
}

/** `Task 2 Add the cart` is a task if it is beside other tasks. `Task 1 review` is not, where there is a task 1. */
function withLooseTasks(headings: Heading[]): Heading[] {
  const depths = new Set(headings.flatMap(({ task, depth }) => (task ? depth : [])));
  const ids = new Set(headings.flatMap(({ task }) => task?.id.toLowerCase() ?? []));
  return headings.map((heading) => {
    const [, id, title] = LOOSE_TASK.exec(heading.text) ?? [];
    if (!id || !title || !heading.marked || heading.task || !depths.has(heading.depth) || ids.has(id.toLowerCase()))
      return heading;
    ids.add(id.toLowerCase());
    return { ...heading, task: { id, title } };
  });
}

/** A failed heading with the id of a real task loses nothing. `# Task 8` among deeper tasks is a comment in a script. */
function lostTaskIn(text: string, tree: Root, tasks: Heading[]): string | undefined {
  const ids = new Set(tasks.map(({ task }) => task?.id.toLowerCase()));
  const minDepth = tasks.length > 0 && tasks.every(({ depth }) => depth > 1) ? 2 : 1;
  for (const { line, depth, text: words, why } of failedHeadingsIn(text, tree)) {
    const id = taskOf(words)?.id ?? LOOSE_TASK.exec(words)?.[1];
    if (id && depth >= minDepth && !ids.has(id.toLowerCase()))
      return `task ${codeSpan(id)} on line ${line} would be lost, because ${why}`;
  }
  return undefined;
}

function taskOf(heading: string): Heading['task'] {
  const [, opened, id, closedEarly, closed, rest = ''] = TASK.exec(heading) ?? [];
  if (id === undefined) return undefined;
  const stillOpen = opened && !closedEarly && !closed && rest.endsWith(opened);
  return { id, title: (stillOpen ? rest.slice(0, -opened.length) : rest).trim() || `Task ${id}` };
}

function sectionsOf(headings: Heading[], title: Heading | undefined, length: number): Section[] {
  const sections: Section[] = [];
  let current: Omit<Section, 'end'> & { depth?: number } = { start: 0 };
  for (const [at, heading] of headings.entries()) {
    const { task, depth, start, end } = heading;
    const leaves = current.depth !== undefined && endsTask(heading, current.depth, headings[at + 1]);
    if (!task && !leaves && heading !== title) continue;
    sections.push({ ...current, end: start });
    current = task ? { task, depth, start: end } : { start: heading === title ? end : start };
  }
  return [...sections, { ...current, end: length }];
}

/** A deeper heading belongs to the task, unless it groups the tasks that follow. */
function endsTask({ marked, depth, text }: Heading, taskDepth: number, next?: Heading): boolean {
  if (!marked) return false;
  if (depth > taskDepth) return GROUP.test(text) && next?.task !== undefined && next.depth > depth;
  return depth < taskDepth || !PART_OF_TASK.test(text);
}

/** The first line keeps its indentation, which may make it code. */
function trimmed(text: string): string {
  return text.replace(/^\s*\n/, '').trimEnd();
}
