import { z } from 'zod';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { retryWrite } from './transport/failures.js';

export function readLabels(github: GitHub, repo: RepoName): Promise<string[]> {
  const pageSchema = z.array(z.object({ name: z.string() }).transform(({ name }) => name));
  return github.rest.list('GET /repos/{owner}/{repo}/labels', splitRepo(repo), pageSchema);
}

export async function ensureLabel(
  github: GitHub,
  repo: RepoName,
  label: { name: string; color: string; description: string },
): Promise<void> {
  await retryWrite(async () => {
    if ((await readLabels(github, repo)).some((name) => name.toLowerCase() === label.name.toLowerCase())) return;
    await github.rest.write('POST /repos/{owner}/{repo}/labels', { ...splitRepo(repo), ...label });
  });
}
