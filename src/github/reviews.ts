import type { ReviewThread } from '../core/facts.js';
import { onceMarker } from '../core/record/marker.js';
import type { Ref } from '../core/refs.js';
import type { GitHub } from './client.js';
import {
  ReplyInThreadDocument,
  ReviewThreadsDocument,
  type ThreadCommentPageFragment,
  ThreadCommentsDocument,
} from './graphql/operations.generated.js';
import { allNodes, allPages } from './graphql/paging.js';
import { actorOf, splitRef } from './shapes.js';
import { createOnce } from './transport/failures.js';

export async function readReviewThreads(github: GitHub, ref: Ref): Promise<ReviewThread[]> {
  const threads = await allPages(async (after) => {
    const { repository } = await github.query(ReviewThreadsDocument, { ...splitRef(ref), after });
    return repository?.pullRequest?.reviewThreads;
  });
  return Promise.all(
    threads.map(async ({ id, isResolved, path, line, comments }) => ({
      id,
      resolved: isResolved,
      path,
      line: line ?? undefined,
      comments: await readComments(github, id, comments),
    })),
  );
}

/** Replies once for each `key`, which a hidden first line of the reply records. */
export async function ensureThreadReply(
  github: GitHub,
  thread: ReviewThread,
  key: string,
  body: string,
): Promise<void> {
  const marker = onceMarker(key);
  const replyIn = (comments: ReviewThread['comments']): object | undefined =>
    comments.find((comment) => comment.by.kind === 'armature' && comment.body.startsWith(marker));
  if (replyIn(thread.comments)) return;
  await createOnce<object>(
    () => github.mutate(ReplyInThreadDocument, { id: thread.id, body: `${marker}\n${body}` }),
    () => readComments(github, thread.id).then(replyIn),
  );
}

async function readComments(
  github: GitHub,
  threadId: string,
  first?: ThreadCommentPageFragment,
): Promise<ReviewThread['comments']> {
  const read = async (after?: string): Promise<ThreadCommentPageFragment | undefined> => {
    const { node } = await github.query(ThreadCommentsDocument, { id: threadId, after });
    return node?.__typename === 'PullRequestReviewThread' ? node.comments : undefined;
  };
  const comments = await allNodes(first ?? (await read()), read);
  const self = await github.self();
  return comments.map(({ id, body, createdAt, author }) => ({ id, body, at: createdAt, by: actorOf(author, self) }));
}
