import { visible } from '../model/access.js';
import { commitAt } from '../model/commits.js';
import { isMergeable } from '../model/merges.js';
import { isOutdated } from '../model/reviews.js';
import type { ReviewComment, SimulatedPullRequest, SimulatedReview, SimulatedReviewThread } from '../model/types.js';
import { refAt, statusCheckRollup } from './commits.js';
import { type ConnectionPage, connection, listOf } from './connection.js';
import { postFields, topicFields } from './posts.js';
import type { Fields } from './resolver.js';

const pullRequest: Fields<SimulatedPullRequest> = {
  ...topicFields,
  merged: ({ state }) => state === 'MERGED',
  mergeCommit: ({ repository, mergeCommitOid }) => (mergeCommitOid ? commitAt(repository, mergeCommitOid) : null),
  mergeable: async (pull) => {
    const mergeable = await isMergeable(pull);
    if (mergeable === null) return 'UNKNOWN';
    return mergeable ? 'MERGEABLE' : 'CONFLICTING';
  },
  isCrossRepository: () => false,
  headRepository: ({ repository }) => repository,
  baseRepository: ({ repository }) => repository,
  headRepositoryOwner: ({ repository }) => repository.owner,
  headRef: ({ repository, headRefName }, _, context) => refAt(context, repository, headRefName),
  baseRef: ({ repository, baseRefName }, _, context) => refAt(context, repository, baseRefName),
  changedFiles: ({ summary }) => summary.files.length,
  commits: listOf(({ id, repository, summary }) =>
    summary.commits.map(({ oid }) => ({ id: `${id}_${oid}`, commit: commitAt(repository, oid) })),
  ),
  statusCheckRollup: ({ repository, headRefOid }) => statusCheckRollup(repository, headRefOid),
  closingIssuesReferences: ({ closes }, page: ConnectionPage, { caller }) => connection(visible(caller, closes), page),
  reviews: ({ reviews }, args: ConnectionPage & { states?: string[] | null }) => {
    const { states } = args;
    return connection(
      reviews.filter(({ state }) => states?.includes(state) ?? true),
      args,
    );
  },
  reviewThreads: listOf(({ threads }) => threads),
  reviewRequests: listOf(({ id, reviewers }) =>
    [...reviewers].map((requestedReviewer) => ({ id: `${id}_${requestedReviewer.id}`, requestedReviewer })),
  ),
};

const review: Fields<SimulatedReview> = {
  ...postFields,
  submittedAt: ({ createdAt }) => createdAt,
  commit: ({ repository, commitOid }) => commitAt(repository, commitOid),
  comments: listOf(({ comments }) => comments),
};

function currentLine(thread: SimulatedReviewThread): number | null {
  return isOutdated(thread) ? null : thread.line;
}

const thread: Fields<SimulatedReviewThread> = {
  isResolved: ({ resolvedBy }) => resolvedBy !== null,
  isOutdated,
  line: currentLine,
  originalLine: ({ line }) => line,
  comments: listOf(({ comments }) => comments),
};

const reviewComment: Fields<ReviewComment> = {
  ...postFields,
  path: (comment) => comment.thread.path,
  diffHunk: (comment) => comment.thread.diffHunk,
  line: (comment) => currentLine(comment.thread),
  originalLine: (comment) => comment.thread.line,
  outdated: (comment) => isOutdated(comment.thread),
  pullRequest: (comment) => comment.thread.pullRequest,
};

export const pullFields = {
  PullRequest: pullRequest,
  PullRequestReview: review,
  PullRequestReviewThread: thread,
  PullRequestReviewComment: reviewComment,
};
