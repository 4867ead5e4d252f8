// What a run is told.

import type { Comment } from '../facts.js';
import { isOnboarding } from '../onboarding/issue.js';
import { isContinuation } from '../plans/continuation.js';
import type { Assignment, Brief, RepositoryAtCommit, Task } from '../run.js';
import { modelsUnder } from '../settings/agents.js';
import { readCommands } from '../text/commands.js';
import { effectiveBlockersOf } from './blockers.js';
import { accountsOf } from './budgets.js';
import { epicOf, leavesOf } from './graph.js';
import { issueText } from './issue-text.js';
import { type Epic, isWriter, type ReconcileState, type Subject } from './state.js';
import { isEpic } from './subject.js';
import { contextOf, isTrusted, mayShow } from './trust.js';

export function repositoryAtTip({ repository: { name, cloneUrl }, trunk }: Subject): RepositoryAtCommit | undefined {
  return trunk && { name, cloneUrl, commit: trunk.tip, branch: trunk.name };
}

/** `state.access` must by now cover everyone in `commentsBefore(item)`. */
export function assignmentFor(item: Subject, state: ReconcileState, runId: string, task: Task): Assignment {
  const epic = isEpic(item) ? item : epicOf(state, item);
  const approver = item.desired.approval?.by ?? '';
  const relatives = (epic ? [epic, ...leavesOf(state, epic)] : []).filter(
    (relative) => mayShow(relative, item) && isWriter(state, relative.repository.name, approver),
  );
  // An epic may live in a repository of issues alone, and then its runs look at a child's.
  const repositories = new Map(
    [item, ...relatives].flatMap((each) => repositoryAtTip(each) ?? []).map((each) => [each.name, each]),
  );
  const [repository, ...neighbours] = repositories.values();
  if (!repository) throw new Error(`${item.ref} was launched with no repository to work in`);
  return {
    item: item.ref,
    attempt: item.desired.attempt,
    runId,
    task,
    brief: briefFor(item, state, epic),
    repository,
    neighbours,
    settings: { ...item.settings, models: modelsUnder(state.policy.agent ?? 'claude-code', item.settings) },
    onboarding: isOnboarding(item.issue) || undefined,
    accounts: accountsOf(state, item),
  };
}

/** People's comments up to the command. */
export function commentsBefore({ issue, desired: { approval } }: Subject): Comment[] {
  const position = issue.timeline.findIndex(({ id }) => id === approval?.id);
  const approvedAt = Date.parse(approval?.at ?? '');
  const entries =
    position === -1
      ? issue.timeline.filter(({ at }) => Date.parse(at) <= approvedAt)
      : issue.timeline.slice(0, position);
  return entries.filter((entry): entry is Comment => entry.kind === 'comment' && entry.by.kind === 'person');
}

function briefFor(item: Subject, state: ReconcileState, owner: Epic | undefined): Brief {
  const { epic, spec } = contextOf(state, item);
  return {
    item: issueText(state, item),
    comments: commentsBefore(item)
      .filter(
        (comment) =>
          isApproved(comment, item, state) && !isContinuation(comment.body) && readCommands(comment.body).length === 0,
      )
      .map(({ by, body }) => ({ by: by.login, body })),
    epic: epic && issueText(state, epic),
    spec: spec && issueText(state, spec),
    rulings: (owner && mayShow(owner, item) && owner.desired.plan?.rulings) || [],
    buildsOn: effectiveBlockersOf(state, item)
      .filter((blocker) => mayShow(blocker, item))
      .flatMap(({ ref, desired: { report } }) => (report ? [{ ref, ...report }] : [])),
  };
}

function isApproved({ id, at, by, lastEdit }: Comment, item: Subject, state: ReconcileState): boolean {
  const repo = item.repository.name;
  if (isTrusted(state, repo, by)) return !lastEdit || isTrusted(state, repo, lastEdit.by);
  const { approval } = item.desired;
  const isInOrder = !lastEdit && approval?.on === item.ref && id !== approval.id;
  const isOlder = Date.parse(lastEdit?.at ?? at) < Date.parse(approval?.at ?? '');
  return by.login === item.issue.author.login && (isInOrder || isOlder);
}
