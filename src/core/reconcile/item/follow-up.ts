// After hand-back: requested changes, `/armature fix`, failed checks and the epic's final review each lead to one fix.

import type { BaseEvent, Comment, PullRequest, Review } from '../../facts.js';
import { isNew, past } from '../../record/cursor.js';
import type { FollowUps } from '../../record/record.js';
import type { Change, Feedback, Task } from '../../run.js';
import { readCommands } from '../../text/commands.js';
import type { Guidance } from '../commands/guidance.js';
import { mayCommand } from '../commands/read.js';
import { epicOf } from '../graph.js';
import { isFromWriter, type ObservedIssue, type ReconcileState, type Subject } from '../state.js';
import { openPullRequestOf, pullRequestOf } from '../subject.js';
import { launch, requeue } from '../transitions.js';
import { mayShow } from '../trust.js';

const MAX_CHECK_FIXES = 3;

type Request = Feedback & BaseEvent;

export function followUp(item: Subject, state: ReconcileState, change: Change): Subject {
  const pullRequest = openPullRequestOf(item);
  const { followUps } = item.desired;
  if (!pullRequest || pullRequest.inMergeQueue || !item.issue.open) return item;

  const requests = unansweredOn(item, pullRequest, followUps)
    .filter(({ id, by }) => isFromWriter(state, item.repository.name, by.login, id))
    .flatMap(requestIn);
  const quietAt = Math.max(...requests.map(({ at }) => Date.parse(at))) + state.policy.reviewQuietMs;
  if (requests.length > 0 && quietAt > state.now && requests.every(({ source }) => source === 'review')) {
    return requeue(item, 'reviews have to be quiet first', quietAt - state.now);
  }
  const failedChecks =
    mayFixChecks(followUps, pullRequest) && pullRequest.head === change.head ? item.failedChecks : [];
  const finalReview = finalFindingsFor(item, state);
  const feedback: Feedback[] = [
    ...requests.map(({ id, source, heading, text }) => ({ id, source, heading, text })),
    ...(finalReview?.feedback ?? []),
  ];
  if (feedback.length === 0 && failedChecks.length === 0) return item;

  const answered: FollowUps = {
    answered: past(followUps.answered, requests),
    checkedHeads: [...followUps.checkedHeads, ...(failedChecks.length > 0 ? [change.head] : [])],
    finalReview: finalReview?.id ?? followUps.finalReview,
  };
  const note =
    feedback.length > 0 ? 'An agent is answering the review.' : 'An agent is looking into the failed checks.';
  return launch(item, state, { task: { kind: 'revise', change, feedback }, failedChecks }, note, {
    from: change.head,
    followUps: answered,
  });
}

/** A fix of the commits that the item's pull request has or had, before they are offered again. */
export function correct(item: Subject, state: ReconcileState, { comment, text }: Guidance): Subject {
  const { place, followUps } = item.desired;
  const head = pullRequestOf(item)?.head;
  if (!place || !head) return item;
  const feedback: Feedback = { id: comment.id, source: 'order', heading: `${comment.by.login}'s order`, text };
  const task: Task = { kind: 'revise', change: { base: place.base, head }, feedback: [feedback] };
  return launch(item, state, { task }, 'An agent is changing the work as asked.', {
    from: head,
    followUps: { ...followUps, answered: past(followUps.answered, [comment]) },
  });
}

export function mayFixChecks({ checkedHeads }: FollowUps, { failing, head }: PullRequest): boolean {
  return failing && !checkedHeads.includes(head) && checkedHeads.length < MAX_CHECK_FIXES;
}

/** Reviews and comments that may ask for a change and are not answered, whoever wrote them. */
export function unansweredOn(
  { issue }: ObservedIssue,
  pullRequest: PullRequest,
  { answered }: FollowUps,
): (Review | Comment)[] {
  const reviews = pullRequest.reviews.filter(
    ({ verdict, by }) => verdict === 'changes-requested' && by.kind === 'person',
  );
  const comments = [...issue.timeline, ...pullRequest.comments].filter(
    (entry): entry is Comment =>
      entry.kind === 'comment' && Date.parse(entry.at) >= Date.parse(pullRequest.openedAt) && mayCommand(entry),
  );
  return [...reviews, ...comments].filter((each) => isNew(answered, each));
}

function requestIn(written: Review | Comment): Request | [] {
  const { id, at, by, body } = written;
  if ('verdict' in written) return { id, at, by, source: 'review', heading: `${by.login}'s review`, text: body };
  const asked = readCommands(body).find((each) => each.name === 'fix' || (each.name === 'retry' && each.guidance));
  const text =
    (asked && 'guidance' in asked && asked.guidance) || 'Address the open review threads and any failed check.';
  return asked ? { id, at, by, source: 'order', heading: `${by.login}'s order`, text } : [];
}

/** What the epic's final review has found in this item, while the item has not answered it. */
export function finalFindingsFor(
  item: Subject,
  state: ReconcileState,
): { id: string; feedback: Feedback[] } | undefined {
  const epic = epicOf(state, item);
  const review = epic?.desired.finalReview;
  if (!epic || review?.stage !== 'fixing' || review.id === item.desired.followUps.finalReview || !mayShow(epic, item))
    return undefined;
  const heading = "The epic's final review";
  const feedback = review.findings
    .filter((finding) => finding.item === item.ref)
    .map(({ text }, index): Feedback => ({ id: `${review.id}.${index}`, source: 'final-review', heading, text }));
  return feedback.length > 0 ? { id: review.id, feedback } : undefined;
}
