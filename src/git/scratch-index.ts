import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Git, objectId } from './git.js';

/** A bare repository has no index. Given `env`, git uses a temporary one that starts as `commit`. */
export async function withIndexOf<Result>(
  git: Git,
  commit: string,
  use: (env: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const scratch = await mkdtemp(join(tmpdir(), 'armature-index-'));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    await git.run(['read-tree', objectId(commit)], { env });
    return await use(env);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
