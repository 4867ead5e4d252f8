import type { TimelineEntry } from '../core/facts.js';
import type { TimelineItemFragment, WhoFragment } from './graphql/operations.generated.js';
import { actorOf, commentOf, refOfNode } from './shapes.js';

export function timelineEntryOf(item: TimelineItemFragment, self: string): TimelineEntry | undefined {
  const happening = (event: {
    id: string;
    createdAt: string;
    actor: WhoFragment | null;
  }): Pick<TimelineEntry, 'id' | 'at' | 'by'> => ({
    id: event.id,
    at: event.createdAt,
    by: actorOf(event.actor, self),
  });

  switch (item.__typename) {
    case 'IssueComment':
      return commentOf(item, self);
    case 'LabeledEvent':
      return { ...happening(item), kind: 'labeled', label: item.label.name };
    case 'UnlabeledEvent':
      return { ...happening(item), kind: 'unlabeled', label: item.label.name };
    case 'ClosedEvent':
      return { ...happening(item), kind: 'closed' };
    case 'ReopenedEvent':
      return { ...happening(item), kind: 'reopened' };
    case 'BlockedByRemovedEvent':
      return { ...happening(item), kind: 'blocker-removed' };
    case 'SubIssueAddedEvent':
      return { ...happening(item), kind: 'child-added', child: item.subIssue ? refOfNode(item.subIssue) : undefined };
    case 'ProjectV2ItemStatusChangedEvent': {
      const { project, previousStatus: from, status: to, wasAutomated: automated } = item;
      // A move on a board that the App cannot see is not a command.
      return project ? { ...happening(item), kind: 'moved', boardId: project.id, from, to, automated } : undefined;
    }
    default:
      return undefined;
  }
}
