import { canSeeNode, visible } from '../model/access.js';
import { countedLinks, subIssuesSummary } from '../model/links.js';
import type { IssueComment, Node, SimulatedIssue } from '../model/types.js';
import { type ConnectionPage, connection, type Ordered, ordered } from './connection.js';
import { postFields, topicFields } from './posts.js';
import { type Fields, type ResolverContext, typedError } from './resolver.js';

function forbidden(): Error {
  return typedError('FORBIDDEN', 'Resource not accessible by integration');
}

/** A field that points to something which the caller may be unable to see. */
function ifVisible<Key extends string>(key: Key): Fields<Record<Key, Node | null>> {
  return {
    [key]: (source, _, { world, caller }) => {
      const node = source[key];
      if (!node || canSeeNode(caller, node)) return node;
      return world.settings.reportHiddenLinks ? forbidden() : null;
    },
  };
}

/** An error among a list's nodes becomes a null in its place. */
function linked({ world, caller }: ResolverContext, issues: SimulatedIssue[]): { id: string }[] {
  if (!world.settings.reportHiddenLinks) return visible(caller, issues);
  return issues.map((each) => (canSeeNode(caller, each) ? each : Object.assign(forbidden(), { id: each.id })));
}

const issue: Fields<SimulatedIssue> = {
  ...topicFields,
  ...ifVisible('parent'),
  stateReason: ({ stateReason }, { enableDuplicate }: { enableDuplicate: boolean }) =>
    stateReason === 'DUPLICATE' && !enableDuplicate ? 'NOT_PLANNED' : stateReason,
  subIssues: ({ subIssues }, page: ConnectionPage, context) => connection(linked(context, [...subIssues]), page),
  subIssuesSummary: (self, _, { world, caller }) => {
    const { subIssues } = countedLinks(world, self);
    return subIssuesSummary(world.settings.countHiddenChildren ? [...subIssues] : visible(caller, subIssues));
  },
  blockedBy: ({ blockedBy }, args: ConnectionPage & Ordered, context) =>
    connection(linked(context, ordered(blockedBy, args)), args),
  blocking: ({ blocking }, args: ConnectionPage & Ordered, context) =>
    connection(linked(context, ordered(blocking, args)), args),
  issueDependenciesSummary: (self, _, { world, caller }) => {
    const counted = (issues: Set<SimulatedIssue>): SimulatedIssue[] =>
      world.settings.countHiddenBlockers ? [...issues] : visible(caller, issues);
    const links = countedLinks(world, self);
    const [blockedBy, blocking] = [counted(links.blockedBy), counted(links.blocking)];
    const open = (issues: SimulatedIssue[]): number => issues.filter(({ state }) => state === 'OPEN').length;
    const totals = { totalBlockedBy: blockedBy.length, totalBlocking: blocking.length };
    return { blockedBy: open(blockedBy), blocking: open(blocking), ...totals };
  },
  closedByPullRequestsReferences: ({ closers }, args: ConnectionPage & { includeClosedPrs: boolean }, { caller }) => {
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
