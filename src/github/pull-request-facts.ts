import type { PullRequest, Review } from '../core/facts.js';
import type { GitHub } from './client.js';
import {
  PullRequestDocument,
  type PullRequestEventFragment,
  type PullRequestFactsFragment,
} from './graphql/operations.generated.js';
import { allNodes, type Connection } from './graphql/paging.js';
import { actorOf, commentOf, refOfNode, splitRef } from './shapes.js';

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
