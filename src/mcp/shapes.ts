// The tools' output schemas. The compiler checks each operation's result against its schema.
import { z } from 'zod';
import { recordSchema } from '../core/record/record.js';

const ref = z.string().describe('owner/repo#number');
const text = z.string();
const whole = z.int().nonnegative();

const summary = z.object({
  ref,
  url: text,
  title: text,
  open: z.boolean(),
  status: text.optional().describe("Its card's status. Missing when it has none, or is not on the board"),
  state: recordSchema.shape.state.describe('What the Armature service is doing with it. `idle` is nothing'),
});

const candidate = z.object({
  ref,
  url: text,
  title: text,
  epic: ref.optional(),
  private: z.boolean(),
  obstacle: text.optional().describe('Why it cannot start'),
});

const checklist = z.array(z.object({ text, checked: z.boolean(), heading: text.optional() }));

const pullRequest = z.object({
  ref,
  url: text,
  state: z.enum(['open', 'merged', 'closed']),
  draft: z.boolean(),
  headBranch: text,
  baseBranch: text,
});

const written = z.object({
  dryRun: z.boolean().describe('If true, nothing was sent'),
  writes: z.array(text).describe('What was done, or in a dry run what would have been'),
});

export const next = z.object({
  item: candidate.optional().describe('Missing when nothing can start'),
  reason: text,
  passedOver: z.array(candidate).describe('The first of those that rank higher, and cannot start'),
});

export const boardSurvey = z.object({
  board: z.object({ name: text, title: text, url: text }),
  statuses: z.array(z.object({ name: text.optional(), meaning: text.optional(), issues: whole })),
  repositories: z.array(z.object({ name: text, issues: whole })),
  others: z.object({ drafts: whole, pullRequests: whole, hidden: whole }).describe('Cards that are not issues'),
  collisions: z.array(z.object({ number: whole, refs: z.array(ref) })),
  totalCollisions: whole,
  items: z.array(z.object({ ref, title: text, open: z.boolean(), status: text.optional(), epic: ref.optional() })),
  totalItems: whole.describe('How many match. `items` holds at most `limit` of them'),
});

export const itemDetails = summary.extend({
  body: text,
  labels: z.array(text),
  checklist,
  epic: z.object({ ref, repository: text, title: text }).optional(),
  problem: text.optional().describe("What is wrong with its repository's settings or its board"),
});

export const epicReport = z.object({
  epic: summary,
  children: z.array(
    summary.extend({
      labels: z.array(text),
      blockedBy: z.array(ref),
      note: text.optional(),
      branch: text.optional(),
      pullRequests: z.array(pullRequest),
    }),
  ),
  next,
  offBoard: z.array(ref).describe('Children that have no card'),
  hiddenChildren: whole.describe('Sub-issues that this token cannot see'),
});

export const moved = written.extend({ ref, from: text.optional(), status: text });
export const checked = written.extend({ ref, checklist });
export const created = written.extend({ ref: ref.optional(), url: text.optional(), status: text.optional() });
