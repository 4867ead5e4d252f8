// An issue's whole text: a filed task that is too long for one issue goes on in its author's comments.
import { NeedsPerson } from '../errors.js';
import { joinContinued } from '../plans/continuation.js';
import type { IssueText } from '../run.js';
import type { Item, World } from './snapshot.js';
import { sourcesOf } from './trust.js';

export function issueText(item: Item): IssueText {
  const { ref, title, body } = item.issue;
  const whole = join(item);
  return { ref, title, body: whole instanceof NeedsPerson ? body : whole };
}

/** Says so when a part of the item, its epic or its spec has been deleted. */
export function whyIncomplete(world: World, item: Item): string | undefined {
  return sourcesOf(world, item).flatMap((source) => {
    const whole = join(source);
    return whole instanceof NeedsPerson ? `${source.ref}: ${whole.message}` : [];
  })[0];
}

function join({ issue: { body, author, timeline } }: Item): string | NeedsPerson {
  const parts = timeline.flatMap((entry) => {
    const isAuthors = entry.kind === 'comment' && entry.by.kind === author.kind && entry.by.login === author.login;
    // A stranger could otherwise change approved text through a comment. Only writers can edit Armature's.
    return isAuthors && (author.kind === 'armature' || !entry.lastEdit) ? entry.body : [];
  });
  try {
    return joinContinued(body, parts);
  } catch (error) {
    if (error instanceof NeedsPerson) return error;
    throw error;
  }
}
