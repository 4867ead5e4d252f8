// What the sweep reads. Asking again with the same arguments is free for as long as the answer is the same.
import { z } from 'zod';
import type { Actor } from '../core/facts.js';
import { type RepoName, repoNameSchema, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { actorOfRest, restUserSchema } from './shapes.js';

export interface ChangedIssue {
  number: number;
  isPullRequest: boolean;
  labels: string[];
  updatedAt: string;
}

export interface RecentComment {
  issue: number;
  body: string;
  by: Actor;
}

/** What changes while the pages are read pushes the rest back, so one may come twice but none is skipped. */
const LATEST_FIRST = { sort: 'updated', direction: 'desc' } as const;

const issueSchema = z
  .object({
    number: z.number(),
    pull_request: z.object({}).nullish(),
    labels: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])),
    updated_at: z.string(),
  })
  .transform(
    ({ number, pull_request, labels, updated_at }): ChangedIssue => ({
      number,
      isPullRequest: Boolean(pull_request),
      labels,
      updatedAt: updated_at,
    }),
  );

const commentSchema = z.object({ issue_url: z.string(), body: z.string().default(''), user: restUserSchema });

/** Archived ones are left out. */
export async function listRepositories(github: GitHub): Promise<RepoName[]> {
  const pageSchema = z
    .object({ repositories: z.array(z.object({ full_name: repoNameSchema, archived: z.boolean() })) })
    .transform((page) => page.repositories);
  const repositories = await github.rest.list('GET /installation/repositories', {}, pageSchema);
  return repositories.filter(({ archived }) => !archived).map(({ full_name }) => full_name);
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
  // To GitHub a comma separates two labels, so a name that holds one is matched here alone.
  const filter = label.includes(',') ? {} : { labels: label };
  const issues = await github.rest.list(
    'GET /repos/{owner}/{repo}/issues',
    { ...splitRepo(repo), ...filter, state: 'open' },
    z.array(issueSchema),
  );
  return issues
    .filter(
      ({ isPullRequest, labels }) =>
        !isPullRequest && labels.some((name) => name.toLowerCase() === label.toLowerCase()),
    )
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
