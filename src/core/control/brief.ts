// What a run is told.

import type { Comment } from '../facts.js';
import { isContinuation } from '../plans/continuation.js';
import type { Assignment, Brief, RepositoryAtCommit, Task } from '../run.js';
import { modelsUnder } from '../settings/agents.js';
import { readCommands } from '../text/commands.js';
import { effectiveBlockersOf } from './blockers.js';
import { accountsOf } from './budgets.js';
import { leavesOf, lookUp } from './graph.js';
import { issueText } from './issue-text.js';
import { isEpic } from './item.js';
import { type Item, isWriter, type World } from './snapshot.js';
import { contextOf, isTrusted, mayShow } from './trust.js';

export function repositoryAtTip({ repository: { name, cloneUrl }, trunk }: Item): RepositoryAtCommit | undefined {
  return trunk && { name, cloneUrl, commit: trunk.tip };
}

/** `world.access` must by now cover everyone in `commentsBefore(item)`. */
export function assignmentFor(item: Item, world: World, runId: string, task: Task): Assignment {
  const [epic] = isEpic(item) ? [item] : lookUp(world, [item.record.owner?.epic]);
  const orderer = item.record.approval?.by ?? '';
  const relatives = (epic ? [epic, ...leavesOf(world, epic)] : []).filter(
    (relative) => mayShow(relative, item) && isWriter(world, relative.repository.name, orderer),
  );
  // An epic may live in a repository of issues alone, and then its runs look at a child's.
  const repositories = new Map(
    [item, ...relatives].flatMap((each) => repositoryAtTip(each) ?? []).map((each) => [each.name, each]),
  );
  const [repository, ...neighbours] = repositories.values();
  if (!repository) throw new Error(`${item.ref} was launched with no repository to work in`);
  return {
    item: item.ref,
    attempt: item.record.attempt,
    runId,
    task,
    brief: briefFor(item, world, epic),
    repository,
    neighbours,
    settings: { ...item.settings, models: modelsUnder(world.policy.agent ?? 'claude-code', item.settings) },
    accounts: accountsOf(world, item),
  };
}

/** People's comments up to the order. */
export function commentsBefore({ issue, record: { approval } }: Item): Comment[] {
  const position = issue.timeline.findIndex(({ id }) => id === approval?.id);
  const approvedAt = Date.parse(approval?.at ?? '');
  const entries =
    position === -1
      ? issue.timeline.filter(({ at }) => Date.parse(at) <= approvedAt)
      : issue.timeline.slice(0, position);
  return entries.filter((entry): entry is Comment => entry.kind === 'comment' && entry.by.kind === 'person');
}

function briefFor(item: Item, world: World, owner: Item | undefined): Brief {
  const { epic, spec } = contextOf(world, item);
  return {
    item: issueText(world, item),
    comments: commentsBefore(item)
      .filter(
        (comment) =>
          isApproved(comment, item, world) && !isContinuation(comment.body) && readCommands(comment.body).length === 0,
      )
      .map(({ by, body }) => ({ by: by.login, body })),
    epic: epic && issueText(world, epic),
    spec: spec && issueText(world, spec),
    rulings: (owner && mayShow(owner, item) && owner.record.epic?.plan?.rulings) || [],
    buildsOn: effectiveBlockersOf(world, item)
      .filter((blocker) => mayShow(blocker, item))
      .flatMap(({ ref, record: { report } }) => (report ? [{ ref, ...report }] : [])),
  };
}

function isApproved({ id, at, by, lastEdit }: Comment, item: Item, world: World): boolean {
  const repo = item.repository.name;
  if (isTrusted(world, repo, by)) return !lastEdit || isTrusted(world, repo, lastEdit.by);
  const { approval } = item.record;
  const isInOrder = !lastEdit && approval?.on === item.ref && id !== approval.id;
  const isOlder = Date.parse(lastEdit?.at ?? at) < Date.parse(approval?.at ?? '');
  return by.login === item.issue.author.login && (isInOrder || isOlder);
}
