// New issues and the links between them. Each write looks first, so any of them can be repeated.
import { z } from 'zod';
import type { Issue } from '../core/facts.js';
import { type Ref, type RepoName, refOf, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { issueParameters, type LinkKind, restUserSchema } from './shapes.js';
import { hasStatus, retryWrite } from './transport/failures.js';

/** `id` is the GraphQL node id, which `ensureCard` takes. */
export type OwnIssue = Pick<Issue, 'ref' | 'id' | 'url' | 'title' | 'body' | 'open'>;

export interface NewIssue {
  /** Text in `body` that is in no other issue that this account has opened in the repository. */
  marker: string;
  title: string;
  body: string;
}

const issueSchema = z.object({
  node_id: z.string(),
  number: z.number(),
  html_url: z.string(),
  title: z.string(),
  body: z.string().nullish(),
  state: z.string(),
  user: restUserSchema,
  pull_request: z.unknown().optional(),
});
const linkedSchema = z.object({ id: z.number() });

/** Lists the issues that this account has opened in a repository, oldest first so that full pages keep their ETags. */
export async function readOwnIssues(github: GitHub, repo: RepoName): Promise<OwnIssue[]> {
  const creator = await github.self();
  const unlisted = await readUnlisted(github, repo);
  const listed = await github.rest.list(
    'GET /repos/{owner}/{repo}/issues',
    { ...splitRepo(repo), creator, state: 'all', sort: 'created', direction: 'asc' },
    z.array(issueSchema),
  );
  return [...listed, ...unlisted.filter(({ number }) => !listed.some((issue) => issue.number === number))]
    .filter(({ user, pull_request }) => user?.login === creator && !pull_request)
    .map((issue) => ownIssueOf(repo, issue));
}

/** Lists can miss a new issue for seconds, just when a lost reply is being checked. A read by number works at once. */
async function readUnlisted(github: GitHub, repo: RepoName): Promise<z.infer<typeof issueSchema>[]> {
  const newestFirst = { ...splitRepo(repo), state: 'all', sort: 'created', direction: 'desc', per_page: 1 } as const;
  const [newest] = await github.rest.get('GET /repos/{owner}/{repo}/issues', newestFirst, z.array(issueSchema));
  const found = [];
  for (let number = (newest?.number ?? 0) + 1; ; number++) {
    try {
      const route = 'GET /repos/{owner}/{repo}/issues/{issue_number}';
      const issue = await github.rest.get(route, issueParameters(refOf(repo, number)), issueSchema);
      // For a transferred issue, GitHub returns the one in its new repository.
      if (issue.html_url.toLowerCase().includes(`/${repo.toLowerCase()}/`)) found.push(issue);
    } catch (error) {
      if (!hasStatus(error, 404, 410)) throw error;
      // A deleted issue is a 410, and so is any number where issues are switched off.
      if (error.status === 404 || /issues .*disabled/i.test(error.message)) return found;
    }
  }
}

/** Leaves an issue that has the marker as it is. Pass a fresh `readOwnIssues` as `known` to save the first read. */
export function ensureIssue(
  github: GitHub,
  repo: RepoName,
  { marker, title, body }: NewIssue,
  known?: OwnIssue[],
): Promise<OwnIssue & { created: boolean }> {
  if (!body.includes(marker)) throw new Error(`An issue could not be found again unless its body has ${marker}`);
  return retryWrite(async (again) => {
    const issues = known && !again ? known : await readOwnIssues(github, repo);
    const found = issues.find((issue) => issue.body.includes(marker));
    if (found) return { ...found, created: again };
    const created = await github.rest.write('POST /repos/{owner}/{repo}/issues', { ...splitRepo(repo), title, body });
    return { ...ownIssueOf(repo, issueSchema.parse(created)), created: true };
  });
}

export async function retitle(github: GitHub, ref: Ref, title: string): Promise<void> {
  const route = 'PATCH /repos/{owner}/{repo}/issues/{issue_number}';
  await retryWrite(() => github.rest.write(route, { ...issueParameters(ref), title }));
}

/** GitHub refuses a child that has another parent, and this does not take it from that parent. */
export function ensureSubIssue(github: GitHub, parent: Ref, child: Ref): Promise<void> {
  return ensureLink(github, parent, 'sub_issues', child);
}

export function ensureBlockedBy(github: GitHub, blocked: Ref, blocker: Ref): Promise<void> {
  return ensureLink(github, blocked, 'dependencies/blocked_by', blocker);
}

async function ensureLink({ rest }: GitHub, from: Ref, kind: LinkKind, to: Ref): Promise<void> {
  // The API for links names the other issue by its database id, not by its number.
  const { id } = await rest.get('GET /repos/{owner}/{repo}/issues/{issue_number}', issueParameters(to), linkedSchema);
  const route = `/repos/{owner}/{repo}/issues/{issue_number}/${kind}` as const;
  const issue = issueParameters(from);
  await retryWrite(async () => {
    if ((await rest.list(`GET ${route}`, issue, z.array(linkedSchema))).some((linked) => linked.id === id)) return;
    await rest.write(`POST ${route}`, {
      ...issue,
      ...(kind === 'sub_issues' ? { sub_issue_id: id } : { issue_id: id }),
    });
  });
}

function ownIssueOf(repo: RepoName, issue: z.infer<typeof issueSchema>): OwnIssue {
  const { number, node_id: id, html_url: url, title, body, state } = issue;
  return { ref: refOf(repo, number), id, url, title, body: body ?? '', open: state === 'open' };
}
