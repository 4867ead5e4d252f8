import { readFile } from 'node:fs/promises';
import { filePlan } from '../app/filing.js';
import type { OperationContext } from '../app/operations/context.js';
import { resolveRepository } from '../app/operations/references.js';
import { requireRightsToFile } from '../app/operations/rights.js';
import { connectAsUser } from '../app/operations/user.js';
import { messageOf, NeedsPerson } from '../core/errors.js';
import { parsePlan } from '../core/plans/parse.js';
import type { FiledPlan, Plan } from '../core/plans/plan.js';
import { printable } from '../core/text/characters.js';
import { count } from '../core/views/format.js';
import { type Output, print } from './terminal.js';

interface Options extends Output {
  repo?: string;
  dryRun?: boolean;
}

export async function plan(file: string, { repo, dryRun, json }: Options): Promise<void> {
  const parsed = parsePlan(await readText(file), file);
  const show = (data: object, lines: string[]): void => print({ json }, data, () => [printable(lines.join('\n'))]);
  const preview = (): void => show({ title: parsed.title, tasks: parsed.tasks }, previewLines(parsed));
  if (dryRun) return preview();

  const name = repo?.trim();
  if (!name) throw new NeedsPerson('Name the repository to file the plan in, as `--repo owner/repo`.');
  const context = await connectAsUser();
  if (context.dryRun) return preview();
  const filed = await fileIn(context, name, parsed);
  show(filed, filedLines(filed));
}

async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new NeedsPerson(`Cannot read ${file}: ${messageOf(error)}`);
  });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new NeedsPerson(`${file} is not UTF-8 text. Save it with the encoding UTF-8.`);
  }
}

async function fileIn(context: OperationContext, name: string, parsed: Plan): Promise<FiledPlan> {
  const { github, boards } = context;
  const { repository, settings, problem } = await resolveRepository(context, name);
  if (problem) throw new NeedsPerson(problem);
  const board = await boards.find(github, repository, settings, []);
  const repos = [repository.name, ...parsed.tasks.flatMap((task) => task.repository ?? [])];
  await requireRightsToFile(context, parsed.tasks.length > 1 ? repos : [], board);
  return filePlan({ github, board }, parsed, { repo: repository.name }).catch((error: unknown) => {
    throw new NeedsPerson(messageOf(error));
  });
}

function previewLines({ title, tasks }: Plan): string[] {
  return [
    `${title}: ${count(tasks.length, 'task')}`,
    ...tasks.map((task) => `  Task ${task.id}: ${task.title}${after(task.dependsOn)}`),
    'Nothing was filed.',
  ];
}

function filedLines({ epic, tasks }: FiledPlan): string[] {
  return [
    ...(epic ? [`Filed the epic ${epic.ref}`] : ['Filed']),
    ...tasks.map(({ ref, title, blockers }) => `  ${ref} ${title}${after(blockers)}`),
    `To start it, comment \`/armature ${epic ? 'epic' : 'work'}\` on ${(epic ?? tasks[0])?.url}`,
  ];
}

function after(blockers: string[]): string {
  return blockers.length > 0 ? ` (after ${blockers.join(', ')})` : '';
}
