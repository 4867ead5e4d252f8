import type { Comment } from '../../facts.js';
import { isNew } from '../../record/cursor.js';
import { readCommands } from '../../text/commands.js';
import { lookUp } from '../graph.js';
import type { ReconcileState, Subject } from '../state.js';
import { pullRequestOf } from '../subject.js';
import { mayShow } from '../trust.js';
import { isFirstHand } from './read.js';

/** The words that came with a command: its guidance, or the whole answer to a question. */
export interface Guidance {
  comment: Comment;
  text: string;
}

export function guidanceOf(item: Subject, state: ReconcileState): Guidance | undefined {
  const { id, guidedBy } = item.desired.approval ?? {};
  return guidanceIn(item, state, id) ?? guidanceIn(item, state, guidedBy);
}

/** The id of the command whose guidance no run has been given yet. A later command must not take its place unheard. */
export function unheardGuidanceOf(item: Subject, state: ReconcileState): string | undefined {
  const { kind, stop, followUps } = item.desired;
  const comment = kind === 'item' ? guidanceOf(item, state)?.comment : undefined;
  return comment && isNew((stop?.run?.followUps ?? followUps).answered, comment) ? comment.id : undefined;
}

export function guidanceIn(item: Subject, state: ReconcileState, commandId: string | undefined): Guidance | undefined {
  const { approval, owner } = item.desired;
  const sources = lookUp(state, [item.ref, approval?.on, owner?.epic]).filter((each) => mayShow(each, item));
  const comment = [
    ...sources.flatMap(({ issue }) => issue.timeline),
    ...item.pullRequests.flatMap(({ comments }) => comments),
  ].find((entry): entry is Comment => entry.kind === 'comment' && entry.id === commandId && isFirstHand(entry));
  if (!comment) return undefined;
  const commands = readCommands(comment.body);
  const [text] =
    commands.length === 0 ? [comment.body] : commands.flatMap((each) => ('guidance' in each && each.guidance) || []);
  return text ? { comment, text } : undefined;
}

/** Guidance on work that a person rejected or GitHub refused. That work must not be offered again before it is changed. */
export function correctionOf(item: Subject, state: ReconcileState): Guidance | undefined {
  const { stop, followUps } = item.desired;
  const wasTurnedDown = pullRequestOf(item)?.state === 'closed' || stop?.cause === 'refused';
  const guidance = wasTurnedDown ? guidanceOf(item, state) : undefined;
  return guidance && isNew(followUps.answered, guidance.comment) ? guidance : undefined;
}
