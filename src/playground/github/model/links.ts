// Sub-issues and blocked-by links.
import { type Caller, requireRead, requireWrite } from './access.js';
import { invalid, notFound } from './refusal.js';
import type { SimulatedAccount, SimulatedIssue } from './types.js';
import type { World } from './world.js';

const MAX_SUB_ISSUES = 100;
const MAX_LEVELS = 8;
const MAX_DEPENDENCIES = 50;

type Change = 'added' | 'removed';
type Links = Pick<SimulatedIssue, 'subIssues' | 'blockedBy' | 'blocking'>;

const laggingLinks = new WeakMap<SimulatedIssue, Links & { until: number }>();

/** The links that an issue's summaries have caught up with. */
export function countedLinks(world: World, issue: SimulatedIssue): Links {
  const lagging = laggingLinks.get(issue);
  return lagging && world.clock.now() < lagging.until ? lagging : issue;
}

function refuse(field: string, message: string): never {
  invalid({ resource: 'Issue', code: 'custom', field, message });
}

/** Comes before the change. */
function touch(world: World, ...issues: SimulatedIssue[]): void {
  const { linksUpdateIssues, countLag } = world.settings;
  for (const issue of issues) {
    if (linksUpdateIssues) issue.updatedAt = world.now();
    const { subIssues, blockedBy, blocking } = countedLinks(world, issue);
    const before = { subIssues: new Set(subIssues), blockedBy: new Set(blockedBy), blocking: new Set(blocking) };
    laggingLinks.set(issue, { ...before, until: world.clock.now() + countLag });
  }
}

function lineage(issue: SimulatedIssue): SimulatedIssue[] {
  return issue.parent ? [issue, ...lineage(issue.parent)] : [issue];
}

function height(issue: SimulatedIssue): number {
  return 1 + Math.max(0, ...[...issue.subIssues].map(height));
}

export function addSubIssue(
  world: World,
  caller: Caller,
  parent: SimulatedIssue,
  child: SimulatedIssue,
  replaceParent = false,
): void {
  requireWrite(caller, parent.repository, 'issues', 'triage');
  requireRead(caller, child.repository, 'issues');
  const field = 'sub_issue_id';
  const above = lineage(parent);
  if (child.parent === parent) refuse(field, 'Issue may not contain duplicate sub-issues');
  if (child.parent && !replaceParent) refuse(field, 'Sub issue may only have one parent');
  if (above.includes(child)) refuse(field, 'Sub issue may not create a circular dependency');
  if (parent.subIssues.size >= MAX_SUB_ISSUES)
    refuse(field, `Parent cannot have more than ${MAX_SUB_ISSUES} sub-issues`);
  if (above.length + height(child) > MAX_LEVELS) refuse(field, `Sub-issues may only be ${MAX_LEVELS} levels deep`);
  if (child.parent) setParenthood(world, caller.actor, child.parent, child, 'removed');
  setParenthood(world, caller.actor, parent, child, 'added');
}

export function removeSubIssue(world: World, caller: Caller, parent: SimulatedIssue, child: SimulatedIssue): void {
  requireWrite(caller, parent.repository, 'issues', 'triage');
  if (child.parent !== parent) notFound();
  setParenthood(world, caller.actor, parent, child, 'removed');
}

function setParenthood(
  world: World,
  sender: SimulatedAccount,
  parent: SimulatedIssue,
  child: SimulatedIssue,
  change: Change,
): void {
  const adding = change === 'added';
  touch(world, parent, child);
  parent.subIssues[adding ? 'add' : 'delete'](child);
  child.parent = adding ? parent : null;
  world.record(parent, adding ? 'SubIssueAddedEvent' : 'SubIssueRemovedEvent', sender, { subIssue: child });
  world.record(child, adding ? 'ParentIssueAddedEvent' : 'ParentIssueRemovedEvent', sender, { parent });
  for (const side of ['parent', 'child'] as const) {
    world.announce({ event: 'sub_issues', sender, change, side, parent, child });
  }
}

function waitsFor(issue: SimulatedIssue, other: SimulatedIssue): boolean {
  const reached = new Set([issue]);
  for (const each of reached) for (const blocker of each.blockedBy) reached.add(blocker);
  return reached.has(other);
}

export function addBlocker(world: World, caller: Caller, blocked: SimulatedIssue, blocker: SimulatedIssue): void {
  requireWrite(caller, blocked.repository, 'issues', 'triage');
  requireRead(caller, blocker.repository, 'issues');
  if (blocked.blockedBy.has(blocker)) refuse('issue_id', 'Target issue has already been taken');
  if (world.settings.allowBlockerCycles ? blocker === blocked : waitsFor(blocker, blocked))
    refuse('issue_id', 'This dependency would create a cycle');
  if (Math.max(blocked.blockedBy.size, blocker.blocking.size) >= MAX_DEPENDENCIES) {
    refuse('issue_id', `An issue cannot have more than ${MAX_DEPENDENCIES} dependencies in one direction`);
  }
  setDependency(world, caller.actor, blocked, blocker, 'added');
}

export function removeBlocker(world: World, caller: Caller, blocked: SimulatedIssue, blocker: SimulatedIssue): void {
  requireWrite(caller, blocked.repository, 'issues', 'triage');
  if (!blocked.blockedBy.has(blocker)) notFound();
  setDependency(world, caller.actor, blocked, blocker, 'removed');
}

function setDependency(
  world: World,
  sender: SimulatedAccount,
  blocked: SimulatedIssue,
  blocker: SimulatedIssue,
  change: Change,
): void {
  const adding = change === 'added';
  touch(world, blocked, blocker);
  blocked.blockedBy[adding ? 'add' : 'delete'](blocker);
  blocker.blocking[adding ? 'add' : 'delete'](blocked);
  world.record(blocked, adding ? 'BlockedByAddedEvent' : 'BlockedByRemovedEvent', sender, { blockingIssue: blocker });
  world.record(blocker, adding ? 'BlockingAddedEvent' : 'BlockingRemovedEvent', sender, { blockedIssue: blocked });
  for (const side of ['blocked', 'blocker'] as const) {
    world.announce({ event: 'issue_dependencies', sender, change, side, blocked, blocker });
  }
}

export function subIssuesSummary(children: SimulatedIssue[]): {
  total: number;
  completed: number;
  percentCompleted: number;
} {
  const total = children.length;
  const completed = children.filter((child) => child.state === 'CLOSED').length;
  return { total, completed, percentCompleted: total && Math.floor((100 * completed) / total) };
}
