import type { Comment } from '../../facts.js';
import { isNew } from '../../record/cursor.js';
import { readCommands } from '../../text/commands.js';
import { lookUp } from '../graph.js';
import type { ReconcileState, Subject } from '../state.js';
import { pullRequestOf } from '../subject.js';
import { mayShow } from '../trust.js';
import { isFirstHand } from './read.js';

/** The words that came with an order: a command's guidance, or the whole answer to a question. */
export interface Guidance {
  comment: Comment;
  text: string;
}

export function guidanceOf(
  item: Subject,
  state: ReconcileState,
  orderId = item.desired.approval?.id,
): Guidance | undefined {
  const { approval } = item.desired;
  const [source] = lookUp(state, [approval?.on]).filter((each) => mayShow(each, item));
  const comment = [...(source?.issue.timeline ?? []), ...item.pullRequests.flatMap(({ comments }) => comments)].find(
    (entry): entry is Comment => entry.kind === 'comment' && entry.id === orderId && isFirstHand(entry),
  );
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
