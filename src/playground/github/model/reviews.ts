import { type Caller, isCollaborator, requireAuthorOr, requireWrite } from './access.js';
import { checkCommentBody } from './comments.js';
import { newPost } from './posts.js';
import { invalid, unprocessable } from './refusal.js';
import { changed } from './topics.js';
import type {
  ReviewComment,
  SimulatedAccount,
  SimulatedPullRequest,
  SimulatedReview,
  SimulatedReviewThread,
} from './types.js';
import type { World } from './world.js';

export interface InlineComment {
  path: string;
  body: string;
  line?: number;
  side?: 'LEFT' | 'RIGHT';
  /** The older way to name a line: how far below the file's first hunk header it is. */
  position?: number;
}

type Place = Pick<SimulatedReviewThread, 'path' | 'line' | 'diffSide' | 'diffHunk'>;

export function requestReviewers(world: World, caller: Caller, pull: SimulatedPullRequest, logins: string[]): void {
  const { repository } = pull;
  requireWrite(caller, repository, 'pull_requests', 'triage');
  const reviewers = logins.map((login) => {
    const account = world.account(login);
    if (account === pull.author) unprocessable('Review cannot be requested from pull request author.');
    if (account && isCollaborator(account, repository)) return account;
    return unprocessable(
      'Reviews may only be requested from collaborators. One or more of the users or teams you specified ' +
        `is not a collaborator of the ${repository.nameWithOwner} repository.`,
    );
  });
  for (const reviewer of reviewers) {
    if (pull.reviewers.has(reviewer)) continue;
    pull.reviewers.add(reviewer);
    world.record(pull, 'ReviewRequestedEvent', caller.actor, { requestedReviewer: reviewer });
    changed(world, caller.actor, pull, 'review_requested', { reviewer });
  }
}

export function submitReview(
  world: World,
  caller: Caller,
  pull: SimulatedPullRequest,
  { state, body = '', comments = [] }: { state: SimulatedReview['state']; body?: string; comments?: InlineComment[] },
): SimulatedReview {
  const { repository } = pull;
  requireWrite(caller, repository, 'pull_requests', 'read');
  if (state !== 'COMMENTED' && caller.actor === pull.author) {
    unprocessable(`Can not ${state === 'APPROVED' ? 'approve' : 'request changes on'} your own pull request`);
  }
  if (body || (state !== 'APPROVED' && comments.length === 0)) checkCommentBody('PullRequestReview', body);
  const placed = comments.map((comment) => {
    checkCommentBody('PullRequestReviewComment', comment.body);
    return { place: locate(pull, comment), text: comment.body };
  });

  const review = addReview(world, caller.actor, pull, state, body);
  for (const { place, text } of placed) {
    const thread = world.register<SimulatedReviewThread>({
      ...world.entity('PullRequestReviewThread'),
      ...place,
      repository,
      pullRequest: pull,
      commitOid: pull.headRefOid,
      resolvedBy: null,
      comments: [],
    });
    pull.threads.push(thread);
    addComment(world, review, thread, text);
  }
  return review;
}

/** On GitHub a reply is a review of its own, with no body. */
export function replyInThread(
  world: World,
  caller: Caller,
  thread: SimulatedReviewThread,
  body: string,
): ReviewComment {
  requireWrite(caller, thread.repository, 'pull_requests', 'read');
  checkCommentBody('PullRequestReviewComment', body);
  return addComment(world, addReview(world, caller.actor, thread.pullRequest, 'COMMENTED', ''), thread, body);
}

export function resolveThread(caller: Caller, thread: SimulatedReviewThread): void {
  requireAuthorOr('write', caller, thread.pullRequest.author, thread.pullRequest);
  thread.resolvedBy ??= caller.actor;
}

/** A thread is outdated once the lines that it quotes have left the diff. */
export function isOutdated({ pullRequest, path, diffHunk }: SimulatedReviewThread): boolean {
  const quoted = diffHunk.slice(diffHunk.indexOf('\n'));
  return !pullRequest.summary.files.some((file) => file.path === path && `${file.patch}\n`.includes(`${quoted}\n`));
}

function addReview(
  world: World,
  author: SimulatedAccount,
  pull: SimulatedPullRequest,
  state: SimulatedReview['state'],
  body: string,
): SimulatedReview {
  const review = world.register<SimulatedReview>({
    ...world.entity('PullRequestReview'),
    ...newPost(pull.repository, author, body),
    pullRequest: pull,
    state,
    commitOid: pull.headRefOid,
    comments: [],
  });
  pull.reviews.push(review);
  pull.timeline.add(review);
  pull.reviewers.delete(author);
  pull.updatedAt = review.createdAt;
  world.announce({ event: 'pull_request_review', action: 'submitted', sender: author, review });
  return review;
}

function addComment(world: World, review: SimulatedReview, thread: SimulatedReviewThread, body: string): ReviewComment {
  const comment = world.register<ReviewComment>({
    ...world.entity('PullRequestReviewComment'),
    ...newPost(review.repository, review.author, body),
    thread,
    pullRequestReview: review,
    replyTo: thread.comments[0] ?? null,
  });
  thread.comments.push(comment);
  review.comments.push(comment);
  world.announce({ event: 'pull_request_review_comment', action: 'created', sender: review.author, comment });
  return comment;
}

/** Only a line that the diff shows can be commented on. */
function locate(pull: SimulatedPullRequest, { path, line, side = 'RIGHT', position }: InlineComment): Place {
  const refuse = (field: string): never =>
    invalid({ resource: 'PullRequestReviewComment', code: 'custom', field, message: `${field} could not be resolved` });
  const file = pull.summary.files.find((each) => each.path === path) ?? refuse('path');
  const rows = file.patch?.split('\n') ?? [];
  const at = { LEFT: 0, RIGHT: 0 };
  let hunkStart = 0;
  for (const [index, row] of rows.entries()) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(row);
    if (header) [hunkStart, at.LEFT, at.RIGHT] = [index, Number(header[1]) - 1, Number(header[2]) - 1];
    const shows = { LEFT: /^[- ]/.test(row), RIGHT: /^[+ ]/.test(row) };
    at.LEFT += Number(shows.LEFT);
    at.RIGHT += Number(shows.RIGHT);
    if (line === undefined ? !header && index === position : shows[side] && at[side] === line) {
      const diffSide = shows[side] ? side : 'LEFT';
      return { path, line: at[diffSide], diffSide, diffHunk: rows.slice(hunkStart, index + 1).join('\n') };
    }
  }
  return refuse('line');
}
