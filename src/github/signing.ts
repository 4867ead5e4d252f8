// GitHub signs a commit that an App makes through the API with no author or committer of its own.
import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { NeedsPerson } from '../core/errors.js';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { retryWrite } from './transport/failures.js';

export interface CommitToSign {
  message: string;
  parents: string[];
  /** The tree that applying `edits` to `baseTree` must give. */
  tree: string;
  baseTree: string;
  /** Without an `id` the path is deleted. A submodule has no `content`. */
  edits: { path: string; mode: string; id?: string; content?: Buffer }[];
}

const created = z.object({ sha: z.string() });
const modeSchema = z.enum(['100644', '100755', '120000', '160000']);

/** Returns the commit's id. It moves no branch, so a repeat leaves at worst an object that nothing points to. */
export async function createSignedCommit(github: GitHub, repo: RepoName, commit: CommitToSign): Promise<string> {
  const { message, parents, tree, baseTree, edits } = commit;
  const at = splitRepo(repo);
  const entries = [];
  for (const { path, mode, id, content } of edits.filter((edit) => edit.id || !isReplaced(edit.path, edits))) {
    // Text travels with the tree, which spares one paced write for each file.
    const text = content?.length && isUtf8(content) && !content.includes(0) ? content.toString() : undefined;
    if (content && text === undefined) {
      const blob = { ...at, content: content.toString('base64'), encoding: 'base64' };
      await retryWrite(() => github.rest.write('POST /repos/{owner}/{repo}/git/blobs', blob));
    }
    const type = mode === '160000' ? ('commit' as const) : ('blob' as const);
    const source = text === undefined ? { sha: id ?? null } : { content: text };
    entries.push({ path, mode: modeSchema.parse(mode), type, ...source });
  }
  if (entries.length > 0) {
    const request = { ...at, base_tree: baseTree, tree: entries };
    const { sha } = created.parse(
      await retryWrite(() => github.rest.write('POST /repos/{owner}/{repo}/git/trees', request)),
    );
    if (sha !== tree)
      throw new NeedsPerson(`Signing would change the verified tree ${tree} to ${sha}, so nothing was pushed.`);
  }
  const reply = await retryWrite(() =>
    github.rest.write('POST /repos/{owner}/{repo}/git/commits', { ...at, message, tree, parents }),
  );
  const { sha, verification } = created
    .extend({ verification: z.object({ verified: z.boolean(), reason: z.string() }) })
    .parse(reply);
  if (verification.verified) return sha;
  throw new NeedsPerson(
    `Commits here must be signed, and GitHub did not sign this one (${verification.reason}), so nothing was pushed.`,
  );
}

/** A file that takes a directory's place, or the reverse, already deletes it, and GitHub refuses to delete twice. */
function isReplaced(deleted: string, edits: CommitToSign['edits']): boolean {
  return edits.some(({ id, path }) => id && (deleted.startsWith(`${path}/`) || path.startsWith(`${deleted}/`)));
}
