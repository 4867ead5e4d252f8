import type { Actor, Board, Card, Check, Comment, PullRequest } from '../facts.js';
import type { IssueRecord } from '../record/record.js';
import type { Ref } from '../refs.js';
import type { Feedback, IdeaOutcome, Task } from '../run.js';
import type { Push } from '../stack-layout.js';
import type { Receipt } from '../work/receipt/receipt.js';

/** A task before its dispatch, which also reads the open review threads and the logs of `failedChecks`. */
export interface Launch {
  task: Task;
  failedChecks?: Check[];
}

/** The two parts of a pull request's body that are Armature's. One that is missing stays as it is. */
export interface Description {
  receipt?: Receipt;
  stack: string;
}

/** Each is safe to repeat, and is decided afresh if the process dies before the record is written. */
export type Action =
  | { kind: 'comment'; on: Ref; marker: string; body: string }
  /** A comment that was posted twice, by a worker that had lost its lease or after a read that lagged. */
  | { kind: 'delete-double'; comment: Comment }
  | { kind: 'react'; comment: Comment }
  | { kind: 'move-card'; board: Board; card?: Card; to?: string }
  /** Unless it `isNews`, the record is as it was and only the comment's words have changed. */
  | { kind: 'record'; record: IssueRecord; body: string; isNews: boolean }
  /** Without `launch`, it only makes sure that the run is still queued. */
  | { kind: 'dispatch'; runId: string; launch?: Launch }
  | { kind: 'close-pull-request'; pullRequest: PullRequest }
  | { kind: 'retarget'; pullRequest: PullRequest; base: string }
  | { kind: 'set-draft'; pullRequest: PullRequest; draft: boolean }
  | { kind: 'push'; pushes: Push[] }
  | {
      kind: 'open-pull-request';
      branch: string;
      base: string;
      title: string;
      draft: boolean;
      description: Description;
      formerBody: string;
    }
  | { kind: 'describe'; pullRequest: PullRequest; description: Description }
  | { kind: 'request-review'; pullRequest: PullRequest; login: string }
  | {
      kind: 'answer-feedback';
      pullRequest: PullRequest;
      runId: string;
      replies: { feedbackId: Feedback['id']; text: string }[];
    }
  | { kind: 'tick'; criteria: { text: string; occurrence: number }[] }
  | { kind: 'close-issue' }
  /** What it files is known only afterwards, so the next pass announces it. */
  | { kind: 'file'; what: Extract<IdeaOutcome, { kind: 'spec' | 'plan' }> | { kind: 'import'; path: string } }
  /** Commands whose answer takes reads of its own. */
  | { kind: 'next' | 'doctor' | 'onboard'; command: { id: string; on: Ref; by: Actor }; marker: string };

/** Actions that belong together: they are applied in order, and the first failure skips the rest. */
export interface Effect {
  /** More than one only for a push, which is atomic across a stack. */
  items: [Ref, ...Ref[]];
  reason: string;
  actions: Action[];
  /** It can wait for a later pass when something more pressing has come in. */
  deferrable: boolean;
}
