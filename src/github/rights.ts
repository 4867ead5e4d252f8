// What the token's owner may do. Unlike the collaborator endpoint, these work with read access alone.
import { z } from 'zod';
import type { BoardAddress } from '../core/facts.js';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { BoardRightsDocument } from './graphql/operations.generated.js';
import { tolerate } from './transport/failures.js';

const repositorySchema = z.object({
  permissions: z.object({ push: z.boolean(), triage: z.boolean().optional() }).optional(),
});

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
