// What the sweep reads. Asking again with the same arguments is free for as long as the answer is the same.
import { z } from 'zod';
import type { Actor } from '../core/facts.js';
import { type Ref, type RepoName, repoNameSchema, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { actorOfRest, issueParameters, type LinkKind, restUserSchema } from './shapes.js';
import { tolerate } from './transport/failures.js';

export interface RecentComment {
  issue: number;
  body: string;
  by: Actor;
}

/** In this order, a change while the pages are being read can repeat an entry but never skips one. */
const LATEST_FIRST = { sort: 'updated', direction: 'desc' } as const;

const issueSchema = z
  .object({
    number: z.number(),
    state: z.string(),
    pull_request: z.object({}).nullish(),
    labels: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])),
    updated_at: z.string(),
  })
  .transform(({ number, state, pull_request, labels, updated_at }) => ({
    number,
    isPullRequest: Boolean(pull_request),
    open: state === 'open',
    labels,
    updatedAt: updated_at,
  }));
export type ChangedIssue = z.infer<typeof issueSchema>;

const repositorySchema = z.object({
  full_name: repoNameSchema,
  archived: z.boolean(),
  default_branch: z.string(),
  pushed_at: z.string().nullable(),
});

const commentSchema = z.object({ issue_url: z.string(), body: z.string().default(''), user: restUserSchema });

/** Archived ones are left out. `version` changes whenever what is on its default branch may have. */
export async function listInstalled(github: GitHub): Promise<{ name: RepoName; version: string }[]> {
  return (await github.rest.list('GET /installation/repositories', {}, z.array(repositorySchema)))
    .filter(({ archived }) => !archived)
    .map(({ full_name: name, default_branch, pushed_at }) => ({ name, version: `${default_branch} ${pushed_at}` }));
}

export async function listRepositories(github: GitHub): Promise<RepoName[]> {
  return (await listInstalled(github)).map(({ name }) => name);
}

/** The issues at the far end of one kind of link. Undefined if the issue itself is gone. */
export function readLinks(
  github: GitHub,
  ref: Ref,
  kind: LinkKind,
): Promise<{ id: number; state: string }[] | undefined> {
  const pageSchema = z.array(z.object({ id: z.number(), state: z.string() }));
  const route = `GET /repos/{owner}/{repo}/issues/{issue_number}/${kind}` as const;
  return github.rest.list(route, issueParameters(ref), pageSchema).catch(tolerate(404, 410));
}

/** Issues and pull requests in any state, latest first. */
export function issuesChangedSince(github: GitHub, repo: RepoName, since: string): Promise<ChangedIssue[]> {
  return github.rest.list(
    'GET /repos/{owner}/{repo}/issues',
    { ...splitRepo(repo), ...LATEST_FIRST, state: 'all', since },
    z.array(issueSchema),
  );
}

/** Open issues only. */
export async function issuesWithLabel(github: GitHub, repo: RepoName, label: string): Promise<number[]> {
  // To GitHub a comma separates two labels, so a name that holds one is matched here, not by GitHub.
  const filter = label.includes(',') ? {} : { labels: label };
  const issues = await github.rest.list(
    'GET /repos/{owner}/{repo}/issues',
    { ...splitRepo(repo), ...filter, state: 'open' },
    z.array(issueSchema),
  );
  return issues
    .filter(({ isPullRequest }) => !isPullRequest)
    .filter(({ labels }) => labels.some((name) => name.toLowerCase() === label.toLowerCase()))
    .map(({ number }) => number);
}

/** Written or edited since then, on issues and pull requests alike, latest first. */
export async function commentsSince(github: GitHub, repo: RepoName, since: string): Promise<RecentComment[]> {
  const self = await github.self();
  const comments = await github.rest.list(
    'GET /repos/{owner}/{repo}/issues/comments',
    { ...splitRepo(repo), ...LATEST_FIRST, since },
    z.array(commentSchema),
  );
  return comments.map(({ issue_url, body, user }) => ({
    issue: Number(issue_url.slice(issue_url.lastIndexOf('/') + 1)),
    body,
    by: actorOfRest(user, self),
  }));
}
