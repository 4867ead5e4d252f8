import { type Caller, requireAuthorOr, requireWrite, scopeOf } from './access.js';
import { isLongerThan, MAX_BODY, newPost, revise } from './posts.js';
import { invalid } from './refusal.js';
import type { IssueComment, Topic } from './types.js';
import type { World } from './world.js';

export function checkCommentBody(resource: string, body: string): void {
  const refuse = (message: string): never => invalid({ resource, code: 'unprocessable', field: 'data', message });
  if (!body.trim()) refuse('Body cannot be blank');
  if (isLongerThan(MAX_BODY, body)) refuse(`Body is too long (maximum is ${MAX_BODY} characters)`);
}

export function createComment(world: World, caller: Caller, topic: Topic, body: string): IssueComment {
  const { repository } = topic;
  requireWrite(caller, repository, scopeOf(topic), 'read');
  checkCommentBody('IssueComment', body);
  const comment = world.register<IssueComment>({
    ...world.entity('IssueComment'),
    ...newPost(repository, caller.actor, body),
    topic,
  });
  for (const list of [topic.comments, topic.timeline, repository.comments]) list.add(comment);
  announce(world, caller, comment, 'created');
  return comment;
}

export function updateComment(world: World, caller: Caller, comment: IssueComment, body: string): void {
  requireAuthorOr('write', caller, comment.author, comment.topic);
  checkCommentBody('IssueComment', body);
  const from = comment.body;
  if (body === from) return;
  revise(world, caller.actor, comment, body);
  announce(world, caller, comment, 'edited', { changes: { body: { from } } });
}

export function deleteComment(world: World, caller: Caller, comment: IssueComment): void {
  const { topic, repository } = comment;
  requireAuthorOr('write', caller, comment.author, topic);
  for (const list of [topic.comments, topic.timeline, repository.comments]) list.delete(comment);
  world.forget(comment);
  announce(world, caller, comment, 'deleted');
}

function announce(world: World, { actor }: Caller, comment: IssueComment, action: string, extra?: object): void {
  comment.topic.updatedAt = world.now();
  world.announce({ event: 'issue_comment', action, sender: actor, comment, extra });
}
