// What issues, pull requests, comments and reviews have in common: text, its revisions, and reactions.
import { type Caller, requireWrite, scopeOf } from './access.js';
import type {
  IssueComment,
  Post,
  Reaction,
  ReviewComment,
  SimulatedAccount,
  SimulatedRepository,
  Topic,
} from './types.js';
import type { World } from './world.js';

export const MAX_BODY = 65_536;

/** GraphQL's names for reactions, and REST's. */
export const REACTIONS: Readonly<Record<string, string>> = {
  THUMBS_UP: '+1',
  THUMBS_DOWN: '-1',
  LAUGH: 'laugh',
  HOORAY: 'hooray',
  CONFUSED: 'confused',
  HEART: 'heart',
  ROCKET: 'rocket',
  EYES: 'eyes',
};

export type Reactable = Topic | IssueComment | ReviewComment;

/** GitHub's limits count characters, not UTF-16 units. */
export function isLongerThan(limit: number, text: string): boolean {
  return text.length > limit && [...text].length > limit;
}

export function newPost(
  repository: SimulatedRepository,
  author: SimulatedAccount,
  body: string,
): Omit<Post, 'createdAt' | 'updatedAt'> {
  return { repository, author, body, editor: null, lastEditedAt: null, revisions: [], reacted: [] };
}

export function revise(world: World, editor: SimulatedAccount, post: Post, body: string): void {
  const keep = (by: SimulatedAccount, editedAt: string, diff: string): void => {
    post.revisions.unshift({ ...world.entity('UserContentEdit'), editor: by, editedAt, diff, deletedAt: null });
  };
  // The history starts at the first edit, with the original as its oldest entry.
  if (post.revisions.length === 0) keep(post.author, post.createdAt, post.body);
  const now = world.now();
  keep(editor, now, body);
  Object.assign(post, { body, editor, lastEditedAt: now, updatedAt: now });
}

function topicOf(post: Reactable): Topic {
  if (post.__typename === 'IssueComment') return post.topic;
  return post.__typename === 'PullRequestReviewComment' ? post.thread.pullRequest : post;
}

export function react(
  world: World,
  caller: Caller,
  post: Reactable,
  content: string,
): { reaction: Reaction; created: boolean } {
  requireWrite(caller, post.repository, scopeOf(topicOf(post)), 'read');
  const earlier = post.reacted.find((each) => each.user === caller.actor && each.content === content);
  if (earlier) return { reaction: earlier, created: false };
  const reaction = { ...world.entity('Reaction'), user: caller.actor, content };
  post.reacted.push(reaction);
  return { reaction, created: true };
}
