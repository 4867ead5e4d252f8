// What people may do. The two `may` questions are about the token's owner, and work with read access alone.
import { z } from 'zod';
import type { BoardAddress } from '../core/facts.js';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { BoardRightsDocument } from './graphql/operations.generated.js';
import { tolerate } from './transport/failures.js';

const repositorySchema = z.object({
  permissions: z.object({ push: z.boolean(), triage: z.boolean().optional() }).optional(),
});

export async function canWrite(github: GitHub, repo: RepoName, login: string): Promise<boolean> {
  const route = 'GET /repos/{owner}/{repo}/collaborators/{username}/permission';
  const role = await github.rest
    .get(route, { ...splitRepo(repo), username: login }, z.object({ permission: z.string() }))
    .catch(tolerate(404));
  // `permission` folds every role, custom ones too, into admin, write, read or none.
  if (role) return role.permission === 'admin' || role.permission === 'write';
  // Either the user or the repository is unknown, and only the first means no.
  await github.rest.get('GET /repos/{owner}/{repo}', splitRepo(repo), z.unknown());
  return false;
}

/** Sub-issues and blockers take the triage role or a higher one. */
export async function mayLinkIssues(github: GitHub, repo: RepoName): Promise<boolean> {
  const found = await github.rest
    .get('GET /repos/{owner}/{repo}', splitRepo(repo), repositorySchema)
    .catch(tolerate(404));
  if (!found) return false;
  const { permissions } = found;
  return !permissions || permissions.push || !!permissions.triage;
}

export async function mayEditBoard({ forBoards }: GitHub, { owner, number }: BoardAddress): Promise<boolean> {
  const { repositoryOwner } = await forBoards.query(BoardRightsDocument, { owner, number });
  return !!repositoryOwner?.projectV2?.viewerCanUpdate;
}
