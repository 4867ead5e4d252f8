import type { TimelineEntry } from '../core/facts.js';
import type { TimelineItemFragment } from './graphql/operations.generated.js';
import { actorOf, commentOf, refOfNode } from './shapes.js';

export function timelineEntryOf(item: TimelineItemFragment, self: string): TimelineEntry | undefined {
  if (item.__typename === 'IssueComment') return commentOf(item, self);
  if (!('id' in item)) return undefined;
  const event = { id: item.id, at: item.createdAt, by: actorOf(item.actor, self) };

  switch (item.__typename) {
    case 'LabeledEvent':
      return { ...event, kind: 'labeled', label: item.label.name };
    case 'UnlabeledEvent':
      return { ...event, kind: 'unlabeled', label: item.label.name };
    case 'ClosedEvent':
      return { ...event, kind: 'closed' };
    case 'ReopenedEvent':
      return { ...event, kind: 'reopened' };
    case 'BlockedByRemovedEvent':
      return { ...event, kind: 'blocker-removed' };
    case 'SubIssueAddedEvent':
      return { ...event, kind: 'child-added', child: item.subIssue ? refOfNode(item.subIssue) : undefined };
    case 'ProjectV2ItemStatusChangedEvent': {
      const { project, previousStatus: from, status: to, wasAutomated: automated } = item;
      // A move on a board that the App cannot see is not a command.
      return project ? { ...event, kind: 'moved', boardId: project.id, from, to, automated } : undefined;
    }
    default:
      return undefined;
  }
}
