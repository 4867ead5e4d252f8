import { accountOf } from '../control/budgets.js';
import { pullRequestOf } from '../control/item.js';
import type { Item, World } from '../control/snapshot.js';
import { statusMarker } from '../record/marker.js';
import type { State } from '../record/record.js';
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

export function statusComment(item: Item, world: World): string {
  const head = `${statusMarker(item.record)}\n${summary(item, world)}`;
  // Sections come most useful first, and one that does not fit is left out whole.
  const comment = (item.record.epic ? epicSections(item, world) : []).reduce(
    (body, section) => (body.length + section.length + 2 <= MAX_COMMENT_LENGTH ? paragraphs(body, section) : body),
    head,
  );
  // As it will be sent, or it would differ from what GitHub shows and be written again in every pass.
  return secrets.scrub(comment);
}

/** The answer to `/armature status`. */
export function statusReply(item: Item, world: World): string {
  if (item.record.state === 'idle') return 'Armature has no order for this issue. `/armature work` gives one.';
  const current = { ...item, record: { ...item.record, spentUsd: item.spentUsd } };
  return paragraphs(
    summary(current, world),
    item.statusComment && `[The status comment](${item.statusComment.url}) is kept up to date.`,
  );
}

function summary(item: Item, world: World): string {
  const { state, note, stop, approval, owner, branch, spentUsd, epic } = item.record;
  const pullRequest = pullRequestOf(item)?.ref;
  const facts = [
    approval && `ordered by \`${approval.by}\``,
    owner && `part of ${owner.epic}`,
    branch && `branch ${codeSpan(branch)}`,
    !item.board && !item.problem && !epic && 'on no board',
    `[details](${world.policy.publicUrl}/items/${repoOf(item.ref)}/${numberOf(item.ref)})`,
    `${dollars(spentUsd)} of ${dollars(accountOf(world, item).capUsd)}`,
  ];
  return paragraphs(
    `### Armature: ${HEADINGS[state]}`,
    pullRequest && `Pull request: ${pullRequest}`,
    note,
    state === 'stopped' && stop && nextStepAfter(stop.cause),
    `<sub>${facts.filter(Boolean).join(' · ')}</sub>`,
  );
}
