import { accountOf } from '../reconcile/budgets.js';
import type { ReconcileState, Subject } from '../reconcile/state.js';
import { isEpic, pullRequestOf } from '../reconcile/subject.js';
import { statusMarker } from '../record/marker.js';
import type { State } from '../record/record.js';
import { toRecord } from '../record/states.js';
import { numberOf, repoOf } from '../refs.js';
import { secrets } from '../secrets.js';
import { codeSpan } from '../text/inert.js';
import { epicSections } from './epic-comment.js';
import { dollars, paragraphs } from './format.js';
import { nextStepAfter } from './next-steps.js';

/** GitHub refuses a longer comment. */
const MAX_COMMENT_LENGTH = 65_536;

const HEADINGS: Record<State, string> = {
  idle: 'Not ordered',
  waiting: 'Waiting',
  working: 'Working',
  review: 'Ready for review',
  stopped: 'Stopped',
  unchanged: 'Nothing to change',
  done: 'Done',
};

export function statusComment(item: Subject, state: ReconcileState): string {
  const head = `${statusMarker(toRecord(item.desired))}\n${summary(item, state)}`;
  // Sections come most useful first, and one that does not fit is left out whole.
  const comment = (isEpic(item) ? epicSections(item, state) : []).reduce(
    (body, section) => (body.length + section.length + 2 <= MAX_COMMENT_LENGTH ? paragraphs(body, section) : body),
    head,
  );
  // As it will be sent, or it would differ from what GitHub shows and be written again in every pass.
  return secrets.scrub(comment);
}

/** The answer to `/armature status`. */
export function statusReply(item: Subject, state: ReconcileState): string {
  if (item.desired.state === 'idle') return 'Armature has no order for this issue. `/armature work` gives one.';
  const current = { ...item, desired: { ...item.desired, spentUsd: item.spentUsd } };
  return paragraphs(
    summary(current, state),
    item.statusComment && `[The status comment](${item.statusComment.url}) is kept up to date.`,
  );
}

function summary(item: Subject, state: ReconcileState): string {
  const { note, stop, approval, owner, branch, spentUsd } = item.desired;
  const pullRequest = pullRequestOf(item)?.ref;
  const facts = [
    approval && `ordered by \`${approval.by}\``,
    owner && `part of ${owner.epic}`,
    branch && `branch ${codeSpan(branch)}`,
    !item.board && !item.problem && !isEpic(item) && 'on no board',
    `[details](${state.policy.publicUrl}/items/${repoOf(item.ref)}/${numberOf(item.ref)})`,
    `${dollars(spentUsd)} of ${dollars(accountOf(state, item).capUsd)}`,
  ];
  return paragraphs(
    `### Armature: ${HEADINGS[item.desired.state]}`,
    pullRequest && `Pull request: ${pullRequest}`,
    note,
    item.desired.state === 'stopped' && stop && nextStepAfter(stop.cause),
    `<sub>${facts.filter(Boolean).join(' · ')}</sub>`,
  );
}
