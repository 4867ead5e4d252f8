import { z } from 'zod';
import { LostRace } from '../core/errors.js';
import { type Ref, type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { issueParameters, restUserSchema } from './shapes.js';
import { createOnce, hasStatus, retryWrite, tolerate } from './transport/failures.js';

const commentSchema = z.object({ id: z.number(), body: z.string().default(''), user: restUserSchema });

/** Posts `body`, which starts with `marker`. The caller must just have seen that no comment has that marker. */
export async function ensureComment(
  github: GitHub,
  ref: Ref,
  marker: string,
  body: string,
): Promise<{ databaseId: number }> {
  if (!body.startsWith(marker)) throw new Error(`A comment could not be found again unless it starts with ${marker}`);
  const route = 'POST /repos/{owner}/{repo}/issues/{issue_number}/comments';
  const { id } = await createOnce(
    async () => commentSchema.parse(await github.rest.write(route, { ...issueParameters(ref), body })),
    () => findOwn(github, ref, marker),
  );
  return { databaseId: id };
}

async function findOwn(github: GitHub, ref: Ref, marker: string): Promise<z.infer<typeof commentSchema> | undefined> {
  const self = await github.self();
  const route = 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments';
  const comments = await github.rest.list(route, issueParameters(ref), z.array(commentSchema));
  return comments.findLast(({ user, body }) => user?.login === self && body.startsWith(marker));
}

export function editComment(github: GitHub, repo: RepoName, databaseId: number, body: string): Promise<void> {
  return writeToComment(databaseId, () =>
    github.rest.write('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', {
      ...splitRepo(repo),
      comment_id: databaseId,
      body,
    }),
  );
}

export async function deleteComment(github: GitHub, repo: RepoName, databaseId: number): Promise<void> {
  const route = 'DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}';
  await retryWrite(() => github.rest.write(route, { ...splitRepo(repo), comment_id: databaseId })).catch(tolerate(404));
}

/** GitHub keeps one of each reaction for each account, so this is safe to repeat. */
export function react(
  github: GitHub,
  repo: RepoName,
  databaseId: number,
  content: 'eyes' | '+1' | 'confused',
): Promise<void> {
  return writeToComment(databaseId, () =>
    github.rest.write('POST /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions', {
      ...splitRepo(repo),
      comment_id: databaseId,
      content,
    }),
  );
}

async function writeToComment(databaseId: number, write: () => Promise<unknown>): Promise<void> {
  try {
    await retryWrite(write);
  } catch (error) {
    throw hasStatus(error, 404) ? new LostRace(`Comment ${databaseId} has been deleted.`) : error;
  }
}
