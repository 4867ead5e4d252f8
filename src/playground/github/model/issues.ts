import { type Caller, canWrite, requireAuthorOr, requireIssues, requireWrite, scopeOf } from './access.js';
import { setLabels } from './labels.js';
import { runWorkflow } from './projects.js';
import { changed, checkText, editText, newTopic, setAssignees, type Text } from './topics.js';
import type { CloseReason, SimulatedAccount, SimulatedIssue, SimulatedRepository, Topic } from './types.js';
import type { World } from './world.js';

export interface Triage {
  labels?: string[];
  assignees?: string[];
}

export interface IssueChanges extends Text, Triage {
  state?: 'open' | 'closed';
  reason?: CloseReason;
}

export function createIssue(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  input: Text & Triage & { title: string },
): SimulatedIssue {
  requireWrite(caller, repository, 'issues', 'read');
  requireIssues(repository);
  checkText(input);
  const issue = world.register<SimulatedIssue>({
    ...world.entity('Issue'),
    ...newTopic(repository, caller.actor, input),
    state: 'OPEN',
    stateReason: null,
    parent: null,
    subIssues: new Set(),
    blockedBy: new Set(),
    blocking: new Set(),
    closers: new Set(),
  });
  repository.topics.push(issue);
  changed(world, caller.actor, issue, 'opened');
  triage(world, caller, issue, input);
  return issue;
}

export function updateIssue(world: World, caller: Caller, issue: SimulatedIssue, changes: IssueChanges): void {
  const editsText = changes.title !== undefined || changes.body !== undefined;
  requireAuthorOr(editsText ? 'write' : 'triage', caller, issue.author, issue);
  checkText(changes);
  editText(world, caller.actor, issue, changes);
  triage(world, caller, issue, changes);
  if (changes.state === 'closed') closeIssue(world, caller.actor, issue, changes.reason);
  if (changes.state === 'open') reopenIssue(world, caller.actor, issue);
}

/** Labels and assignees from someone who may not set them are dropped without a word. */
export function triage(world: World, caller: Caller, topic: Topic, { labels, assignees }: Triage): void {
  if (!canWrite(caller, topic.repository, scopeOf(topic), 'triage')) return;
  if (labels) setLabels(world, caller, topic, labels);
  if (assignees) setAssignees(world, caller, topic, assignees);
}

/** `closer` is the pull request or commit that did it. */
export function closeIssue(
  world: World,
  actor: SimulatedAccount,
  issue: SimulatedIssue,
  stateReason: CloseReason = 'COMPLETED',
  closer: object | null = null,
): void {
  if (issue.state === 'CLOSED') return;
  Object.assign(issue, { state: 'CLOSED', stateReason, closedAt: world.now() });
  world.record(issue, 'ClosedEvent', actor, { stateReason, closer });
  changed(world, actor, issue, 'closed');
  runWorkflow(world, 'Item closed', issue.projectItems);
}

function reopenIssue(world: World, actor: SimulatedAccount, issue: SimulatedIssue): void {
  if (issue.state === 'OPEN') return;
  Object.assign(issue, { state: 'OPEN', stateReason: 'REOPENED', closedAt: null });
  world.record(issue, 'ReopenedEvent', actor, { stateReason: 'REOPENED' });
  changed(world, actor, issue, 'reopened');
}
