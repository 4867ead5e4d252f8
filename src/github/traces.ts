// What a person's delivery should leave in a timeline, where that may be an order.
import { z } from 'zod';
import type { ExpectedEvent } from '../core/hints.js';

const node = z.object({ node_id: z.string() });
const timed = node.extend({ updated_at: z.string() });

const labelling = (kind: 'labeled' | 'unlabeled'): z.ZodType<ExpectedEvent> =>
  z
    .object({ issue: timed, label: z.object({ name: z.string() }) })
    .transform(({ issue, label }) => ({ on: issue.node_id, kind, at: issue.updated_at, label: label.name }));

const SCHEMAS: Record<string, z.ZodType<ExpectedEvent>> = {
  'issues.labeled': labelling('labeled'),
  'issues.unlabeled': labelling('unlabeled'),
  'issue_comment.created': z
    .object({ issue: node, comment: node })
    .transform(({ issue, comment }) => ({ on: issue.node_id, id: comment.node_id })),
  'pull_request_review.submitted': z
    .object({ pull_request: node, review: node })
    .transform(({ pull_request, review }) => ({ on: pull_request.node_id, id: review.node_id })),
  'projects_v2_item.edited': z
    .object({
      projects_v2_item: z.object({ content_node_id: z.string(), updated_at: z.string() }),
      changes: z.object({ field_value: z.object({ field_name: z.literal('Status') }) }),
    })
    .transform(({ projects_v2_item: card }) => ({ on: card.content_node_id, kind: 'moved', at: card.updated_at })),
};

/** `event` is a name and an action: `issues.labeled`. */
export function expectedEventOf(event: string, payload: unknown): ExpectedEvent | undefined {
  return SCHEMAS[event]?.safeParse(payload).data;
}
