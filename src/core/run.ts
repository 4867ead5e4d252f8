// What the two loops exchange: `reconcile` writes an assignment, and `work` reports a status.
import type { Issue } from './facts.js';
import type { Plan, SpecDraft } from './plans/plan.js';
import type { Ref, RepoName } from './refs.js';
import type { Settings } from './settings/settings.js';
import type { Receipt } from './work/receipt/receipt.js';

/** An item's own commits are `base..head`. */
export interface Change {
  base: string;
  head: string;
}

export type IssueText = Pick<Issue, 'ref' | 'title' | 'body'>;

/** Approved text that this repository may see. It is raw: the work loop strips hidden content from what people wrote. */
export interface Brief {
  item: IssueText;
  comments: { by: string; body: string }[];
  epic?: IssueText;
  spec?: IssueText;
  /** What the epic's pre-flight read decided. */
  rulings: string[];
  /** The items that this one builds on, and what their implementers said of them. */
  buildsOn: { ref: Ref; title: string; summary: string; rulings: string[] }[];
}

export interface Feedback {
  id: string;
  source: 'review' | 'thread' | 'order' | 'check' | 'final-review';
  /** Who or what it comes from, and where it points: `ada on src/cart.ts:12`, `check "test", step "npm test"`. */
  heading: string;
  text: string;
}

export interface RepositoryAtCommit {
  name: RepoName;
  cloneUrl: string;
  commit: string;
  /** The branch that pull requests go into, where `commit` is its tip. */
  branch?: string | undefined;
}

export interface StackUnderReview {
  /** Its commit is the one that the pull requests are merged into for the review. */
  repository: RepositoryAtCommit;
  settings: Settings;
  /** In merge order. */
  items: (IssueText & { change: Change })[];
}

export type Task =
  /** Build the item, or carry on from whatever its thread has kept. Kept commits go onto `base` only with `moveKeptWork`. */
  | { kind: 'build'; base: string; despiteBaseline: boolean; guidance?: string; moveKeptWork?: boolean }
  /** Answer feedback on an open pull request, whose commits are `change`. */
  | { kind: 'revise'; change: Change; feedback: Feedback[] }
  /** A replay gave `change` a tree that nobody has verified. */
  | { kind: 'verify'; change: Change }
  /** `change` conflicts with `onto`, where it now has to sit. With `branchBase`, that is the item's own branch. */
  | { kind: 'resolve'; change: Change; onto: string; branchBase?: string | undefined }
  | { kind: 'preflight'; children: (IssueText & { blockers: Ref[] })[] }
  /** With `earlier`, a re-review of those findings. */
  | { kind: 'final-review'; stacks: StackUnderReview[]; earlier?: EpicFinding[] }
  | IdeaTask;

export type Flavour = 'free' | 'research' | 'write-agent';

interface WriterMessage {
  /** What a writer said last: the request at first, and later an answer or guidance. It may be empty. */
  words: string;
  /** The original request. It is repeated to a thread that was started over, or that Redis has lost. */
  request?: string;
}

export type IdeaTask =
  /** Carry on the design conversation about the item. Once a spec is filed, the brief has it as it stands. */
  | (WriterMessage & { kind: 'spec' })
  /** The item is an approved spec. Its tasks may go to `repositories`. */
  | (WriterMessage & { kind: 'plan'; repositories: RepoName[] })
  /** Carry on the item's workstream, or the repository's one named `slug`. `base` applies when no commit was kept. */
  | (WriterMessage & { kind: 'workstream'; flavour: Flavour; base: string; slug?: string });

/** One cap that a run's spend counts against. `spentUsd` is from the record on GitHub, and is the count's floor. */
export interface Account {
  ref: Ref;
  capUsd: number;
  spentUsd: number;
}

export interface Assignment {
  item: Ref;
  /** Each attempt has its own thread. */
  attempt: number;
  runId: string;
  task: Task;
  brief: Brief;
  /** At the tip of the default branch, or of `base`, where `AGENTS.md` and its like are read. */
  repository: RepositoryAtCommit;
  /** The epic's other repositories, to read but not to change. */
  neighbours: RepositoryAtCommit[];
  settings: Settings;
  /** The item is to write `.armature.json`, and is verified with the settings that it proposes. */
  onboarding?: boolean | undefined;
  /** An epic's own steps have only `epic`; an item outside any epic has only `item`. */
  accounts: { item?: Account; epic?: Account };
}

export interface EpicFinding {
  /** The child whose pull request should fix it. */
  item?: Ref;
  text: string;
}

export interface Preflight {
  rulings: string[];
  dependencies: { item: Ref; blocker: Ref; why: string }[];
  needPeople: { item: Ref; why: string }[];
}

/** A file that Armature serves for download, by its unguessable path. */
export type FilePath = `/files/${string}`;

export const STOP_CAUSES = [
  'setup',
  'baseline',
  'unverified',
  'blocked',
  'question',
  'verify',
  'guesswork',
  'conflict',
  'workflows',
  'size',
  'item-budget',
  'epic-budget',
  'time',
  'agent',
  'crashes',
] as const;
export type StopCause = (typeof STOP_CAUSES)[number];

export type Outcome =
  | {
      kind: 'ready';
      change: Change;
      /** The tree of `change.head`, on which verify passed. */
      tree: string;
      receipt: Receipt;
      /** False when the run only verified a replay. */
      agentWrote: boolean;
      patch: { file: FilePath; preview: string };
      /** For a `revise` task: one for each piece of feedback. */
      replies: { feedbackId: string; text: string }[];
    }
  | { kind: 'unchanged'; summary: string }
  /** `headline` is Armature's own sentence. `detail` is untrusted: a command's output, or an agent's words. */
  | { kind: 'stopped'; cause: StopCause; headline: string; detail: string; keptWork?: FilePath }
  | { kind: 'preflight'; preflight: Preflight }
  | { kind: 'final-review'; findings: EpicFinding[] }
  | IdeaOutcome;

/** `note` and `report` are an agent's words, and untrusted. A workstream that changed files ends as `ready` instead. */
export type IdeaOutcome =
  | { kind: 'spec'; spec: SpecDraft; note: string }
  | { kind: 'plan'; plan: Plan; note: string }
  | { kind: 'workstream'; slug: string; report: string; files: { name: string; file: FilePath }[] };

export type RunStatus = { runId: string } & (
  | { phase: 'active' }
  /** It resumes by itself. */
  | { phase: 'waiting'; reason: string }
  | { phase: 'revoked' }
  | { phase: 'ended'; outcome: Outcome }
);
