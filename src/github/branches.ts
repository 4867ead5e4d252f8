import { z } from 'zod';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { tolerate } from './transport/failures.js';

export async function readBranch(
  github: GitHub,
  repo: RepoName,
  name: string,
): Promise<{ name: string; tip: string } | undefined> {
  const schema = z.object({ name: z.string(), commit: z.object({ sha: z.string() }) });
  const branch = await github.rest
    .get('GET /repos/{owner}/{repo}/branches/{branch}', { ...splitRepo(repo), branch: name }, schema)
    .catch(tolerate(404));
  return branch && { name: branch.name, tip: branch.commit.sha };
}

/** Looks only at rulesets, because only an administrator can read classic branch protection. */
export async function requiresSignatures(github: GitHub, repo: RepoName, branch: string): Promise<boolean> {
  const route = 'GET /repos/{owner}/{repo}/rules/branches/{branch}';
  const rules = await github.rest
    .list(route, { ...splitRepo(repo), branch }, z.array(z.object({ type: z.string() })))
    // A private repository on a plan without rulesets answers 403, and an older Enterprise Server 404.
    .catch(tolerate(403, 404));
  return !!rules?.some(({ type }) => type === 'required_signatures');
}
