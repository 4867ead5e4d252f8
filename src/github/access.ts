import { z } from 'zod';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { hasStatus } from './transport/failures.js';

export async function canWrite(github: GitHub, repo: RepoName, login: string): Promise<boolean> {
  try {
    // `permission` folds every role, custom ones too, into admin, write, read or none.
    const { permission } = await github.rest.get(
      'GET /repos/{owner}/{repo}/collaborators/{username}/permission',
      { ...splitRepo(repo), username: login },
      z.object({ permission: z.string() }),
    );
    return permission === 'admin' || permission === 'write';
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    // Either the user or the repository is unknown, and only the first means no.
    await github.rest.get('GET /repos/{owner}/{repo}', splitRepo(repo), z.unknown());
    return false;
  }
}
