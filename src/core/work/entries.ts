// A thread is the append-only record of one attempt at an item, across runs. A router reads it and names the next move.

import type { Plan, SpecDraft } from '../plans/plan.js';
import type { RepoName } from '../refs.js';
import type { Change, EpicFinding, Flavour, IdeaTask, Preflight, StopCause, Task } from '../run.js';
import type { CriterionKey } from '../text/checklist.js';
import type { CheckResult } from './checks.js';
import type { TestsWithoutChange } from './receipt/receipt.js';
import type { Evidence, Finding, FixReport, RoleReport } from './reports.js';

export interface Stop {
  cause: StopCause;
  headline: string;
  detail: string;
}

/** The change as git showed it after an agent's step. */
export interface SavedChange {
  change: Change;
  /** The head has the base's tree. */
  empty: boolean;
  /** The rule that the change breaks, which keeps it from being pushed. */
  breach?: Stop | undefined;
}

/** A tracked file as a command left it: its `<mode> <id>`, or none if it was deleted. */
export interface RewrittenFile {
  path: string;
  entry?: string | undefined;
}

/** What setup and verify do to a checkout that no agent has touched. */
export interface ByProducts {
  /** Untracked paths. A directory ends in a slash. */
  made: string[];
  rewritten: RewrittenFile[];
}

export interface Claim extends Omit<Evidence, 'criterion'> {
  criterion: CriterionKey;
}

export type ItemTask = Extract<Task, { kind: 'build' | 'revise' | 'verify' | 'resolve' }>;

export interface WrittenChange extends Omit<FixReport, 'evidence' | 'replies'> {
  kind: 'implement' | 'fix';
  model: string;
  claims: Claim[];
  replies: { feedbackId: string; text: string }[];
  kept: SavedChange;
}

export interface Reviewed {
  kind: 'review' | 're-review';
  model: string;
  commit: string;
  summary: string;
  /** Only a whole review gives these. */
  grades?: { spec: 'pass' | 'fail'; quality: 'pass' | 'fail' };
  verdicts: { id: string; addressed: boolean; why: string }[];
  findings: Finding[];
  unproven: CriterionKey[];
  guesswork?: string | undefined;
}

export type DesignTask = Extract<IdeaTask, { kind: 'spec' | 'plan' }>;
export type WorkstreamTask = Extract<IdeaTask, { kind: 'workstream' }>;

/** Opens a run of a workstream. */
export interface WorkstreamOpening {
  kind: 'workstream';
  slug: string;
  flavour: Flavour;
  words: string;
  base: string;
  /** A digest of what the item said at the time. */
  text: string;
  /** True when the run starts from the base instead of continuing unfinished work. */
  fresh: boolean;
  /** The role that goes first. Unset when only the checks are left. */
  role?: string | undefined;
}

/** One role's turn in a workstream. */
export interface RoleTurn extends RoleReport {
  kind: 'role';
  role: string;
  model: string;
  kept: SavedChange;
  /** Why Armature rejected the entry and sent it back to its role. */
  problem?: string | undefined;
}

export type Entry =
  /** Opens a run on an item. `text` is a digest of what the item said at the time. */
  | { kind: 'order'; task: ItemTask; text: string }
  /** Opens a run on an epic, and lists the steps that it will take. */
  | { kind: 'epic-order'; steps: Step[] }
  /** An `advisory` baseline stops nothing, even if it is red. */
  | ({
      kind: 'baseline' | 'verify';
      commit: string;
      advisory?: boolean;
      byProducts?: ByProducts | undefined;
    } & CheckResult)
  | WrittenChange
  /** `model` is unset when no file conflicted, since no agent was needed. */
  | { kind: 'resolve'; model?: string; files: string[]; note: string; kept: SavedChange }
  | Reviewed
  | { kind: 'tests-alone'; outcome: TestsWithoutChange }
  | { kind: 'rulings'; model: string; rulings: string[]; guesswork?: string | undefined }
  | { kind: 'preflight'; preflight: Preflight }
  | { kind: 'final-review'; repository: RepoName; summary: string; findings: EpicFinding[] }
  | { kind: 'design-order'; task: DesignTask }
  /** Without a draft, `message` is a question. */
  | { kind: 'design'; model: string; message: string; draft?: SpecDraft | undefined }
  | { kind: 'plan'; model: string; message: string; draft?: Plan | undefined; problem?: string | undefined }
  | WorkstreamOpening
  | RoleTurn
  /** A step was aborted. Without `stop`, it runs again by itself. */
  | { kind: 'cut'; step: Step['name']; stop?: Stop | undefined; kept?: SavedChange | undefined };

export type Thread = readonly Entry[];

/** An entry as it is stored. `markdown` is its part of thread.md, written once so that every role reads the same bytes. */
export interface StoredEntry {
  runId: string;
  entry: Entry;
  markdown: string;
}

const OPENING_KINDS = ['order', 'epic-order', 'design-order', 'workstream'] as const;

export interface Step {
  name: Exclude<Entry['kind'], (typeof OPENING_KINDS)[number] | 'cut'>;
  repository?: RepoName;
  role?: string;
}

export type Move =
  /** These run side by side, and each adds one entry. */
  { kind: 'steps'; steps: Step[] } | { kind: 'stop'; stop: Stop } | { kind: 'finish' };

export type Router = (thread: Thread) => Move;

/** The entry that opened the latest run, and all that followed it. */
export function currentRun(thread: Thread): Thread {
  return thread.slice(thread.findLastIndex(({ kind }) => OPENING_KINDS.some((opening) => opening === kind)));
}

/** The reason of the first aborted step that will not be tried again. */
export function stopAmong(entries: Thread): Stop | undefined {
  return entries.flatMap((entry) => (entry.kind === 'cut' && entry.stop) || [])[0];
}

export function threadMarkdown(entries: StoredEntry[]): string {
  return entries.map(({ markdown }) => markdown).join('');
}

/** An epic's own steps mention other repositories, which may be private. */
export function withoutEpicSteps(entries: StoredEntry[]): StoredEntry[] {
  return entries.filter(({ entry }) => entry.kind !== 'preflight' && entry.kind !== 'final-review');
}
