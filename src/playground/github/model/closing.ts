// Closing keywords and links. They count only on the default branch.
import { type Caller, canWrite, forbid, requireWrite } from './access.js';
import { closeIssue } from './issues.js';
import { runWorkflow } from './projects.js';
import { unprocessable } from './refusal.js';
import type { SimulatedIssue, SimulatedPullRequest, SimulatedRepository } from './types.js';
import type { World } from './world.js';

const MAX_LINKED_BY_HAND = 10;
const KEYWORD = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:([\w.-]+)\/([\w.-]+))?#(\d+)\b/gi;
const ISSUE_URL = /(https?:\/\/[^/\s]+)\/([\w.-]+\/[\w.-]+)\/issues\/(?=\d)/g;
const CODE = /^ {0,3}(`{3,}|~{3,}).*?(?:^ {0,3}\1|$(?![\s\S]))|(`+)[^\n]+?\2/gms;

export function issuesClosedBy(world: World, home: SimulatedRepository, text: string): SimulatedIssue[] {
  const shortened = text.replace(ISSUE_URL, (url, origin, name) => (origin === world.origin ? `${name}#` : url));
  return [...shortened.matchAll(KEYWORD)].flatMap(([, owner, name, number]) => {
    const repository = owner && name ? world.repository(owner, name) : home;
    const topic = repository?.topics[Number(number) - 1];
    return topic?.__typename === 'Issue' ? [topic] : [];
  });
}

export function targetsDefaultBranch(pull: SimulatedPullRequest): boolean {
  return pull.baseRefName === pull.repository.defaultBranch;
}

/** Brings a pull request's links in line with its body and base. */
export function relink(world: World, pull: SimulatedPullRequest): void {
  const prose = targetsDefaultBranch(pull) ? pull.body.replace(CODE, '\n') : '';
  const before = pull.closes;
  pull.closes = new Set([...issuesClosedBy(world, pull.repository, prose), ...pull.linkedByHand]);
  for (const issue of before) if (!pull.closes.has(issue)) issue.closers.delete(pull);
  for (const issue of pull.closes) {
    issue.closers.add(pull);
    if (!before.has(issue)) runWorkflow(world, 'Pull request linked to issue', issue.projectItems);
  }
}

export function linkByHand(world: World, caller: Caller, issue: SimulatedIssue, pulls: SimulatedPullRequest[]): void {
  requireWrite(caller, issue.repository, 'issues');
  if (caller.grant && !world.settings.appsLinkByHand) forbid(caller);
  const linked = new Set([...pulls, ...[...issue.closers].filter((pull) => pull.linkedByHand.has(issue))]);
  if (linked.size > MAX_LINKED_BY_HAND) unprocessable(`At most ${MAX_LINKED_BY_HAND} pull requests can be linked`);
  for (const pull of pulls) {
    pull.linkedByHand.add(issue);
    relink(world, pull);
  }
}

/** An issue in another repository closes only if the caller could have closed it there. */
export function closeAsCompleted(
  world: World,
  caller: Caller,
  issues: Iterable<SimulatedIssue>,
  closer: { repository: SimulatedRepository },
): void {
  for (const issue of issues) {
    if (issue.repository === closer.repository || canWrite(caller, issue.repository, 'issues', 'write')) {
      closeIssue(world, caller.actor, issue, 'COMPLETED', closer);
    }
  }
}
