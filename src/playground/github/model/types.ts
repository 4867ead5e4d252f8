// The simulated GitHub's state. Names and enum values are those of the GraphQL schema, so that most fields need no resolver.
import type { BareRepository, DiffSummary } from '../git/bare-repository.js';

export interface Entity<Name extends string> {
  readonly __typename: Name;
  /** The node id. */
  readonly id: string;
  readonly databaseId: number;
  readonly createdAt: string;
  /** The same in milliseconds, which no reply gives. */
  readonly bornAt: number;
  updatedAt: string;
}

export type RepositoryRole = 'none' | 'read' | 'triage' | 'write' | 'maintain' | 'admin';
export type Level = 'read' | 'write';
export type Permissions = Readonly<Record<string, Level>>;

export interface SimulatedAccount extends Entity<'User' | 'Bot' | 'Organization'> {
  /** Without the `[bot]` that REST appends. */
  readonly login: string;
  /** Owners administer every repository; members may edit the projects. */
  readonly membership: 'owner' | 'member' | 'none';
}

export interface SimulatedRepository extends Entity<'Repository'> {
  readonly owner: SimulatedAccount;
  name: string;
  nameWithOwner: string;
  readonly git: BareRepository;
  description: string | null;
  isPrivate: boolean;
  isArchived: boolean;
  hasIssuesEnabled: boolean;
  deleteBranchOnMerge: boolean;
  defaultBranch: string;
  pushedAt: string;
  /** Whether the App's installation covers it. */
  installed: boolean;
  /** Branch name to commit id: a copy of git's refs, so that reading them starts no process. */
  branches: Map<string, string>;
  /** Issues and pull requests share their numbers: number n is at index n - 1. */
  readonly topics: Topic[];
  readonly pulls: SimulatedPullRequest[];
  readonly comments: Set<IssueComment>;
  /** By lower-case name. */
  readonly labels: Map<string, Label>;
  readonly roles: Map<SimulatedAccount, RepositoryRole>;
  /** By commit id. */
  readonly checks: Map<string, SimulatedCheck[]>;
  /** A pattern of branch names to the types of the rules that apply to them. */
  readonly rules: Map<string, string[]>;
}

export interface Label extends Entity<'Label'> {
  readonly repository: SimulatedRepository;
  name: string;
  color: string;
  description: string | null;
}

export interface Revision extends Entity<'UserContentEdit'> {
  readonly editor: SimulatedAccount;
  readonly editedAt: string;
  readonly deletedAt: null;
  /** Despite its name, the whole text after the edit. */
  readonly diff: string;
}

export interface Reaction extends Entity<'Reaction'> {
  readonly user: SimulatedAccount;
  readonly content: string;
}

/** Text that someone wrote, that can be edited and reacted to. */
export interface Post {
  readonly repository: SimulatedRepository;
  readonly author: SimulatedAccount;
  readonly createdAt: string;
  updatedAt: string;
  body: string;
  editor: SimulatedAccount | null;
  lastEditedAt: string | null;
  /** Newest first, and empty until the first edit. */
  readonly revisions: Revision[];
  readonly reacted: Reaction[];
}

export interface TopicBase extends Post {
  readonly number: number;
  title: string;
  closedAt: string | null;
  readonly labels: Set<Label>;
  readonly assignees: Set<SimulatedAccount>;
  readonly comments: Set<IssueComment>;
  readonly timeline: Set<Entity<string>>;
  readonly projectItems: Set<ProjectItem>;
}

export type CloseReason = 'COMPLETED' | 'NOT_PLANNED' | 'DUPLICATE';

export interface SimulatedIssue extends Entity<'Issue'>, TopicBase {
  state: 'OPEN' | 'CLOSED';
  stateReason: CloseReason | 'REOPENED' | null;
  parent: SimulatedIssue | null;
  readonly subIssues: Set<SimulatedIssue>;
  readonly blockedBy: Set<SimulatedIssue>;
  readonly blocking: Set<SimulatedIssue>;
  readonly closers: Set<SimulatedPullRequest>;
}

export interface SimulatedPullRequest extends Entity<'PullRequest'>, TopicBase {
  state: 'OPEN' | 'CLOSED' | 'MERGED';
  isDraft: boolean;
  isInMergeQueue: boolean;
  readonly headRefName: string;
  headRefOid: string;
  baseRefName: string;
  /** The base as it stood when the pull request last changed. As on GitHub, it does not follow the branch. */
  baseRefOid: string;
  summary: DiffSummary;
  mergedAt: string | null;
  mergedBy: SimulatedAccount | null;
  mergeCommitOid: string | null;
  /** The issues that merging into the default branch closes, and those among them that were linked by hand. */
  closes: Set<SimulatedIssue>;
  readonly linkedByHand: Set<SimulatedIssue>;
  readonly reviewers: Set<SimulatedAccount>;
  readonly reviews: SimulatedReview[];
  readonly threads: SimulatedReviewThread[];
}

/** An issue or a pull request. */
export type Topic = SimulatedIssue | SimulatedPullRequest;

export interface IssueComment extends Entity<'IssueComment'>, Post {
  readonly topic: Topic;
}

export interface SimulatedReview extends Entity<'PullRequestReview'>, Post {
  readonly pullRequest: SimulatedPullRequest;
  readonly state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED';
  readonly commitOid: string;
  readonly comments: ReviewComment[];
}

export interface SimulatedReviewThread extends Entity<'PullRequestReviewThread'> {
  readonly repository: SimulatedRepository;
  readonly pullRequest: SimulatedPullRequest;
  readonly path: string;
  readonly line: number;
  readonly diffSide: 'LEFT' | 'RIGHT';
  readonly diffHunk: string;
  readonly commitOid: string;
  resolvedBy: SimulatedAccount | null;
  readonly comments: ReviewComment[];
}

export interface ReviewComment extends Entity<'PullRequestReviewComment'>, Post {
  readonly thread: SimulatedReviewThread;
  readonly pullRequestReview: SimulatedReview;
  readonly replyTo: ReviewComment | null;
}

export interface StatusOption {
  readonly id: string;
  readonly name: string;
  readonly color: string;
  readonly description: string;
}

export interface StatusField extends Entity<'ProjectV2SingleSelectField'> {
  name: string;
  readonly dataType: 'SINGLE_SELECT';
  options: StatusOption[];
}

export type WorkflowName =
  'Item added to project' | 'Item closed' | 'Pull request linked to issue' | 'Pull request merged';

export interface ProjectWorkflow extends Entity<'ProjectV2Workflow'> {
  readonly name: WorkflowName;
  readonly number: number;
  enabled: boolean;
  /** The name of the status that it sets. */
  sets: string;
}

export interface SimulatedProject extends Entity<'ProjectV2'> {
  readonly owner: SimulatedAccount;
  readonly number: number;
  readonly title: string;
  readonly public: boolean;
  readonly closed: boolean;
  readonly titleField: Entity<'ProjectV2Field'> & { readonly name: string; readonly dataType: 'TITLE' };
  readonly statusField: StatusField;
  readonly items: Set<ProjectItem>;
  readonly workflows: ProjectWorkflow[];
  readonly linked: Set<SimulatedRepository>;
}

export interface DraftIssue extends Entity<'DraftIssue'> {
  readonly title: string;
  readonly body: string;
  readonly creator: SimulatedAccount;
}

export interface ProjectItem extends Entity<'ProjectV2Item'> {
  readonly project: SimulatedProject;
  readonly content: Topic | DraftIssue;
  readonly creator: SimulatedAccount;
  archivedAt: string | null;
  status: { readonly option: StatusOption; readonly creator: SimulatedAccount; readonly updatedAt: string } | null;
}

export type Conclusion = 'success' | 'failure' | 'neutral' | 'cancelled' | 'skipped' | 'timed_out' | 'action_required';

/** A check run made by Actions. Its job has the same database id. */
export interface CheckRun extends Entity<'CheckRun'> {
  readonly repository: SimulatedRepository;
  readonly sha: string;
  readonly suite: Entity<'CheckSuite'>;
  readonly workflow: { readonly id: number; readonly event: string };
  readonly name: string;
  /** Null while it runs. */
  readonly conclusion: Conclusion | null;
  readonly title: string | null;
  readonly summary: string | null;
  readonly steps: readonly { name: string; conclusion: Conclusion }[];
  readonly log: string;
}

export interface CommitStatus extends Entity<'StatusContext'> {
  readonly repository: SimulatedRepository;
  readonly context: string;
  readonly state: 'ERROR' | 'FAILURE' | 'PENDING' | 'SUCCESS';
  readonly description: string | null;
  readonly targetUrl: string | null;
}

export type SimulatedCheck = CheckRun | CommitStatus;

/** Whatever can be looked up by its id. */
export type Node =
  | SimulatedAccount
  | SimulatedRepository
  | Label
  | Topic
  | IssueComment
  | SimulatedReview
  | SimulatedReviewThread
  | ReviewComment
  | SimulatedProject
  | StatusField
  | ProjectItem
  | SimulatedCheck;

/** What an App asks for, or what its installation has agreed to. */
export interface Terms {
  permissions: Permissions;
  events: readonly string[];
}

/** What a manifest decides. */
export interface AppRegistration extends Terms {
  callbackUrls: readonly string[];
  setupUrl?: string;
}

export interface SimulatedApp {
  readonly id: number;
  readonly slug: string;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly privateKey: string;
  readonly webhookSecret: string;
  readonly installationId: number;
}

export type App = SimulatedApp & AppRegistration;

/** Where the pages and the two APIs are. */
export interface Site {
  origin: string;
  api: string;
  graphql: string;
  /** The first segment of an App's page. */
  apps: string;
}
