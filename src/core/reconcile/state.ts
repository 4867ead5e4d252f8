import type { Board, Check, Comment, Issue, PullRequest, Repository } from '../facts.js';
import type { IssueRecord } from '../record/record.js';
import { type Ref, type RepoName, repoOf } from '../refs.js';
import type { RunStatus } from '../run.js';
import type { AgentName } from '../settings/agents.js';
import type { Columns } from '../settings/columns.js';
import type { Limits, Settings } from '../settings/settings.js';
import type { Layout } from '../stack-layout.js';
import type { Action, Launch } from './actions.js';
import type { Command } from './commands/read.js';

/** An issue, with everything that the survey learned about it. */
export interface ObservedIssue {
  ref: Ref;
  issue: Issue;
  repository: Repository;
  /** A public repository can be read although the App is not installed on it. */
  installed: boolean;
  settings: Settings;
  /** Where work starts and lands: the `base` setting, or the default branch. Missing while there is no such branch. */
  trunk?: { name: string; tip: string };
  board?: Board & { columns: Columns };
  /** What is wrong with its settings or its board. No run starts until it is mended. */
  problem?: string;
  /** The issues that its text names as blockers, and what is wrong with names of nothing that the App can see. */
  dependsOn: Ref[];
  dependencyProblems: string[];
  /** The pull requests that its text names as blockers, and whose work is not in place. */
  awaitedPullRequests?: Setback[];
  /** Why its own work is not in place, although it seems finished. Read only where an item that may start needs it. */
  setback?: Setback | undefined;
  statusComment?: Comment;
  current: IssueRecord;
  /** From all of its branches, oldest first. */
  pullRequests: PullRequest[];
  /** Not yet obeyed, oldest first, whoever gave them. */
  commands: Command[];
  /** Of its latest run. Missing once Redis has lost it. */
  runStatus?: RunStatus;
  spentUsd: number;
  /** Those on its pull request's head that do not also fail on the base. */
  failedChecks: Check[];
  /** Why GitHub has just refused a write for it, for good. */
  refusal?: string;
  /** What this pass has just filed for it. */
  filed?: Filed;
}

export interface Setback {
  pullRequest: Ref;
  /** `undone` is merged, and then reverted or force-pushed away. */
  kind: 'open' | 'closed' | 'undone';
}

export interface Filed {
  /** Markdown. */
  announcement: string;
  spec?: Ref;
}

export interface Policy {
  ceiling: Limits;
  /** For repositories that name none. */
  agent?: AgentName;
  /** How long reviews must be quiet before a fix starts, so that a burst of them is one run. */
  reviewQuietMs: number;
  /** Where people reach this service. */
  publicUrl: string;
  /** Decide and report, but write nothing and start no agent. */
  dryRun: boolean;
}

export interface Observation {
  /** The repository being reconciled. Issues in others are here to be read, and never written. */
  repo: RepoName;
  now: number;
  /** Random, for naming runs. */
  nonce: string;
  policy: Policy;
  issues: ReadonlyMap<Ref, ObservedIssue>;
  /** Keyed by `accessKey`, and for orders that are void by `orderKey`. */
  access: ReadonlyMap<string, boolean>;
}

/** A surveyed issue on its way through `decide`, whose stages each return a changed copy. */
export interface Subject extends ObservedIssue {
  /** What `recorded` should become. */
  desired: IssueRecord;
  /** One-off actions that its orders and outcomes call for. */
  actions: Action[];
  /** It may start as soon as the stack names its base. */
  starting?: boolean;
  /** It could start, but for the concurrency limit. */
  queued?: boolean;
  launch?: Launch;
  /** Its new record calls for another pass, which no event would bring. */
  revisit?: boolean;
  /** When time alone will change what to do. */
  wakeAt?: number;
}

export interface ReconcileState extends Omit<Observation, 'issues'> {
  issues: ReadonlyMap<Ref, Subject>;
  /** The stack planner's answer, once it has been asked. */
  layout?: Layout;
}

export function accessKey(repo: RepoName, login: string): string {
  return `${repo} ${login}`;
}

export function isWriter({ access }: Pick<Observation, 'access'>, repo: RepoName, login: string): boolean {
  return access.get(accessKey(repo, login)) === true;
}

export function commandKey(repo: RepoName, orderId: string): string {
  return `${repo} order ${orderId}`;
}

/** Access that is given later does not bring an earlier order to life. */
export function isFromWriter(
  state: Pick<Observation, 'access'>,
  repo: RepoName,
  login: string,
  orderId: string,
): boolean {
  return isWriter(state, repo, login) && !state.access.has(commandKey(repo, orderId));
}

/** Those of the repository being reconciled, which alone are written to. */
export function issuesHere<Node extends ObservedIssue>(within: {
  repo: RepoName;
  issues: ReadonlyMap<Ref, Node>;
}): Node[] {
  return [...within.issues.values()].filter(({ ref }) => repoOf(ref) === within.repo);
}

export function mapSubjects(
  state: ReconcileState,
  change: (item: Subject, state: ReconcileState) => Subject,
): ReconcileState {
  return { ...state, issues: new Map([...state.issues].map(([ref, item]) => [ref, change(item, state)])) };
}
