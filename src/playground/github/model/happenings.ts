import type { CommitDetails } from '../git/bare-repository.js';
import type {
  CheckRun,
  CommitStatus,
  IssueComment,
  Label,
  ProjectItem,
  ReviewComment,
  SimulatedAccount,
  SimulatedIssue,
  SimulatedRepository,
  SimulatedReview,
  StatusOption,
  Topic,
} from './types.js';

/** What the rules announce, and webhooks carry. `extra` holds keys that go into the payload as they are. */
export type Happening = { sender: SimulatedAccount; action?: string; extra?: object } & (
  | { event: 'topic'; topic: Topic; label?: Label; assignee?: SimulatedAccount; reviewer?: SimulatedAccount }
  | { event: 'issue_comment'; comment: IssueComment }
  | {
      event: 'sub_issues';
      change: 'added' | 'removed';
      side: 'parent' | 'child';
      parent: SimulatedIssue;
      child: SimulatedIssue;
    }
  | {
      event: 'issue_dependencies';
      change: 'added' | 'removed';
      side: 'blocked' | 'blocker';
      blocked: SimulatedIssue;
      blocker: SimulatedIssue;
    }
  | { event: 'projects_v2_item'; item: ProjectItem; move?: { from: StatusOption | null; to: StatusOption | null } }
  | { event: 'pull_request_review'; review: SimulatedReview }
  | { event: 'pull_request_review_comment'; comment: ReviewComment }
  | { event: 'check_run'; run: CheckRun }
  | { event: 'check_suite'; run: CheckRun; commit: CommitDetails }
  | { event: 'status'; status: CommitStatus; commit: CommitDetails }
  | { event: 'push'; repository: SimulatedRepository; push: SimulatedPush }
  | { event: 'repository' | 'installation_repositories'; repository: SimulatedRepository }
  | { event: 'installation' }
);

/** One branch's move. A missing end means that it was created or deleted. */
export interface SimulatedPush {
  branch: string;
  before: string | undefined;
  after: string | undefined;
  forced: boolean;
  /** Oldest first. */
  commits: CommitDetails[];
}
