// What GitHub says, in Armature's own terms. Every list is whole; times are ISO 8601, to the second.
import type { Ref, RepoName } from './refs.js';

export interface Actor {
  /** A deleted account is `ghost`. A bot's login has no `[bot]` suffix. */
  login: string;
  kind: 'person' | 'bot' | 'armature';
}

export interface BaseEvent {
  id: string;
  at: string;
  by: Actor;
}

export interface Comment extends BaseEvent {
  kind: 'comment';
  /** What REST calls it. */
  databaseId: number;
  url: string;
  body: string;
  lastEdit?: Edit;
}

export type Edit = Pick<BaseEvent, 'at' | 'by'>;

export type TimelineEntry =
  | Comment
  | (BaseEvent & { kind: 'labeled' | 'unlabeled'; label: string })
  | (BaseEvent & { kind: 'moved'; boardId: string; from: string; to: string; automated: boolean })
  | (BaseEvent & { kind: 'closed' | 'reopened' | 'blocker-removed' })
  /** `child` is missing when the App cannot see it. */
  | (BaseEvent & { kind: 'child-added'; child?: Ref });

export interface BoardAddress {
  owner: string;
  number: number;
}

export interface Board extends BoardAddress {
  id: string;
  title: string;
  url: string;
  /** Missing when the board has no single-select field named Status. */
  statusField?: { id: string; options: { id: string; name: string }[] };
}

export interface Card {
  id: string;
  board: BoardAddress & { id: string };
  status?: string;
}

export interface Issue {
  ref: Ref;
  id: string;
  url: string;
  title: string;
  body: string;
  open: boolean;
  /** Closed as not planned, or as a duplicate. */
  abandoned: boolean;
  author: Actor;
  /** Every change to the title or body after it was opened, oldest first. */
  edits: Edit[];
  labels: string[];
  assignees: string[];
  parent?: Ref;
  /** In the order that people gave them. */
  children: Ref[];
  /** Sub-issues that exist, but that the App cannot see. */
  hiddenChildren: number;
  /** Native blocked-by links only. */
  blockedBy: Ref[];
  /** GitHub lists one that the App cannot see. Mostly it leaves those out without a trace. */
  hasHiddenBlocker: boolean;
  /** Unarchived cards on open boards. */
  cards: Card[];
  /** Oldest first. */
  timeline: TimelineEntry[];
}

export interface Repository {
  name: RepoName;
  url: string;
  cloneUrl: string;
  /** Internal counts as private. */
  private: boolean;
  archived: boolean;
  /** Missing while the repository is empty. */
  defaultBranch?: { name: string; tip: string };
  /** `.armature.json` on the default branch. */
  settingsText?: string;
  linkedBoards: BoardAddress[];
}

export interface Review extends BaseEvent {
  verdict: 'changes-requested' | 'approved' | 'commented' | 'dismissed';
  url: string;
  body: string;
}

export interface ReviewThread {
  id: string;
  resolved: boolean;
  path: string;
  line?: number;
  comments: (BaseEvent & { body: string })[];
}

export interface PullRequest {
  ref: Ref;
  id: string;
  url: string;
  title: string;
  body: string;
  openedAt: string;
  state: 'open' | 'merged' | 'closed';
  draft: boolean;
  /** Nothing may be pushed to it. */
  inMergeQueue: boolean;
  headBranch: string;
  head: string;
  baseBranch: string;
  /** What its merge produced, by whichever method. */
  mergeCommit?: string;
  /** Heads that force-pushes replaced, oldest first. */
  formerHeads: string[];
  /** Branches that it targeted before `baseBranch`. */
  formerBaseBranches: string[];
  /** GitHub closed it because its base branch was deleted; nobody rejected it. */
  closedWithItsBase: boolean;
  /** Armature closed it, for a restart or because no change was left in it. */
  closedByArmature: boolean;
  /** When it was last closed. */
  closedAt?: string;
  /** Who last reopened it. */
  reopenedBy?: Actor;
  /** Whether any check or status on the head has failed. */
  failing: boolean;
  comments: Comment[];
  /** Submitted ones, oldest first. */
  reviews: Review[];
}

export interface Check {
  name: string;
  result: 'passed' | 'failed' | 'pending';
  /** Set for a GitHub Actions job, whose log can be read. */
  jobId?: number;
  summary: string;
}

export interface Installation {
  id: number;
  owner: string;
  createdAt: string;
  /** When its repositories, permissions or events last changed. */
  updatedAt: string;
}

/**
 * What a webhook announced, and a pass should therefore find. `on` is the node id of an issue or a pull request.
 * A payload gives an id only for a comment or a review.
 */
export type ExpectedEvent = { on: string } & (
  | { id: string }
  | { kind: 'labeled' | 'unlabeled' | 'moved'; at: string; label?: string }
);
