import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { LostRace } from '../core/errors.js';
import type { PullRequest, Review } from '../core/facts.js';
import type { PullRequestSummary } from '../core/operations/epic.js';
import { type Ref, type RepoName, refOf, repoNameSchema, repoOf, splitRepo } from '../core/refs.js';
import { readBranch } from './branches.js';
import type { GitHub } from './client.js';
import {
  BranchPullRequestsDocument,
  ClosingPullRequestsDocument,
  ConvertToDraftDocument,
  MarkReadyDocument,
  PullRequestDocument,
  type PullRequestEventFragment,
  type PullRequestFactsFragment,
} from './graphql/operations.generated.js';
import { allNodes, allPages, type Connection, lookUpEach } from './graphql/paging.js';
import { actorOf, commentOf, pullParameters, refOfNode, splitRef } from './shapes.js';
import { hasStatus, retryWrite } from './transport/failures.js';

const PULL = '/repos/{owner}/{repo}/pulls/{pull_number}';
/** Pull requests that could not be made drafts. Each pass would otherwise spend a write on each of them. */
const draftless = new LRUCache<string, true>({ max: 10_000, ttl: 3_600_000 });

export interface Branch {
  repo: RepoName;
  branch: string;
}

export interface NewPullRequest extends Branch {
  base: string;
  title: string;
  body: string;
  draft: boolean;
}

export type OpenedPullRequest = Pick<PullRequest, 'ref' | 'id' | 'url'>;

const pullSchema = z.object({
  number: z.number(),
  node_id: z.string(),
  html_url: z.string(),
  head: z.object({ ref: z.string(), repo: z.object({ full_name: z.string() }).nullable() }),
  base: z.object({ repo: z.object({ full_name: repoNameSchema }) }),
});

/** Returns pull requests in any state, oldest first per repository. A fork's branch of the same name is left out. */
export async function readPullRequests(github: GitHub, branches: Branch[]): Promise<PullRequest[]> {
  const query = github.batch();
  const found = await Promise.all(
    branches.map(({ repo, branch }) =>
      allPages(async (after) => {
        const { repository } = await query(BranchPullRequestsDocument, { ...splitRepo(repo), branch, after });
        return repository?.pullRequests;
      }),
    ),
  );
  const ours = new Map(found.flat().flatMap((node) => (node.isCrossRepository ? [] : [[node.id, node]])));
  return Promise.all([...ours.values()].sort((a, b) => a.number - b.number).map((node) => pullRequestOf(github, node)));
}

/** For each issue, the pull requests that GitHub links to it, whoever opened them. */
export function readClosingPullRequests(github: GitHub, issues: Ref[]): Promise<Map<Ref, PullRequestSummary[]>> {
  const query = github.batch();
  return lookUpEach(issues, async (ref) => {
    const nodes = await allPages(async (after) => {
      const { repository } = await query(ClosingPullRequestsDocument, { ...splitRef(ref), after });
      return repository?.issue?.closedByPullRequestsReferences;
    });
    return nodes.map((node) => ({
      ref: refOfNode(node),
      url: node.url,
      state: STATES[node.state],
      draft: node.isDraft,
      headBranch: node.headRefName,
      baseBranch: node.baseRefName,
    }));
  });
}

/** Returns the branch's open pull request unchanged, or opens one. */
export function ensurePullRequest(github: GitHub, wanted: NewPullRequest): Promise<OpenedPullRequest> {
  return retryWrite(async () => (await findOpen(github, wanted)) ?? open(github, wanted));
}

async function findOpen(github: GitHub, { repo, branch }: Branch): Promise<OpenedPullRequest | undefined> {
  const { owner } = splitRepo(repo);
  const pulls = await github.rest.list(
    'GET /repos/{owner}/{repo}/pulls',
    { ...splitRepo(repo), head: `${owner}:${branch}`, state: 'open' },
    z.array(pullSchema),
  );
  const pull = pulls.find(({ head, base }) => head.ref === branch && head.repo?.full_name === base.repo.full_name);
  return pull && openedOf(pull);
}

async function open(github: GitHub, wanted: NewPullRequest): Promise<OpenedPullRequest> {
  const { repo, branch, ...fields } = wanted;
  try {
    const reply = await github.rest.write('POST /repos/{owner}/{repo}/pulls', {
      ...splitRepo(repo),
      ...fields,
      head: branch,
    });
    return openedOf(pullSchema.parse(reply));
  } catch (error) {
    if (wanted.draft && lacksDrafts(error)) return open(github, { ...wanted, draft: false });
    if (!hasStatus(error, 422)) throw error;
    await requireBase(github, repo, wanted.base);
    // GitHub does not always give the reason in words.
    if (!/already exists|: custom$/i.test(error.message)) throw error;
    const existing = await findOpen(github, wanted);
    if (existing) return existing;
    if (wanted.draft) return open(github, { ...wanted, draft: false });
    throw new Error(`GitHub has a pull request for ${branch} in ${repo}, but does not list it yet.`);
  }
}

/** A merge can delete the base branch just before the write, and that is no reason to stop the item. */
async function requireBase(github: GitHub, repo: RepoName, base: string): Promise<void> {
  if (!(await readBranch(github, repo, base))) throw new LostRace(`The branch ${base} of ${repo} has been deleted.`);
}

function openedOf(pull: z.infer<typeof pullSchema>): OpenedPullRequest {
  return { ref: refOf(pull.base.repo.full_name, pull.number), id: pull.node_id, url: pull.html_url };
}

function lacksDrafts(error: unknown): boolean {
  return hasStatus(error, 422) && /draft pull requests are not supported/i.test(error.message);
}

export async function updatePullRequest(
  github: GitHub,
  ref: Ref,
  changes: { title?: string; body?: string; base?: string; state?: 'open' | 'closed' },
): Promise<void> {
  await retryWrite(() => github.rest.write(`PATCH ${PULL}`, { ...pullParameters(ref), ...changes }));
}

export async function retarget(github: GitHub, { ref, headBranch }: PullRequest, base: string): Promise<void> {
  try {
    await updatePullRequest(github, ref, { base });
  } catch (error) {
    if (!hasStatus(error, 422)) throw error;
    const repo = repoOf(ref);
    await requireBase(github, repo, base);
    throw (await findOpen(github, { repo, branch: headBranch })) ? error : new LostRace(`${ref} has been closed.`);
  }
}

/** Where the repository's plan has no drafts, the pull request stays as it is. */
export async function setDraft(github: GitHub, id: string, draft: boolean): Promise<void> {
  if (draft && draftless.has(id)) return;
  try {
    await retryWrite<unknown>(() =>
      draft ? github.mutate(ConvertToDraftDocument, { id }) : github.mutate(MarkReadyDocument, { id }),
    );
  } catch (error) {
    if (!lacksDrafts(error)) throw error;
    draftless.set(id, true);
    github.log.warn({ id }, 'The repository has no draft pull requests');
  }
}

export async function requestReview(github: GitHub, ref: Ref, login: string): Promise<void> {
  try {
    const request = { ...pullParameters(ref), reviewers: [login] };
    await retryWrite(() => github.rest.write(`POST ${PULL}/requested_reviewers`, request));
  } catch (error) {
    if (!hasStatus(error, 422)) throw error;
    github.log.warn({ ref, login, reason: error.message }, 'A review could not be requested');
  }
}

export const STATES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const;
const VERDICTS = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  COMMENTED: 'commented',
  DISMISSED: 'dismissed',
} as const;
/** A base's deletion and the closing that it causes are recorded separately, in either order. */
const SAME_MOMENT_MS = 2000;

/** Reads the rest of any list that `node` has only the first page of. */
export async function pullRequestOf(github: GitHub, node: PullRequestFactsFragment): Promise<PullRequest> {
  const ref = refOfNode(node);
  const all = <Node>(
    cursor: keyof PullRequestFactsFragment,
    pick: (from: PullRequestFactsFragment) => Connection<Node> | null,
  ): Promise<Node[]> =>
    allNodes(pick(node), async (after) => {
      const { repository } = await github.query(PullRequestDocument, { ...splitRef(ref), [cursor]: after });
      return repository?.pullRequest && pick(repository.pullRequest);
    });
  const [self, comments, reviews, events] = await Promise.all([
    github.self(),
    all('comments', (from) => from.comments),
    all('reviews', (from) => from.reviews),
    all('timelineItems', (from) => from.timelineItems),
  ]);
  const closing = events.findLast((event) => event.__typename === 'ClosedEvent');
  const reopening = events.findLast((event) => event.__typename === 'ReopenedEvent');

  return {
    ref,
    id: node.id,
    url: node.url,
    title: node.title,
    body: node.body,
    state: STATES[node.state],
    openedAt: node.createdAt,
    draft: node.isDraft,
    inMergeQueue: node.isInMergeQueue,
    headBranch: node.headRefName,
    head: node.headRefOid,
    baseBranch: node.baseRefName,
    mergeCommit: node.mergeCommit?.oid,
    formerHeads: events.flatMap((event) => ('beforeCommit' in event ? (event.beforeCommit?.oid ?? []) : [])),
    formerBaseBranches: events.flatMap(formerBaseIn),
    closedWithItsBase: node.state === 'CLOSED' && closedWithItsBase(events),
    closedByArmature: node.state === 'CLOSED' && actorOf(closing?.actor ?? null, self).kind === 'armature',
    closedAt: closing?.createdAt,
    reopenedBy: reopening && actorOf(reopening.actor, self),
    failing: node.statusCheckRollup?.state === 'FAILURE' || node.statusCheckRollup?.state === 'ERROR',
    comments: comments.map((comment) => commentOf(comment, self)),
    reviews: reviews
      .flatMap(({ id, url, body, state, submittedAt, author }): Review[] =>
        state === 'PENDING' || !submittedAt
          ? []
          : [{ id, url, body, verdict: VERDICTS[state], at: submittedAt, by: actorOf(author, self) }],
      )
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at)),
  };
}

function formerBaseIn(event: PullRequestEventFragment): string[] {
  if (event.__typename === 'BaseRefChangedEvent') return [event.previousRefName];
  return event.__typename === 'AutomaticBaseChangeSucceededEvent' ? [event.oldBase] : [];
}

function closedWithItsBase(events: PullRequestEventFragment[]): boolean {
  const sinceReopened = events.slice(events.findLastIndex((event) => event.__typename === 'ReopenedEvent') + 1);
  const closed = sinceReopened.findLast((event) => event.__typename === 'ClosedEvent');
  const deleted = sinceReopened.findLast((event) => event.__typename === 'BaseRefDeletedEvent');
  if (!closed || !deleted) return false;
  return Math.abs(Date.parse(closed.createdAt) - Date.parse(deleted.createdAt)) <= SAME_MOMENT_MS;
}
