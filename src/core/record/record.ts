// All that Armature must remember of an issue if Redis is lost. It lives in the status comment's marker.
import { z } from 'zod';
import { refSchema } from '../refs.js';
import { STOP_CAUSES } from '../run.js';
import { cursorSchema, START } from './cursor.js';

/** Who approved the text, and when. */
const approvalSchema = z.object({
  id: z.string(),
  at: z.string(),
  by: z.string(),
  /** The issue that the command was given on: this one, or its epic. */
  on: refSchema,
  /** A retry goes on despite a red baseline. */
  retry: z.boolean(),
  /** An earlier command, whose guidance no agent has had yet. */
  guidedBy: z.string().optional(),
  /** The record's `textDigest` before the command: text that is known to be older than it. */
  seenText: z.string().optional(),
});

/** Which feedback on the pull request has been answered. */
const followUpsSchema = z.object({
  answered: cursorSchema,
  /** Heads whose failed checks started a fix. */
  checkedHeads: z.array(z.string()),
  finalReview: z.string().optional(),
});

const runSchema = z.object({
  id: z.string(),
  kind: z.enum(['build', 'revise', 'verify', 'resolve', 'preflight', 'final-review', 'spec', 'plan', 'workstream']),
  /** The branch's head when the run began. */
  from: z.string().optional(),
  /** A digest of the spec as a designer was given it. */
  specText: z.string().optional(),
  /** What a `verify` run is looking at. */
  replay: z.object({ base: z.string(), head: z.string(), agentWrote: z.boolean() }).optional(),
  /** Becomes the record's own once the run is handed back, so that a lost run's feedback is not lost with it. */
  followUps: followUpsSchema.optional(),
  /** Its text is a stranger's, and no writer has said `publish` yet. */
  held: z.boolean(),
  /** The caps that it was given, added up. A larger sum now means that a budget was raised. */
  capsUsd: z.number(),
});

const causeSchema = z.enum([
  ...STOP_CAUSES,
  'ordered',
  'withdrawn',
  'closed',
  'hold',
  'unapproved',
  'unworkable',
  'cycle',
  'collision',
  'rejected',
  'refused',
]);

const stopSchema = z.object({
  id: z.string(),
  cause: causeSchema,
  /** A run that can be carried on. */
  run: runSchema.optional(),
});

const positionSchema = z.object({
  /** The item that it is meant to sit on. Without one it sits on the default branch. */
  parent: refSchema.optional(),
  /** The commit that its pushed branch starts from; before the first push, the one that its run started from. */
  base: z.string(),
  /** The last head that Armature pushed. */
  head: z.string().optional(),
  /** The last tree that Armature verified and pushed. */
  tree: z.string().optional(),
});

const findingSchema = z.object({ item: refSchema.optional(), text: z.string() });

const epicSchema = z.object({
  /** The epic's latest command, which each child applies once. */
  decree: z.object({
    id: z.string(),
    at: z.string(),
    kind: z.enum(['work', 'restart', 'stop']),
  }),
  /** The holds that a writer has lifted from here, by their stops' ids. */
  released: z.array(z.string()).optional(),
  plan: z
    .object({
      rulings: z.array(z.string()),
      dependencies: z.array(z.object({ item: refSchema, blocker: refSchema })),
      needPeople: z.array(z.object({ item: refSchema, why: z.string() })),
      /** Whether the pre-flight read any stranger's text. */
      fromStranger: z.boolean(),
    })
    .optional(),
  finalReview: z
    .object({
      id: z.string(),
      stage: z.enum(['fixing', 'over']),
      findings: z.array(findingSchema),
      /** How many children had been handed back. More of them call for another review. */
      covered: z.number(),
    })
    .optional(),
  timesFinished: z.number(),
});

/** Work that leads up to an epic, or beside one, instead of building the issue. */
const ideaSchema = z.object({
  kind: z.enum(['spec', 'plan', 'import', 'workstream', 'research', 'write-agent']),
  /** The comment that asked for it. */
  request: z.string(),
  /** The workstream that it resumes. */
  slug: z.string().optional(),
  /** The `Spec:` issue that it has filed. */
  spec: refSchema.optional(),
});

export const recordSchema = z.object({
  /** The issue's name when this was written. Another one now means that its repository was renamed. */
  ref: refSchema.optional(),
  /** Grows with each write, so that a stale read can be told from a fresh one. */
  revision: z.number(),
  /** `idle` is an issue that nobody has asked for yet, and is never written. */
  state: z.enum(['idle', 'waiting', 'working', 'review', 'stopped', 'unchanged', 'done']),
  /** Markdown: why it is in that state. */
  note: z.string(),
  obeyed: cursorSchema,
  approval: approvalSchema.optional(),
  /** Of the title and body, as last seen. */
  textDigest: z.string().optional(),
  /** The epic that it is worked for, and the last of that epic's commands that it applied. */
  owner: z.object({ epic: refSchema, decree: z.string() }).optional(),
  attempt: z.number(),
  run: runSchema.optional(),
  stop: stopSchema.optional(),
  /** Free to start, but the stack has no base for it yet. */
  parked: z.boolean().optional(),
  spentUsd: z.number(),
  budgetUsd: z.number().optional(),
  branch: z.string().optional(),
  formerBranches: z.array(z.string()),
  pullRequest: refSchema.optional(),
  /** Armature keeps the pull request a draft, and so it is Armature that marks it ready. */
  drafted: z.boolean().optional(),
  /** A pull request that a person closed, and a later command overruled. */
  dismissed: refSchema.optional(),
  place: positionSchema.optional(),
  followUps: followUpsSchema,
  /** For the epic's comment, and for the agents that build on this item. */
  report: z.object({ title: z.string(), summary: z.string(), rulings: z.array(z.string()) }).optional(),
  epic: epicSchema.optional(),
  idea: ideaSchema.optional(),
});

export type IssueRecord = z.infer<typeof recordSchema>;
export type State = IssueRecord['state'];
export type Cause = z.infer<typeof causeSchema>;
export type Approval = z.infer<typeof approvalSchema>;
export type FollowUps = z.infer<typeof followUpsSchema>;
export type RunRecord = z.infer<typeof runSchema>;
export type Idea = z.infer<typeof ideaSchema>;
export type EpicRecord = z.infer<typeof epicSchema>;

export const BLANK_RECORD: IssueRecord = {
  revision: 0,
  state: 'idle',
  note: '',
  obeyed: START,
  attempt: 1,
  spentUsd: 0,
  formerBranches: [],
  followUps: { answered: START, checkedHeads: [] },
};

export function isActive({ state }: Pick<IssueRecord, 'state'>): boolean {
  return state === 'waiting' || state === 'working';
}

/** Whether the sweep must keep an eye on it although nobody touches the issue. */
export function isUnderWay(record: Pick<IssueRecord, 'state' | 'pullRequest'>): boolean {
  return isActive(record) || record.state === 'review' || (record.state === 'stopped' && !!record.pullRequest);
}
