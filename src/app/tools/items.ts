// Questions about one issue.
import { leavesOf } from '../../core/control/graph.js';
import { hasChildren } from '../../core/control/item.js';
import { accessKey, type Item, type World } from '../../core/control/snapshot.js';
import { NeedsPerson } from '../../core/errors.js';
import { joinContinued } from '../../core/plans/continuation.js';
import type { Ref, RepoName } from '../../core/refs.js';
import { type ChecklistEntry, readChecklist } from '../../core/text/checklist.js';
import { visibleMarkdown } from '../../core/text/visible.js';
import { type EpicSurvey, epicSurveyOf } from '../../core/tools/epic.js';
import { type Explanation, explanationOf, peopleBehind } from '../../core/tools/explain.js';
import { type Standing, standingOf } from '../../core/tools/standing.js';
import { canWrite } from '../../github/access.js';
import { readClosingPullRequests } from '../../github/pull-requests.js';
import { tolerate } from '../../github/transport/failures.js';
import type { Desk } from './desk.js';
import { lookAt } from './look.js';

export type Checklist = Omit<ChecklistEntry, 'offset'>[];

export interface ItemDetails extends Standing {
  /** Without what GitHub hides from a reader. */
  body: string;
  labels: string[];
  checklist: Checklist;
  epic?: { ref: Ref; repository: RepoName; title: string } | undefined;
  /** What is wrong with its repository's settings or its board. */
  problem?: string | undefined;
}

export async function getItem(desk: Desk, ref: string): Promise<ItemDetails> {
  const { item, world } = await lookAt(desk, ref, 'lineage');
  const { body, labels, parent, author, timeline } = item.issue;
  // A task that is too long for one issue goes on in its author's comments.
  const more = timeline.flatMap((entry) =>
    entry.kind === 'comment' && entry.by.login === author.login ? entry.body : [],
  );
  const epic = parent && world.issues.get(parent);
  return {
    ...standingOf(item),
    body: visibleMarkdown(joinContinued(body, more)),
    labels,
    checklist: checklistOf(item),
    epic: epic && { ref: epic.ref, repository: epic.repository.name, title: epic.issue.title },
    problem: item.problem,
  };
}

export function checklistOf({ issue }: Item): Checklist {
  return readChecklist(issue.body).map(({ text, checked, heading }) => ({ text, checked, heading }));
}

export async function lookAtEpic(desk: Desk, ref: string): Promise<{ item: Item; world: World }> {
  const { item, world } = await lookAt(desk, ref, 'family');
  if (item.problem) throw new NeedsPerson(item.problem);
  if (hasChildren(item)) return { item, world };
  const hint = item.issue.parent ? `Its own epic is ${item.issue.parent}.` : 'Add some, or name another issue.';
  throw new NeedsPerson(`${item.ref} has no sub-issues, so it is not an epic. ${hint}`);
}

export async function surveyEpic(desk: Desk, ref: string): Promise<EpicSurvey> {
  const { item, world } = await lookAtEpic(desk, ref);
  const children = leavesOf(world, item).map((child) => child.ref);
  return epicSurveyOf(item, world, await readClosingPullRequests(desk.github, children));
}

export async function explainItem(desk: Desk, ref: string): Promise<Explanation> {
  const { item, world } = await lookAt(desk, ref, 'blockers');
  const repo = item.repository.name;
  const ask = async (login: string): Promise<[string, boolean]> => [
    accessKey(repo, login),
    // GitHub tells only writers who can write. To anyone else, an order may as well be good.
    (await mayWrite(desk, repo, login)) ?? true,
  ];
  const access = new Map(await Promise.all([...new Set(peopleBehind(item, world))].map(ask)));
  return explanationOf(item, { ...world, access });
}

/** Undefined when the token may not ask. */
export function mayWrite({ github }: Desk, repo: RepoName, login: string): Promise<boolean | undefined> {
  return canWrite(github, repo, login).catch(tolerate(403));
}
