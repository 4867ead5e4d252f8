import { z } from 'zod';
import { LostRace } from '../core/errors.js';
import { type Ref, type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { issueParameters, restUserSchema } from './shapes.js';
import { createOnce, hasStatus, retryWrite, tolerate } from './transport/failures.js';

const COMMENT = '/repos/{owner}/{repo}/issues/comments/{comment_id}';
const commentSchema = z.object({ id: z.number(), body: z.string().default(''), user: restUserSchema });

/** Posts `body`, which starts with `marker`. The caller must just have seen that no comment has that marker. */
export async function ensureComment(
  github: GitHub,
  ref: Ref,
  marker: string,
  body: string,
): Promise<{ databaseId: number }> {
  if (!body.startsWith(marker)) throw new Error(`A comment could not be found again unless it starts with ${marker}`);
  const route = '/repos/{owner}/{repo}/issues/{issue_number}/comments';
  const issue = issueParameters(ref);
  const { id } = await createOnce(
    async () => commentSchema.parse(await github.rest.write(`POST ${route}`, { ...issue, body })),
    async () => {
      const self = await github.self();
      const comments = await github.rest.list(`GET ${route}`, issue, z.array(commentSchema));
      return comments.findLast((comment) => comment.user?.login === self && comment.body.startsWith(marker));
    },
  );
  return { databaseId: id };
}

export function editComment(github: GitHub, repo: RepoName, databaseId: number, body: string): Promise<void> {
  const comment = { ...splitRepo(repo), comment_id: databaseId };
  return writeToComment(databaseId, () => github.rest.write(`PATCH ${COMMENT}`, { ...comment, body }));
}

export async function deleteComment(github: GitHub, repo: RepoName, databaseId: number): Promise<void> {
  const comment = { ...splitRepo(repo), comment_id: databaseId };
  await retryWrite(() => github.rest.write(`DELETE ${COMMENT}`, comment)).catch(tolerate(404));
}

/** GitHub keeps one of each reaction for each account, so this is safe to repeat. */
export function react(
  github: GitHub,
  repo: RepoName,
  databaseId: number,
  content: 'eyes' | '+1' | 'confused',
): Promise<void> {
  const comment = { ...splitRepo(repo), comment_id: databaseId };
  return writeToComment(databaseId, () => github.rest.write(`POST ${COMMENT}/reactions`, { ...comment, content }));
}

async function writeToComment(databaseId: number, write: () => Promise<unknown>): Promise<void> {
  try {
    await retryWrite(write);
  } catch (error) {
    throw hasStatus(error, 404) ? new LostRace(`Comment ${databaseId} has been deleted.`) : error;
  }
}
