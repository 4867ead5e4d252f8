import { z } from 'zod';
import type { SimulatedReply } from '../http/exchange.js';
import { commentJson, reactionJson } from '../json/issues.js';
import { requireRead, scopeOf } from '../model/access.js';
import { createComment, deleteComment, updateComment } from '../model/comments.js';
import { REACTIONS, type Reactable, react } from '../model/posts.js';
import { invalid, notFound } from '../model/refusal.js';
import type { IssueComment } from '../model/types.js';
import { type Call, created, NO_CONTENT, ok, type Routes } from './call.js';
import { arrange, listing } from './listing.js';

const text = z.object({ body: z.string() });

function commentOf(call: Call): IssueComment {
  const comment = call.world.find(call.number('comment_id'), 'IssueComment');
  if (comment?.repository !== call.repository()) notFound();
  requireRead(call.visitor, comment.repository, scopeOf(comment.topic));
  return comment;
}

function addReaction(call: Call, post: Reactable): SimulatedReply {
  const asked = call.body(z.object({ content: z.string() })).content;
  const content = Object.keys(REACTIONS).find((name) => REACTIONS[name] === asked);
  if (!content) invalid({ resource: 'Reaction', code: 'invalid', field: 'content' });
  const result = react(call.world, call.caller, post, content);
  return (result.created ? created : ok)(reactionJson(call.world, result.reaction));
}

export const commentRoutes: Routes = {
  'GET /repos/{owner}/{repo}/issues/comments': (call) => {
    const query = call.query(listing);
    // `direction` is ignored without `sort`.
    const direction = call.request.url.searchParams.has('sort') ? query.direction : undefined;
    return call.page(
      arrange(call.world.listed(call.repository('issues').comments), { ...query, direction }, 'asc'),
      commentJson,
    );
  },
  'GET /repos/{owner}/{repo}/issues/{issue_number}/comments': (call) => {
    const { since } = call.query(listing);
    return call.page(arrange(call.world.listed(call.topic().comments), { since, sort: 'created' }, 'asc'), commentJson);
  },
  'POST /repos/{owner}/{repo}/issues/{issue_number}/comments': (call) =>
    created(commentJson(call.world, createComment(call.world, call.caller, call.topic(), call.body(text).body))),
  'GET /repos/{owner}/{repo}/issues/comments/{comment_id}': (call) => ok(commentJson(call.world, commentOf(call))),
  'PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}': (call) => {
    updateComment(call.world, call.caller, commentOf(call), call.body(text).body);
    return ok(commentJson(call.world, commentOf(call)));
  },
  'DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}': (call) => {
    deleteComment(call.world, call.caller, commentOf(call));
    return NO_CONTENT;
  },

  'GET /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions': (call) =>
    call.page(commentOf(call).reacted, reactionJson),
  'POST /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions': (call) => addReaction(call, commentOf(call)),
  'GET /repos/{owner}/{repo}/issues/{issue_number}/reactions': (call) => call.page(call.topic().reacted, reactionJson),
  'POST /repos/{owner}/{repo}/issues/{issue_number}/reactions': (call) => addReaction(call, call.topic()),
};
