// The issues that a spec and a plan become.
import { digestOf } from '../digest.js';
import type { Ref, RepoName } from '../refs.js';
import { parseBlocks } from '../text/blocks.js';
import { shorten } from '../text/characters.js';
import { inertCommitMessage, inertMarkdown } from '../text/inert.js';
import { applyEdits } from '../text/markdown.js';
import { readDependencies } from '../text/references.js';
import { paragraphs } from '../views/format.js';
import { type Continuation, splitLong } from './continuation.js';
import { statementsIn } from './dependencies.js';
import type { Plan, PlanTask, SpecDraft } from './plan.js';

const MAX_TITLE_LENGTH = 256;
const SPEC_MARKER = /<!-- armature:spec=\S+ -->/;
const OTHER_ISSUE = /[\w.-]#\d|\/(?:issues|pull)\/\d/;

export interface IssueDraft {
  marker: string;
  title: string;
  body: string;
  comments: Continuation[];
}

export interface PlanHome {
  /** The repository of the epic, and of each task that names no other. */
  repo: RepoName;
  spec?: Ref | undefined;
}

export function specMarker(idea: Ref): string {
  return `<!-- armature:spec=${idea} -->`;
}

export function specMarkerIn(body: string): string | undefined {
  return SPEC_MARKER.exec(body)?.[0];
}

export function specIssue(marker: string, { title, body }: SpecDraft): Omit<IssueDraft, 'comments'> {
  return {
    marker,
    title: shorten(`Spec: ${inertTitle(title)}`, MAX_TITLE_LENGTH),
    body: `${marker}\n${inertBody(body)}`,
  };
}

/** A plan is identified by its spec, or else by its title. Every marker of any version of it starts with this. */
function planMarkerStart({ title }: Plan, { repo, spec }: PlanHome): string {
  return `<!-- armature:plan=${digestOf(repo.toLowerCase(), (spec ?? title).toLowerCase())}`;
}

/** The start of the marker on the plan's root issue: its epic, or its only task. */
export function rootMarkerStart(plan: Plan, home: PlanHome): string {
  return `${planMarkerStart(plan, home)} root `;
}

export function epicIssue(plan: Plan, home: PlanHome): IssueDraft {
  return draft(`${rootMarkerStart(plan, home)}${digestOf(plan)} -->`, `Epic: ${plan.title}`, [], plan.header);
}

export function taskIssue(plan: Plan, home: PlanHome, task: PlanTask, blockers: Ref[]): IssueDraft {
  if (plan.tasks.length === 1)
    return draft(epicIssue(plan, home).marker, workable(task.title), [], paragraphs(plan.header, task.body));
  const marker = `${planMarkerStart(plan, home)} task ${digestOf(plan, task.id)} -->`;
  return draft(marker, workable(task.title), blockers, task.body);
}

/** What Armature adds comes first, where no fence that the text leaves open can swallow it. */
function draft(marker: string, title: string, blockers: Ref[], text: string): IssueDraft {
  // "Depends on: 1, 2" means tasks in a plan, but on an issue it would be refused as bare numbers.
  const reworded = reword(
    text,
    (value) => !OTHER_ISSUE.test(value) && readDependencies(`Depends on ${value}`).problems.length > 0,
  );
  const { body, comments } = splitLong(paragraphs(title.length > MAX_TITLE_LENGTH && `**${title}**`, reworded));
  const lines = blockers.map((blocker) => `Depends on \`${blocker}\``).join('\n');
  return { marker, title: shorten(title, MAX_TITLE_LENGTH), body: `${marker}\n${paragraphs(lines, body)}`, comments };
}

/** Makes an agent's plan safe to file. */
export function inertPlan({ title, header, tasks }: Plan): Plan {
  return {
    title: inertTitle(title),
    header: inertBody(header),
    tasks: tasks.map((task) => ({ ...task, title: inertTitle(task.title), body: inertBody(task.body) })),
  };
}

function inertTitle(title: string): string {
  return workable(inertCommitMessage(title.replace(/\s+/g, ' ')));
}

/** With either prefix, a task would never be worked. */
function workable(title: string): string {
  return title.replace(/^(?:(?:spec|epic)\s*:\s*)+/i, '') || 'Untitled';
}

/** Rewords "Depends on" lines, because only the plan's graph may say what an issue waits for. */
export function inertBody(body: string): string {
  const inert = inertMarkdown(body);
  const { refs, problems } = readDependencies(inert);
  return refs.length + problems.length > 0 ? reword(inert, () => true) : inert;
}

function reword(text: string, when: (value: string) => boolean): string {
  const tree = /depends[\s-]+on/i.test(text) ? parseBlocks(text) : undefined;
  const edits = (tree ? statementsIn(text, tree) : [])
    .filter(({ value }) => when(value))
    .map(({ offset, length }) => ({ start: offset, end: offset + length, text: 'Builds on' }));
  return applyEdits(text, edits);
}
