// How far a survey must reach: which issues to read next, and whose access to ask about.
import type { Actor } from '../facts.js';
import type { Ref, RepoName } from '../refs.js';
import { isTooLargeToStart } from './epic-size.js';
import { unansweredOn } from './follow-up.js';
import { ancestorsOf, lookUp } from './graph.js';
import { releasesOf } from './releases.js';
import { issuesHere, isWriter, type Snapshot, type Surveyed, type World } from './snapshot.js';
import { authorsOf, sourcesOf } from './trust.js';

type SoFar = Pick<Snapshot, 'issues' | 'access'>;

export interface AccessQuestion {
  repo: RepoName;
  login: string;
  /** The order that rests on the answer. */
  orderId?: string;
}

/** Whether there is anything to decide about an issue. Most that a webhook points at are none of Armature's business. */
export function isConcerned(survey: SoFar, issue: Surveyed): boolean {
  const { state } = issue.recorded;
  return (state !== 'idle' && state !== 'done') || leadersOf(survey, issue).length > 0;
}

export function relativesOf(survey: SoFar, surveyed: Surveyed): Ref[] {
  const { issue, recorded } = surveyed;
  const parent = issue.parent ? [issue.parent] : [];
  if (!isConcerned(survey, surveyed)) return parent;
  const blockers = [surveyed, ...ancestorsOf(survey, surveyed)].flatMap((each) => [
    ...each.issue.blockedBy,
    ...each.dependsOn,
  ]);
  const groups = lookUp(survey, blockers).filter((blocker) => blocker.issue.open);
  return [
    ...parent,
    ...childrenWorthReading(survey, surveyed),
    ...blockers,
    ...groups.flatMap((group) => group.issue.children),
    ...[recorded.place?.parent, recorded.owner?.epic, recorded.idea?.spec].flatMap((ref) => ref ?? []),
  ];
}

export function orderersOf({ repository, orders }: Surveyed): AccessQuestion[] {
  return orders
    .filter((order) => order.by.kind === 'person' && (order.comment || order.demands[0]?.name !== 'close'))
    .map(({ id, by }) => ({ repo: repository.name, login: by.login, orderId: id }));
}

/** Everyone whose access bears on what is done about a concerned issue. */
export function peopleOf(survey: SoFar, surveyed: Surveyed): AccessQuestion[] {
  const repo = surveyed.repository.name;
  const lineage = [surveyed, ...ancestorsOf(survey, surveyed)];
  const pullRequest = surveyed.pullRequests.findLast(({ state }) => state === 'open');
  const actors: Actor[] = [
    ...sourcesOf(survey, surveyed).flatMap(authorsOf),
    ...lineage.flatMap(({ issue }) => issue.timeline.filter(({ kind }) => kind === 'child-added').map(({ by }) => by)),
    ...releasesOf(survey, surveyed).map(({ event }) => event.by),
    ...surveyed.pullRequests.flatMap(({ reopenedBy }) => reopenedBy ?? []),
  ];
  const feedback = pullRequest ? unansweredOn(surveyed, pullRequest, surveyed.recorded.followUps) : [];
  const orderers = lineage.toReversed().flatMap((each) => {
    const { approval } = each.recorded;
    return [...(approval ? [{ login: approval.by, orderId: approval.id }] : []), ...orderersOf(each)];
  });
  return [
    ...actors.filter(({ kind }) => kind === 'person').map(({ login }) => ({ repo, login })),
    ...feedback.map(({ id, by }) => ({ repo, login: by.login, orderId: id })),
    ...orderers.map(({ login, orderId }) => ({ repo, login, orderId })),
    ...orderersOf(surveyed),
  ];
}

/** Whose orders the runs that are about to start rest on. */
export function backersOf(world: World): AccessQuestion[] {
  return issuesHere(world).flatMap(({ launch, record: { approval } }) =>
    launch && approval ? { repo: world.repo, login: approval.by } : [],
  );
}

function childrenWorthReading(survey: SoFar, group: Surveyed): Ref[] {
  const { children } = group.issue;
  const leaders = children.length > 0 ? leadersOf(survey, group) : [];
  return leaders.length > 0 && leaders.every((leader) => isTooLargeToStart(survey, leader)) ? [] : children;
}

/** Those of the issue and its ancestors that are epics or have an order. */
function leadersOf(survey: SoFar, issue: Surveyed): Surveyed[] {
  return [issue, ...ancestorsOf(survey, issue)].filter((each) => each.recorded.epic || isOrdered(survey, each));
}

function isOrdered(survey: SoFar, issue: Surveyed): boolean {
  return orderersOf(issue).some(({ repo, login }) => isWriter(survey, repo, login));
}
