import { canSeeNode, visible } from '../model/access.js';
import { subIssuesSummary } from '../model/links.js';
import type { Issue, IssueComment, Node } from '../model/types.js';
import { connection, type Ordered, ordered, type Page } from './connection.js';
import { postFields, topicFields } from './posts.js';
import type { Fields } from './resolver.js';

/** A field that points to something which the caller may be unable to see. */
function ifVisible<Key extends string>(key: Key): Fields<Record<Key, Node | null>> {
  return { [key]: (source, _, { caller }) => (source[key] && canSeeNode(caller, source[key]) ? source[key] : null) };
}

const issue: Fields<Issue> = {
  ...topicFields,
  ...ifVisible('parent'),
  stateReason: ({ stateReason }, { enableDuplicate }: { enableDuplicate: boolean }) =>
    stateReason === 'DUPLICATE' && !enableDuplicate ? 'NOT_PLANNED' : stateReason,
  subIssues: ({ subIssues }, page: Page, { caller }) => connection(visible(caller, subIssues), page),
  subIssuesSummary,
  blockedBy: ({ blockedBy }, args: Page & Ordered, { caller }) =>
    connection(ordered(visible(caller, blockedBy), args), args),
  blocking: ({ blocking }, args: Page & Ordered, { caller }) =>
    connection(ordered(visible(caller, blocking), args), args),
  issueDependenciesSummary: (self, _, { caller }) => {
    const [blockedBy, blocking] = [visible(caller, self.blockedBy), visible(caller, self.blocking)];
    const open = (issues: Issue[]): number => issues.filter(({ state }) => state === 'OPEN').length;
    const totals = { totalBlockedBy: blockedBy.length, totalBlocking: blocking.length };
    return { blockedBy: open(blockedBy), blocking: open(blocking), ...totals };
  },
  closedByPullRequestsReferences: ({ closers }, args: Page & { includeClosedPrs: boolean }, { caller }) => {
    const { includeClosedPrs } = args;
    return connection(
      visible(caller, closers).filter(({ state }) => includeClosedPrs || state === 'OPEN'),
      args,
    );
  },
};

const issueComment: Fields<IssueComment> = {
  ...postFields,
  issue: ({ topic }) => topic,
  pullRequest: ({ topic }) => (topic.__typename === 'PullRequest' ? topic : null),
};

export const issueFields = {
  Issue: issue,
  IssueComment: issueComment,
  SubIssueAddedEvent: ifVisible('subIssue'),
  SubIssueRemovedEvent: ifVisible('subIssue'),
  ParentIssueAddedEvent: ifVisible('parent'),
  ParentIssueRemovedEvent: ifVisible('parent'),
  BlockedByAddedEvent: ifVisible('blockingIssue'),
  BlockedByRemovedEvent: ifVisible('blockingIssue'),
  BlockingAddedEvent: ifVisible('blockedIssue'),
  BlockingRemovedEvent: ifVisible('blockedIssue'),
  AddedToProjectV2Event: ifVisible('project'),
  RemovedFromProjectV2Event: ifVisible('project'),
  ProjectV2ItemStatusChangedEvent: ifVisible('project'),
  ClosedEvent: ifVisible('closer'),
};
