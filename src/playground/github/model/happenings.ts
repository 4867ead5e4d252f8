import type { CommitDetails } from '../git/bare-repository.js';
import type {
  Account,
  CheckRun,
  CommitStatus,
  Issue,
  IssueComment,
  Label,
  ProjectItem,
  Repository,
  Review,
  ReviewComment,
  StatusOption,
  Topic,
} from './types.js';

/** What the rules announce, and webhooks carry. `extra` holds keys that go into the payload as they are. */
export type Happening = { sender: Account; action?: string; extra?: object } & (
  | { event: 'topic'; topic: Topic; label?: Label; assignee?: Account; reviewer?: Account }
  | { event: 'issue_comment'; comment: IssueComment }
  | { event: 'sub_issues'; change: 'added' | 'removed'; side: 'parent' | 'child'; parent: Issue; child: Issue }
  | {
      event: 'issue_dependencies';
      change: 'added' | 'removed';
      side: 'blocked' | 'blocker';
      blocked: Issue;
      blocker: Issue;
    }
  | { event: 'projects_v2_item'; item: ProjectItem; move?: { from: StatusOption | null; to: StatusOption | null } }
  | { event: 'pull_request_review'; review: Review }
  | { event: 'pull_request_review_comment'; comment: ReviewComment }
  | { event: 'check_run'; run: CheckRun }
  | { event: 'check_suite'; run: CheckRun; commit: CommitDetails }
  | { event: 'status'; status: CommitStatus; commit: CommitDetails }
  | { event: 'push'; repository: Repository; push: Push }
  | { event: 'repository' | 'installation_repositories'; repository: Repository }
  | { event: 'installation' }
);

/** One branch's move. A missing end means that it was created or deleted. */
export interface Push {
  branch: string;
  before: string | undefined;
  after: string | undefined;
  forced: boolean;
  /** Oldest first. */
  commits: CommitDetails[];
}
