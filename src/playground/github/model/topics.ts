// Rules that hold for issues and pull requests alike.
import { type Caller, isCollaborator, requireWrite, scopeOf } from './access.js';
import type { Happening } from './happenings.js';
import { isLongerThan, MAX_BODY, newPost, revise } from './posts.js';
import { invalid } from './refusal.js';
import type { SimulatedAccount, SimulatedRepository, Topic, TopicBase } from './types.js';
import type { World } from './world.js';

export interface Text {
  title?: string;
  body?: string | null;
}

export function checkText({ title, body }: Text): void {
  if (title?.trim() === '') invalid({ resource: 'Issue', code: 'missing_field', field: 'title' });
  const limits = [
    ['title', title, 256],
    ['body', body, MAX_BODY],
  ] as const;
  for (const [field, text, limit] of limits) {
    const message = `${field} is too long (maximum is ${limit} characters)`;
    if (text && isLongerThan(limit, text)) invalid({ resource: 'Issue', code: 'custom', field, message });
  }
}

export function newTopic(
  repository: SimulatedRepository,
  author: SimulatedAccount,
  { title, body }: Text & { title: string },
): Omit<TopicBase, 'createdAt' | 'updatedAt'> {
  return {
    ...newPost(repository, author, body ?? ''),
    number: repository.topics.length + 1,
    title: title.trim(),
    closedAt: null,
    labels: new Set(),
    assignees: new Set(),
    comments: new Set(),
    timeline: new Set(),
    projectItems: new Set(),
  };
}

/** Marks a topic as updated, and says so. */
export function changed(
  world: World,
  sender: SimulatedAccount,
  topic: Topic,
  action: string,
  details: Pick<Extract<Happening, { event: 'topic' }>, 'extra' | 'label' | 'assignee' | 'reviewer'> = {},
): void {
  topic.updatedAt = world.now();
  world.announce({ event: 'topic', action, sender, topic, ...details });
}

export function editText(world: World, actor: SimulatedAccount, topic: Topic, text: Text): void {
  const changes: Record<string, { from: string }> = {};
  const title = text.title?.trim() ?? topic.title;
  if (title !== topic.title) {
    changes.title = { from: topic.title };
    world.record(topic, 'RenamedTitleEvent', actor, { previousTitle: topic.title, currentTitle: title });
    topic.title = title;
  }
  if (text.body !== undefined && (text.body ?? '') !== topic.body) {
    changes.body = { from: topic.body };
    revise(world, actor, topic, text.body ?? '');
  }
  if (changes.title || changes.body) changed(world, actor, topic, 'edited', { extra: { changes } });
}

/** Logins that cannot be assigned are passed over in silence, as on GitHub. */
export function setAssignees(world: World, caller: Caller, topic: Topic, logins: string[]): void {
  requireWrite(caller, topic.repository, scopeOf(topic), 'triage');
  const wanted = logins
    .flatMap((login) => world.account(login) ?? [])
    .filter((account) => isCollaborator(account, topic.repository) || account === topic.author);
  for (const assignee of new Set([...topic.assignees, ...wanted])) {
    const assigning = wanted.includes(assignee);
    if (assigning === topic.assignees.has(assignee)) continue;
    topic.assignees[assigning ? 'add' : 'delete'](assignee);
    world.record(topic, assigning ? 'AssignedEvent' : 'UnassignedEvent', caller.actor, { assignee });
    changed(world, caller.actor, topic, assigning ? 'assigned' : 'unassigned', { assignee });
  }
}
