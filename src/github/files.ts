// A commit's files through the API, for commands that have no mirror.
import { z } from 'zod';
import { NeedsPerson } from '../core/errors.js';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { ProjectFiles } from '../core/toolchains/project-files.js';
import type { GitHub } from './client.js';
import { tolerate } from './transport/failures.js';

const treeSchema = z.object({
  truncated: z.boolean(),
  tree: z.array(z.object({ path: z.string(), mode: z.string(), type: z.string(), sha: z.string() })),
});
const blobSchema = z.object({ content: z.string(), encoding: z.literal('base64') });
/** Neither a symbolic link nor a submodule. */
const REGULAR_FILE = /^100/;

/** It costs one request, and one more for each file that is read. */
export async function readFilesAt({ rest }: GitHub, repo: RepoName, commit: string): Promise<ProjectFiles> {
  const where = { ...splitRepo(repo), tree_sha: commit, recursive: '1' };
  const { tree, truncated } = await rest.get('GET /repos/{owner}/{repo}/git/trees/{tree_sha}', where, treeSchema);
  if (truncated) throw new NeedsPerson(`${repo} has more files than GitHub's API lists.`);
  const files = new Map(tree.filter(({ type }) => type !== 'tree').map((entry) => [entry.path, entry]));
  const texts = new Map<string, Promise<string>>();

  const readBlob = async (sha: string): Promise<string> => {
    const route = 'GET /repos/{owner}/{repo}/git/blobs/{file_sha}';
    const { content, encoding } = await rest.get(route, { ...splitRepo(repo), file_sha: sha }, blobSchema);
    return Buffer.from(content, encoding).toString();
  };
  return {
    paths: [...files.keys()],
    // A run reads these with no token, so a private one does not count here either.
    async readElsewhere(other, ref, path): Promise<string | undefined> {
      const at = splitRepo(other);
      const found = await rest
        .get('GET /repos/{owner}/{repo}', at, z.object({ private: z.boolean() }))
        .catch(tolerate(404));
      if (!found || found.private) return undefined;
      const file = await rest
        .get('GET /repos/{owner}/{repo}/contents/{path}', { ...at, path, ref }, blobSchema)
        .catch(tolerate(404));
      return file && Buffer.from(file.content, file.encoding).toString();
    },
    async read(path): Promise<string | undefined> {
      const entry = files.get(path);
      if (!entry || !REGULAR_FILE.test(entry.mode)) return undefined;
      if (!texts.has(entry.sha)) texts.set(entry.sha, readBlob(entry.sha));
      return texts.get(entry.sha);
    },
  };
}
