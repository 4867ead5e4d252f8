// Review threads and check logs: what a fix is told of them, and its replies.

import type { Check, PullRequest, ReviewThread } from '../../../core/facts.js';
import type { Action } from '../../../core/reconcile/actions.js';
import { isWriter } from '../../../core/reconcile/state.js';
import { findOwnComment, onceMarker } from '../../../core/record/marker.js';
import type { Feedback } from '../../../core/run.js';
import { shorten } from '../../../core/text/characters.js';
import { inertMarkdown } from '../../../core/text/inert.js';
import { paragraphs } from '../../../core/views/format.js';
import { readJobFailure } from '../../../github/checks.js';
import { ensureComment } from '../../../github/comments.js';
import { ensureThreadReply, readReviewThreads } from '../../../github/reviews.js';
import type { Pass } from '../pass.js';

const MAX_REPLY_LENGTH = 20_000;

export async function readFeedback(
  pass: Pass,
  pullRequest: PullRequest,
  requests: Feedback[],
  failedChecks: Check[],
): Promise<Feedback[]> {
  // Comments in a thread are conversation until a person asks for changes.
  const isAskedFor = requests.some(({ source }) => source === 'review' || source === 'order');
  const threads = isAskedFor ? await readOpenThreads(pass, pullRequest) : [];
  return [...threads, ...(await Promise.all(failedChecks.map((check) => readFailure(pass, check))))];
}

export async function answerFeedback(
  { github }: Pass,
  { pullRequest, runId, replies }: Extract<Action, { kind: 'answer-feedback' }>,
): Promise<void> {
  const threads = await readReviewThreads(github, pullRequest.ref);
  const general = new Set<string>();
  for (const { feedbackId, text } of replies) {
    const thread = threads.find(({ id }) => id === feedbackId);
    if (thread) await ensureThreadReply(github, thread, runId, inertMarkdown(shorten(text, MAX_REPLY_LENGTH)));
    else general.add(text);
  }
  const marker = onceMarker(runId);
  if (general.size === 0 || findOwnComment(pullRequest.comments, marker)) return;
  const answer = inertMarkdown(shorten(paragraphs(...general), MAX_REPLY_LENGTH));
  await ensureComment(github, pullRequest.ref, marker, `${marker}\n${answer}`);
}

/** Only what writers said, in unresolved threads where Armature has not had the last word. */
async function readOpenThreads({ github, access, repo }: Pass, pullRequest: PullRequest): Promise<Feedback[]> {
  const threads = (await readReviewThreads(github, pullRequest.ref)).filter(({ resolved }) => !resolved);
  const people = threads.flatMap(({ comments }) => comments).filter(({ by }) => by.kind === 'person');
  const questions = people.map(({ by }) => ({ repo, login: by.login }));
  const writers = { access: await access.ask(github, questions) };
  const counts = ({ by }: ReviewThread['comments'][number]): boolean =>
    by.kind === 'armature' || (by.kind === 'person' && isWriter(writers, repo, by.login));

  return threads.flatMap(({ id, path, line, comments }): Feedback[] => {
    const said = comments.filter(counts);
    if (said.at(-1)?.by.kind !== 'person') return [];
    const text = paragraphs(...said.flatMap(({ by, body }) => [`${by.login} wrote:`, body]));
    return [{ id, source: 'thread', heading: `The review thread on ${path}${line ? `:${line}` : ''}`, text }];
  });
}

async function readFailure({ github, repo }: Pass, { name, jobId, summary }: Check): Promise<Feedback> {
  const failure = jobId === undefined ? undefined : await readJobFailure(github, repo, jobId);
  const step = failure?.step ? `, step "${failure.step}"` : '';
  return {
    id: `check ${name}`,
    source: 'check',
    heading: `The failed check "${name}"${step}`,
    text: paragraphs(summary, failure?.logTail),
  };
}
