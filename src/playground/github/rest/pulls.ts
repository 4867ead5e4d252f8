import { z } from 'zod';
import { pullJson, pullSummaryJson, pullUrl, reviewCommentJson, reviewJson } from '../json/pulls.js';
import { commitJson, fileJson } from '../json/repositories.js';
import { baseTip, isMergeable, mergePull, updateBranch } from '../model/merges.js';
import { createPull, updatePull } from '../model/pulls.js';
import { DOCUMENTATION, notFound, Refusal } from '../model/refusal.js';
import { replyInThread, requestReviewers, submitReview } from '../model/reviews.js';
import { created, NO_CONTENT, ok, type Routes } from './call.js';
import { diffReply } from './git.js';
import { arrange, isInState, listing, stateFilter } from './listing.js';

const VERDICTS = { APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED', COMMENT: 'COMMENTED' } as const;

const filters = listing.extend({ state: stateFilter, head: z.string().default(''), base: z.string().optional() });
const creation = z.object({
  title: z.string(),
  body: z.string().nullish(),
  head: z.string(),
  base: z.string(),
  draft: z.boolean().optional(),
});
const update = creation
  .pick({ title: true, body: true, base: true })
  .extend({ state: z.enum(['open', 'closed']) })
  .partial();
const merge = z.object({
  merge_method: z.enum(['merge', 'squash', 'rebase']).default('merge'),
  commit_title: z.string().optional(),
  commit_message: z.string().optional(),
  sha: z.string().optional(),
});
const inlineComment = z.object({
  path: z.string(),
  body: z.string(),
  line: z.int().optional(),
  side: z.enum(['LEFT', 'RIGHT']).optional(),
  position: z.int().optional(),
});
const review = z.object({
  event: z.enum(['APPROVE', 'REQUEST_CHANGES', 'COMMENT'], 'needs a verdict: pending reviews are not simulated'),
  body: z.string().optional(),
  comments: z.array(inlineComment).optional(),
});

export const pullRoutes: Routes = {
  'GET /repos/{owner}/{repo}/pulls': (call) => {
    const { pulls, owner } = call.repository('pull_requests');
    const query = call.query(filters);
    // GitHub ignores a `head` that does not name its owner.
    const [login, head] = query.head.split(':');
    const matching = pulls
      .filter((pull) => isInState(pull, query.state) && pull.baseRefName === (query.base ?? pull.baseRefName))
      .filter((pull) => !head || (login?.toLowerCase() === owner.login && pull.headRefName === head));
    return call.page(
      arrange(call.world.listed(matching), query, query.sort === 'created' ? 'desc' : 'asc'),
      pullSummaryJson,
    );
  },
  'POST /repos/{owner}/{repo}/pulls': async (call) =>
    created(pullJson(call.world, await createPull(call.world, call.caller, call.repository(), call.body(creation)))),
  'GET /repos/{owner}/{repo}/pulls/{pull_number}': async (call) => {
    const pull = call.pull();
    if (!call.accepts('diff')) return ok(pullJson(call.world, pull, await isMergeable(pull)));
    return diffReply(pull.repository, baseTip(pull), pull.headRefOid);
  },
  'PATCH /repos/{owner}/{repo}/pulls/{pull_number}': async (call) => {
    await updatePull(call.world, call.caller, call.pull(), call.body(update));
    return ok(pullJson(call.world, call.pull()));
  },
  'GET /repos/{owner}/{repo}/pulls/{pull_number}/files': (call) => {
    const { summary, repository, headRefOid } = call.pull();
    return call.page(summary.files, (world, file) => fileJson(world, repository, headRefOid, file));
  },
  'GET /repos/{owner}/{repo}/pulls/{pull_number}/commits': (call) => {
    const { summary, repository } = call.pull();
    return call.page(summary.commits, (world, commit) => commitJson(world, repository, commit));
  },

  'GET /repos/{owner}/{repo}/pulls/{pull_number}/merge': (call) =>
    call.pull().state === 'MERGED' ? NO_CONTENT : notFound(),
  'PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge': async (call) => {
    const { merge_method: method, commit_title: title, commit_message: message, sha: expectedHead } = call.body(merge);
    const sha = await mergePull(call.world, call.caller, call.pull(), { method, title, message, expectedHead });
    return ok({ sha, merged: true, message: 'Pull Request successfully merged' });
  },
  'PUT /repos/{owner}/{repo}/pulls/{pull_number}/update-branch': async (call) => {
    const { expected_head_sha } = call.body(z.object({ expected_head_sha: z.string().optional() }));
    await updateBranch(call.world, call.caller, call.pull(), expected_head_sha);
    return { status: 202, json: { message: 'Updating pull request branch.', url: pullUrl(call.world, call.pull()) } };
  },

  'POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers': (call) => {
    const { reviewers } = call.body(z.object({ reviewers: z.array(z.string()) }));
    requestReviewers(call.world, call.caller, call.pull(), reviewers);
    return created(pullSummaryJson(call.world, call.pull()));
  },
  'GET /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers': (call) =>
    ok({ users: pullSummaryJson(call.world, call.pull()).requested_reviewers, teams: [] }),
  'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews': (call) => call.page(call.pull().reviews, reviewJson),
  'POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews': (call) => {
    const { event, ...content } = call.body(review);
    try {
      const submitted = submitReview(call.world, call.caller, call.pull(), { ...content, state: VERDICTS[event] });
      return ok(reviewJson(call.world, submitted));
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 422) throw error;
      // This route alone gives its errors as plain strings.
      const errors = [error.errors?.[0]?.message ?? error.message];
      return { status: 422, json: { message: 'Unprocessable Entity', errors, documentation_url: DOCUMENTATION } };
    }
  },
  'GET /repos/{owner}/{repo}/pulls/{pull_number}/comments': (call) => {
    const comments = call.pull().reviews.flatMap((each) => each.comments);
    return call.page(arrange(comments, call.query(listing), 'asc'), reviewCommentJson);
  },
  'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments': (call) => {
    const comments = [call.body(inlineComment.extend({ commit_id: z.string() }))];
    const submitted = submitReview(call.world, call.caller, call.pull(), { state: 'COMMENTED', comments });
    return created(submitted.comments.map((comment) => reviewCommentJson(call.world, comment))[0]);
  },
  'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies': (call) => {
    const thread = call.world.find(call.number('comment_id'), 'PullRequestReviewComment')?.thread;
    if (thread?.pullRequest !== call.pull()) notFound();
    const { body } = call.body(z.object({ body: z.string() }));
    return created(reviewCommentJson(call.world, replyInThread(call.world, call.caller, thread, body)));
  },
};
