// brief.md: the request, its context and the definition of done.
import type { Brief } from '../run.js';
import { readCriteria } from '../text/checklist.js';
import { codeSpan } from '../text/inert.js';
import type { ProjectCommand, Recipe } from '../toolchains/recipe.js';
import { describeLeftOut } from './checks.js';
import { bullet, exact, log, prose, quoted, span, tagged, titled } from './quoting.js';

export interface Guide {
  path: string;
  /** Already shortened and stripped of hidden content. */
  text: string;
}

/** What the default branch and the gateway add to the approved text. */
export interface BriefContext {
  recipe: Recipe;
  guides: Guide[];
  template?: string | undefined;
  neighbours: { name: string; url: string; commit: string }[];
}

export function renderBrief(brief: Brief, { recipe, guides, template, neighbours }: BriefContext): string {
  const { item, epic, spec } = brief;
  return `${[
    `# ${titled(item)}`,
    quoted('item', item.body),
    ...section(
      'Acceptance criteria',
      readCriteria(item.body).map(({ text }, index) => `${index + 1}. ${prose(text)}`),
    ),
    ...section(
      'Comments on the item',
      brief.comments.map(({ by, body }) => `From ${by}:\n${quoted('comment', body)}`),
    ),
    ...(epic
      ? section(`The epic, ${titled(epic)}`, ['Its constraints bind this item.', quoted('epic', epic.body)])
      : []),
    ...(spec ? section(`The spec, ${titled(spec)}`, ['It outranks the rest.', quoted('spec', spec.body)]) : []),
    ...section('Rulings for the whole epic', brief.rulings.map(bullet)),
    ...section(
      'Work that this item builds on',
      brief.buildsOn.flatMap((it) => [
        `### ${titled(it)}`,
        tagged('summary', exact(it.summary)),
        ...it.rulings.map(bullet),
      ]),
    ),
    ...section('Commands', commandParts(recipe)),
    ...guides.flatMap(({ path, text }) => section(`${path}, from the default branch`, [tagged('guide', text)])),
    // The template keeps its HTML comments, because they tell an author how to fill it in.
    ...section("The repository's pull request template", template ? [tagged('template', exact(template))] : []),
    ...section(
      'Other repositories of this epic, to read but not to change',
      neighbours.map(({ name, url, commit }) => {
        const directory = `"$HOME/neighbours/${name}"`;
        const fetch = `git init -q ${directory} && cd ${directory} && git fetch -q ${url} ${commit}`;
        return `- ${name}: ${codeSpan(`${fetch} && git checkout -q FETCH_HEAD`)}`;
      }),
    ),
  ].join('\n\n')}\n`;
}

/** Finds the item's title in any text that contains its brief. */
export function titleInBrief(text: string): string | undefined {
  return /^# \S+#\d+: (.*)$/m.exec(text)?.[1];
}

export function repositoryInBrief(text: string): string | undefined {
  return /^# (\S+)#\d+: /m.exec(text)?.[1];
}

function section(heading: string, parts: string[]): string[] {
  return parts.length > 0 ? [`## ${heading}`, ...parts] : [];
}

function commandParts({ setup, verify, tools, env = {}, services = {}, leftOut, problems }: Recipe): string[] {
  const listed = (label: string, names: string[]): string[] =>
    names.length > 0 ? [`${label}: ${names.join(', ')}`] : [];
  return [
    setup.length > 0 ? `Setup: ${inOrder(setup)}` : 'There is no setup.',
    verify.length > 0 ? `Verify: ${inOrder(verify)}` : 'There are no verify commands.',
    ...listed(
      'These were inferred from',
      [...new Set([...setup, ...verify].flatMap(({ from }) => from ?? []))].map(span),
    ),
    ...listed(
      'Tools',
      tools.map(({ name, version, from }) => `${[name, version].join(' ').trim()} (${span(from)})`),
    ),
    ...listed(
      'Services',
      Object.entries(services).map(([name, { image, port }]) => `${name} (${image}, port ${port})`),
    ),
    ...listed('Variables that are set', Object.keys(env).map(span)),
    ...[...problems, ...leftOut.map((each) => describeLeftOut(each, span))].map(bullet),
  ];
}

/** A script keeps its lines, so that it can be copied. */
function inOrder(commands: ProjectCommand[]): string {
  return commands.map(({ text }) => (text.includes('\n') ? `\n${log(text)}\n` : span(text))).join(', then ');
}
