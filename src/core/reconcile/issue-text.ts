// An issue's whole text: a filed task that is too long for one issue goes on in its author's comments.
import { NeedsPerson } from '../errors.js';
import { joinContinued } from '../plans/continuation.js';
import type { IssueText } from '../run.js';
import type { ReconcileState, Subject } from './state.js';
import { isTrusted, sourcesOf } from './trust.js';

export function issueText(state: ReconcileState, item: Subject): IssueText {
  const { ref, title, body } = item.issue;
  const whole = join(state, item);
  return { ref, title, body: whole instanceof NeedsPerson ? body : whole };
}

/** Says so when a part of the item, its epic or its spec has been deleted. */
export function whyIncomplete(state: ReconcileState, item: Subject): string | undefined {
  return sourcesOf(state, item).flatMap((source) => {
    const whole = join(state, source);
    return whole instanceof NeedsPerson ? `${source.ref}: ${whole.message}` : [];
  })[0];
}

/** Only for what a writer or Armature filed: a stranger could change approved text by swapping a comment. */
function join(state: ReconcileState, { issue: { body, author, timeline }, repository }: Subject): string | NeedsPerson {
  if (!isTrusted(state, repository.name, author)) return body;
  const parts = timeline.flatMap((entry) =>
    entry.kind === 'comment' && entry.by.kind === author.kind && entry.by.login === author.login ? entry.body : [],
  );
  try {
    return joinContinued(body, parts);
  } catch (error) {
    if (error instanceof NeedsPerson) return error;
    throw error;
  }
}
