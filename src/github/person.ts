// What Armature asks of GitHub with a person's token.
import { z } from 'zod';
import { type Ref, type RepoName, refOf, repoNameSchema, splitRepo } from '../core/refs.js';
import { GitHub, type GitHubOptions } from './client.js';
import { ViewerDocument } from './graphql/operations.generated.js';
import { issueParameters } from './shapes.js';

const installationsSchema = z.array(z.object({ id: z.number(), suspended_at: z.string().nullish() }));
const repositoriesSchema = z.array(
  z.object({ full_name: repoNameSchema, permissions: z.object({ push: z.boolean() }).optional() }),
);

/** The client's `self` is the token's owner. */
export function clientForPerson(
  token: string,
  options: Omit<GitHubOptions, 'credentials' | 'self' | 'rateLimitKey'>,
): GitHub {
  let login: Promise<string> | undefined;
  const github: GitHub = new GitHub({
    ...options,
    credentials: { token: async () => token },
    // Unlike REST's `/user`, this also works with a workflow's token.
    self: () => (login ??= github.query(ViewerDocument, {}).then(({ viewer }) => viewer.login)),
    rateLimitKey: 'person',
  });
  return github;
}

/** Lists only repositories that have the App. Returns undefined for someone with access to no installation. */
export async function listWritableRepositories(github: GitHub): Promise<RepoName[] | undefined> {
  const installations = await github.rest.list('GET /user/installations', {}, installationsSchema);
  if (installations.length === 0) return undefined;
  const route = 'GET /user/installations/{installation_id}/repositories';
  const lists = await Promise.all(
    installations
      .filter(({ suspended_at }) => !suspended_at)
      .map(({ id }) => github.rest.list(route, { installation_id: id }, repositoriesSchema)),
  );
  return lists.flat().flatMap(({ full_name, permissions }) => (permissions?.push ? full_name : []));
}

/** Sent once: the person sees whether it worked, and can press again. */
export async function say(github: GitHub, ref: Ref, body: string): Promise<void> {
  await github.rest.write('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', {
    ...issueParameters(ref),
    body,
  });
}

export async function openIssue(github: GitHub, repo: RepoName, title: string, body: string): Promise<Ref> {
  const issue = await github.rest.write('POST /repos/{owner}/{repo}/issues', { ...splitRepo(repo), title, body });
  return refOf(repo, z.object({ number: z.number() }).parse(issue).number);
}
