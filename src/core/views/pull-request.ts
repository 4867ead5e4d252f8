// A pull request's body has two sections that are Armature's. What people write around them is left alone.

import { lookUp, reachable } from '../reconcile/graph.js';
import type { ReconcileState, Subject } from '../reconcile/state.js';
import { openPullRequestOf } from '../reconcile/subject.js';
import type { Placement } from '../stack-layout.js';
import { codeSpan } from '../text/inert.js';
import { listOf, paragraphs } from './format.js';

type Section = 'receipt' | 'stack';

const MAX_SHARED_NOTES = 10;

/** The stack section, markers included. */
export function stackNote(
  item: Subject,
  state: ReconcileState,
  placement: Extract<Placement, { kind: 'settled' }>,
): string {
  const parentOf = ({ ref }: Subject): Subject[] => lookUp(state, [state.layout?.placements.get(ref)?.parent]);
  const below = reachable(item, parentOf)
    .flatMap((each) => openPullRequestOf(each)?.ref ?? [])
    .reverse();
  const epic = item.desired.owner?.epic;
  const position =
    below.length > 0
      ? `**Number ${below.length + 1} in its stack.** It can be reviewed now, but should not be merged until ${listOf(below)} ${below.length > 1 ? 'are' : 'is'} merged.`
      : epic && '**Bottom of its stack.** No pull request in this repository has to be merged first.';
  const shared = placement.shared.slice(0, MAX_SHARED_NOTES).map(({ item: other, files }) => {
    return `${other} also changes ${listOf(files.map(codeSpan))}. The two merge cleanly.`;
  });
  const stale =
    !placement.verified && '**The receipt is stale.** Someone else has changed this branch since Armature verified it.';
  return section(
    'stack',
    paragraphs(stale, [position, epic && `${epic} has the merge order.`].filter(Boolean).join(' '), ...shared),
  );
}

export function withSections(body: string, { receipt, stack }: { receipt?: string; stack: string }): string {
  return put(receipt === undefined ? body : put(body, 'receipt', section('receipt', receipt)), 'stack', stack);
}

function section(name: Section, markdown: string): string {
  return paragraphs(`<!-- armature:${name} -->`, markdown, `<!-- /armature:${name} -->`);
}

function put(body: string, name: Section, marked: string): string {
  const closing = `<!-- /armature:${name} -->`;
  const start = body.indexOf(`<!-- armature:${name} -->`);
  const end = body.indexOf(closing, start);
  return start === -1 || end === -1
    ? paragraphs(body, marked)
    : body.slice(0, start) + marked + body.slice(end + closing.length);
}
