import type { BaseEvent, Board, Check, Comment, ExpectedEvent, Issue, PullRequest, Repository } from '../facts.js';
import type { Requeue } from '../keys.js';
import type { EpicState, PlanningState, SubjectState } from '../record/states.js';
import { type Ref, type RepoName, repoOf } from '../refs.js';
import type { RunStatus } from '../run.js';
import type { AgentName } from '../settings/agents.js';
import type { Columns } from '../settings/columns.js';
import type { Limits, Settings } from '../settings/settings.js';
import type { Layout } from '../stack-layout.js';
import type { SlashCommand } from '../text/commands.js';
import type { Action, Launch } from './actions.js';

export type Intent =
  | SlashCommand
  /** The trigger was undone, which ends a first run but leaves a pull request alone. */
  | { name: 'withdraw'; how: 'removed the label' | 'moved the card back' }
  /** Words with no command, where Armature has asked for some. */
  | { name: 'answer' }
  /** Anyone who can close the issue ends its run. */
  | { name: 'close' };

/** What a person asked for with a label, a card move or a comment. */
export interface Command extends BaseEvent {
  /** The issue or pull request that it was given on. */
  on: Ref;
  comment?: Comment;
  /** A comment's are parsed when they are asked for, so ask only for a writer's: anyone can write slow Markdown. */
  readonly intents: Intent[];
}

/** An issue, with everything that was read about it. */
export interface ObservedIssue extends WriteResult {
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
  /** What its stored record says. */
  current: SubjectState;
  /** From all of its branches, oldest first. */
  pullRequests: PullRequest[];
  /** Not yet applied, oldest first, whoever gave them. */
  commands: Command[];
  /** Of its latest run. Missing once Redis has lost it. */
  runStatus?: RunStatus;
  spentUsd: number;
  /** Those on its pull request's head that do not also fail on the base. */
  failedChecks: Check[];
  /** What webhooks had reported on it and its pull requests by the time that it was read. */
  expectedEvents?: { event: ExpectedEvent; heardAt: number }[];
}

/** What one pass learned by writing, and the next has to tell people. */
export interface WriteResult {
  /** Why GitHub refused a write for good. */
  refusal?: string | undefined;
  filed?: Filed | undefined;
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
  /** Issues that were deleted, transferred or are in a renamed repository. */
  gone: { ref: Ref; successor?: Ref | undefined; runStatus?: RunStatus | undefined }[];
  /** Who can write, keyed by `accessKey`. Commands that are void are here too, keyed by `commandKey`. */
  access: ReadonlyMap<string, boolean>;
}

/** An issue on its way through `decide`, whose stages each return a changed copy. */
export interface Subject<State extends SubjectState = SubjectState> extends ObservedIssue {
  /** What `current` should become. */
  desired: State;
  /** One-off actions that its commands and outcomes call for. */
  actions: Action[];
  /** It may start as soon as the stack names its base. */
  starting?: boolean;
  /** It could start, but for the concurrency limit. */
  queued?: boolean;
  launch?: Launch;
  /** Further passes that it needs, and that no event would bring. */
  requeue?: Requeue[];
}

export type Epic = Subject<EpicState>;
export type Planning = Subject<PlanningState>;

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

export function commandKey(repo: RepoName, commandId: string): string {
  return `${repo} order ${commandId}`;
}

export function voidCommandsIn({ access }: Pick<Observation, 'access'>): string[] {
  return [...access.keys()].filter((key) => key.includes(' order '));
}

/** Access that is given later does not bring an earlier command to life. */
export function isFromWriter(
  state: Pick<Observation, 'access'>,
  repo: RepoName,
  login: string,
  commandId: string,
): boolean {
  return isWriter(state, repo, login) && !state.access.has(commandKey(repo, commandId));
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
