import type { Comment } from '../facts.js';
import { readCommands } from '../text/commands.js';
import { lookUp } from './graph.js';
import { isFirstHand } from './orders.js';
import type { Item, World } from './snapshot.js';
import { mayShow } from './trust.js';

/** The words that came with the order: a command's guidance, or the whole answer to a question. */
export function guidanceOf(
  item: Item,
  world: World,
  orderId = item.record.approval?.id,
): { comment: Comment; text: string } | undefined {
  const { approval } = item.record;
  const [source] = lookUp(world, [approval?.on]).filter((each) => mayShow(each, item));
  const comment = [...(source?.issue.timeline ?? []), ...item.pullRequests.flatMap(({ comments }) => comments)].find(
    (entry): entry is Comment => entry.kind === 'comment' && entry.id === orderId && isFirstHand(entry),
  );
  if (!comment) return undefined;
  const commands = readCommands(comment.body);
  const [text] =
    commands.length === 0 ? [comment.body] : commands.flatMap((each) => ('guidance' in each && each.guidance) || []);
  return text ? { comment, text } : undefined;
}
