// Whether a command still counts as a writer's approval when its run is about to start. A triager cannot give a command,
// but can remove what held an item back, such as a label or a blocker. That must not start it in the writer's name.
import type { Actor, TimelineEntry } from '../facts.js';
import type { Task } from '../run.js';
import { codeSpan } from '../text/inert.js';
import { sameName } from '../text/names.js';
import { movesOf } from './cards.js';
import { ancestorsOf, type Graph } from './graph.js';
import { isFromWriter, type ObservedIssue, type ReconcileState, type Subject } from './state.js';
import { isEpic, pullRequestOf } from './subject.js';
import { isTrusted, unapprovedChange } from './trust.js';

/** An event that removed something which kept an item from starting. */
interface Unblocking {
  event: TimelineEntry;
  /** The timeline that has it: the item's, or that of an issue above it. */
  timeline: TimelineEntry[];
  /** Markdown that follows the name of whoever did it. */
  deed: string;
}

export function whyUnapproved(state: ReconcileState, item: Subject, task: Task): string | undefined {
  const { approval } = item.desired;
  if (!approval) return undefined;
  // Only a writer's reviews and commands become feedback.
  const isAskedFor =
    task.kind === 'revise' && task.feedback.some(({ source }) => source === 'review' || source === 'order');
  if (!isAskedFor && !isFromWriter(state, item.repository.name, approval.by, approval.id))
    return `\`${approval.by}\` gave the order, and has since lost write access here.`;
  return unapprovedChange(state, item, approval) ?? unblockedByNonWriter(state, item);
}

export function reopenedByNonWriter(state: ReconcileState, item: Subject): string | undefined {
  const { ref, reopenedBy } = pullRequestOf(item) ?? {};
  return reopenedBy && !isTrusted(state, item.repository.name, reopenedBy)
    ? `${nameOf(reopenedBy)} reopened ${ref}.`
    : undefined;
}

/** The latest removal of the label for people, reopening and card move, and every removal of a blocker. */
export function unblockingsOf<Node extends ObservedIssue>(graph: Graph<Node>, node: Node): Unblocking[] {
  const { timeline } = node.issue;
  const { humanLabel = '' } = node.settings;
  const unlabeled = timeline.findLast((entry) => entry.kind === 'unlabeled' && sameName(entry.label, humanLabel));
  const own = [
    { event: unlabeled, deed: `removed the label ${codeSpan(humanLabel)}` },
    { event: timeline.findLast(({ kind }) => kind === 'reopened'), deed: 'reopened it' },
    { event: moveOutOfProgress(node), deed: 'moved its card back' },
  ].flatMap(({ event, deed }) => (event ? { event, timeline, deed } : []));
  const unlinked = [node, ...ancestorsOf(graph, node)].flatMap(({ issue }) =>
    issue.timeline
      .filter(({ kind }) => kind === 'blocker-removed')
      .map((event) => ({ event, timeline: issue.timeline, deed: `removed a blocker of ${issue.ref}` })),
  );
  return [...own, ...unlinked];
}

function unblockedByNonWriter(state: ReconcileState, item: Subject): string | undefined {
  const { approval } = item.desired;
  if (!approval || isEpic(item) || pullRequestOf(item)) return undefined;
  // A writer who adds a child approves it as it stands then.
  const additions = ancestorsOf(state, item)
    .flatMap(({ issue }) => issue.timeline)
    .filter((entry) => entry.kind === 'child-added' && entry.child === item.ref);
  const approvedAt = Math.max(...[approval, ...additions].map(({ at }) => Date.parse(at)));
  // GitHub's times are whole seconds. Within one, only a place in the same timeline shows that the command came later.
  const isLater = ({ event, timeline }: Unblocking): boolean =>
    Date.parse(event.at) >= approvedAt && timeline.indexOf(event) > timeline.findIndex(({ id }) => id === approval.id);
  const unblocking = unblockingsOf(state, item).find(
    (each) => isLater(each) && !isTrusted(state, item.repository.name, each.event.by),
  );
  return unblocking && `${nameOf(unblocking.event.by)} ${unblocking.deed} after the order.`;
}

/** Where its card is keeps an item from starting only until it is claimed, or has a command of its own. */
function moveOutOfProgress(node: ObservedIssue): TimelineEntry | undefined {
  const { board, current, ref } = node;
  if (current.branch || current.approval?.on === ref) return undefined;
  const inProgress = [board?.columns.claimed, board?.columns.review];
  return movesOf(node).findLast(({ from, to }) => inProgress.includes(from) && !inProgress.includes(to));
}

function nameOf({ login }: Actor): string {
  return `\`${login}\`, who cannot write here,`;
}
