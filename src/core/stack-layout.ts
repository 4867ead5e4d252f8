// The stack planner's input for one repository, and its output. Planning changes nothing on GitHub.

import type { PullRequest } from './facts.js';
import type { IssueRecord } from './record/record.js';
import type { Ref } from './refs.js';
import type { Change } from './run.js';

/** An item's position in its stack, as stored in its marker. */
export type StackPosition = NonNullable<IssueRecord['place']>;

/** Commits that are not on GitHub yet. */
export interface UnpushedChange extends Change {
  /** The branch's head when this was made from it. If the branch has moved since, what was pushed must survive. */
  from?: string | undefined;
  verified: boolean;
  /** False for a mere replay, which can be thrown away and made again. */
  agentWrote: boolean;
}

export interface StackItem {
  ref: Ref;
  branch: string;
  /** Its blockers in this repository that have a pull request, open or merged. Each is an item here too. */
  blockers: Ref[];
  /** Only items of one epic are checked against each other for collisions. */
  epic?: Ref | undefined;
  place?: StackPosition | undefined;
  /** The latest pull request from `branch`. */
  pullRequest?: PullRequest | undefined;
  /** Earlier ones from `branch`, or from the branches of earlier attempts, oldest first. */
  formerPullRequests: PullRequest[];
  unpushed?: UnpushedChange | undefined;
  /**
   * - `starting`: about to run, and needs a base.
   * - `running`: an agent has it; neither it nor anything above it moves.
   * - `verifying`: its unpushed change is a replay that is being verified.
   * - `idle`: free to be pushed or replayed.
   * - `paused`: stopped, or built on a blocker that was rejected; it stays as it is.
   */
  activity: 'starting' | 'running' | 'verifying' | 'idle' | 'paused';
}

export interface StackQuestion {
  defaultBranch: string;
  collisions: 'resolve' | 'stop';
  /** Earlier items win a collision. */
  items: StackItem[];
}

export interface SharedFiles {
  item: Ref;
  files: string[];
}

export interface Conflict {
  change: Change;
  onto: string;
  files: string[];
  /** Where the item's own branch starts, when `onto` is the head of that branch. */
  branchBase?: string;
}

export interface Target {
  /** Where its pull request should point before this pass pushes. A later pass may move it on. */
  target: string;
  /** Until its branch is pushed, the pull request shows another item's work, so it has to be a draft. */
  showsOthers?: boolean;
}

/** `parent` is the intended parent from now on, to be recorded before anything is pushed. */
export type Placement = { parent?: Ref | undefined } & (
  | { kind: 'start'; base: string }
  /** Once `pushes` have landed, its branch is `change`, and sits on `parent`. */
  | (Target & {
      kind: 'settled';
      change: Change;
      tree: string;
      /** False when someone else moved the head to a tree that Armature did not verify. */
      verified: boolean;
      /** Files that it shares with items that are neither above nor below it, and merge cleanly with it. */
      shared: SharedFiles[];
    })
  | (Target & { kind: 'verify'; unpushed: UnpushedChange })
  | (Target & Conflict & { kind: 'conflict'; from?: string | undefined })
  | (Target & { kind: 'wait'; reason: string })
  /** Only under `"collisions": "stop"`. */
  | { kind: 'collision'; shared: SharedFiles }
  /** Its work is on the default branch. */
  | { kind: 'landed' }
  /** It was merged into the open pull request of `by`, and lands when that does. */
  | { kind: 'carried'; by: Ref }
  /** What it sits on already has all of its change. */
  | { kind: 'empty' }
);

export interface Push {
  branch: string;
  /** The lease. Missing when the branch must not exist yet. */
  from?: string | undefined;
  to: string;
}

export interface Layout {
  placements: Map<Ref, Placement>;
  /** To be made together or not at all, once each pull request points at its `target`. */
  pushes: Push[];
}
