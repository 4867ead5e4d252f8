import { isOutdated } from '../model/reviews.js';
import type { ReviewComment, SimulatedPullRequest, SimulatedReview } from '../model/types.js';
import { apiUrl, webUrl } from '../model/urls.js';
import type { World } from '../model/world.js';
import { ids, type Json, links, times, userJson } from './accounts.js';
import { authorship, issueUrl, reactionCounts, topicJson } from './issues.js';
import { repositoryJson } from './repositories.js';

export function pullUrl(world: World, pull: SimulatedPullRequest): string {
  return `${apiUrl(world, pull.repository)}/pulls/${pull.number}`;
}

function hrefs(urls: Record<string, string>): Json {
  return Object.fromEntries(Object.entries(urls).map(([name, href]) => [name, { href }]));
}

/** A pull request as lists give it. */
export function pullSummaryJson(world: World, pull: SimulatedPullRequest): Json {
  const { repository } = pull;
  const url = pullUrl(world, pull);
  const repo = repositoryJson(world, repository);
  const end = (ref: string, sha: string): Json => {
    return { label: `${repository.owner.login}:${ref}`, ref, sha, user: repo.owner, repo };
  };
  const related = {
    html: webUrl(world, pull),
    issue: issueUrl(world, pull),
    comments: `${issueUrl(world, pull)}/comments`,
    commits: `${url}/commits`,
    review_comments: `${url}/comments`,
    review_comment: `${apiUrl(world, repository)}/pulls/comments{/number}`,
    statuses: `${apiUrl(world, repository)}/statuses/${pull.headRefOid}`,
  };
  return {
    ...topicJson(world, pull),
    comments: undefined,
    draft: pull.isDraft,
    head: end(pull.headRefName, pull.headRefOid),
    base: end(pull.baseRefName, pull.baseRefOid),
    merged_at: pull.mergedAt,
    merge_commit_sha: pull.mergeCommitOid,
    auto_merge: null,
    requested_reviewers: [...pull.reviewers].map((reviewer) => userJson(world, reviewer)),
    requested_teams: [],
    url,
    ...links('', related),
    ...links(related.html, { diff: '.diff', patch: '.patch' }),
    _links: hrefs({ self: url, ...related }),
  };
}

/** `mergeable` is null where GitHub would not have worked it out yet. */
export function pullJson(world: World, pull: SimulatedPullRequest, mergeable: boolean | null = null): Json {
  const { commits, files } = pull.summary;
  const known = mergeable ? 'clean' : 'dirty';
  return {
    ...pullSummaryJson(world, pull),
    merged: pull.state === 'MERGED',
    merged_by: pull.mergedBy && userJson(world, pull.mergedBy),
    mergeable,
    mergeable_state: mergeable === null ? 'unknown' : known,
    maintainer_can_modify: false,
    comments: pull.comments.size,
    review_comments: pull.threads.flatMap((thread) => thread.comments).length,
    commits: commits.length,
    changed_files: files.length,
    additions: files.reduce((sum, file) => sum + file.additions, 0),
    deletions: files.reduce((sum, file) => sum + file.deletions, 0),
  };
}

export function reviewJson(world: World, review: SimulatedReview): Json {
  const related = { html: webUrl(world, review), pull_request: pullUrl(world, review.pullRequest) };
  return {
    ...ids(review),
    ...authorship(world, review),
    body: review.body,
    state: review.state,
    commit_id: review.commitOid,
    submitted_at: review.createdAt,
    ...links('', related),
    _links: hrefs(related),
  };
}

export function reviewCommentJson(world: World, comment: ReviewComment): Json {
  const { thread } = comment;
  const url = `${apiUrl(world, comment.repository)}/pulls/comments/${comment.databaseId}`;
  const related = { html: webUrl(world, comment), pull_request: pullUrl(world, thread.pullRequest) };
  const position = thread.diffHunk.split('\n').length - 1;
  return {
    ...ids(comment),
    ...authorship(world, comment),
    body: comment.body,
    pull_request_review_id: comment.pullRequestReview.databaseId,
    in_reply_to_id: comment.replyTo?.databaseId,
    path: thread.path,
    diff_hunk: thread.diffHunk,
    commit_id: isOutdated(thread) ? thread.commitOid : thread.pullRequest.headRefOid,
    original_commit_id: thread.commitOid,
    position,
    original_position: position,
    line: thread.line,
    original_line: thread.line,
    side: thread.diffSide,
    start_line: null,
    original_start_line: null,
    start_side: null,
    ...times(comment),
    url,
    ...links('', related),
    _links: hrefs({ self: url, ...related }),
    reactions: reactionCounts(comment, url),
  };
}
