// The only comments that mention anyone: an edit notifies nobody, and these are what a person must not miss.

import { leavesOf } from '../control/graph.js';
import { isFinished, openPullRequestOf } from '../control/item.js';
import type { Item, World } from '../control/snapshot.js';
import type { Stop } from '../control/transitions.js';
import { mergeOrderList } from './epic-comment.js';
import { count, dollars, listOf, paragraphs } from './format.js';
import { nextStepAfter } from './next-steps.js';

export function stopNotice(item: Item, { cause, headline, detail }: Stop): string {
  const opening = cause === 'question' ? 'The agent has a question.' : `Armature stopped. ${headline}`;
  return paragraphs(
    `${mention(item)}${opening}`,
    detail,
    `${cause === 'question' ? '' : whatLanded(item)} ${nextStepAfter(cause)}`.trim(),
  );
}

export function finishNotice(epic: Item, world: World): string {
  const children = leavesOf(world, epic);
  const open = children.filter(openPullRequestOf);
  const stopped = children.filter(({ record }) => record.state === 'stopped');
  const left = children.filter((child) => !isFinished(child) && !open.includes(child) && !stopped.includes(child));
  const findings = epic.record.epic?.finalReview?.findings ?? [];
  const refs = (items: Item[]): string => listOf(items.map(({ ref }) => ref));
  return paragraphs(
    `${mention(epic)}Armature has done all that it can on this epic: ${count(open.length, 'pull request')} to review, for ${dollars(epic.spentUsd)}.`,
    mergeOrderList(epic, world),
    stopped.length > 0 && `Stopped, each with the reason on its issue: ${refs(stopped)}.`,
    left.length > 0 && `Waiting, or left to people: ${refs(left)}.`,
    findings.length > 0 &&
      `The final review left ${count(findings.length, 'finding')} open, listed in the status comment.`,
    'Armature never merges. Close this epic, and its spec if it has one, when the work has landed.',
  );
}

export function mention({ record }: Item): string {
  return record.approval ? `@${record.approval.by} ` : '';
}

function whatLanded(item: Item): string {
  if (item.record.epic || (item.record.idea && !item.record.branch)) return '';
  const pullRequest = openPullRequestOf(item);
  if (pullRequest) return `${pullRequest.ref} stays as it is.`;
  return item.pullRequests.length > 0 ? '' : 'No pull request was opened.';
}
