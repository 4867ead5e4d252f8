// How far a survey must reach: which issues to read next, and whose access to ask about.
import type { Actor } from '../facts.js';
import type { Ref, RepoName } from '../refs.js';
import { isTooLargeToStart } from './epic/size.js';
import { ancestorsOf, lookUp } from './graph.js';
import { unansweredOn } from './item/follow-up.js';
import { releasesOf } from './releases.js';
import { issuesHere, isWriter, type Observation, type ObservedIssue, type ReconcileState } from './state.js';
import { authorsOf, sourcesOf } from './trust.js';

type SoFar = Pick<Observation, 'issues' | 'access'>;

export interface AccessQuestion {
  repo: RepoName;
  login: string;
  /** The order that rests on the answer. */
  orderId?: string;
}

/** Whether there is anything to decide about an issue. Most that a webhook points at are none of Armature's business. */
export function isConcerned(survey: SoFar, issue: ObservedIssue): boolean {
  const { state } = issue.current;
  return (state !== 'idle' && state !== 'done') || leadersOf(survey, issue).length > 0;
}

export function relativesOf(survey: SoFar, observed: ObservedIssue): Ref[] {
  const { issue, current } = observed;
  const parent = issue.parent ? [issue.parent] : [];
  if (!isConcerned(survey, observed)) return parent;
  const blockers = [observed, ...ancestorsOf(survey, observed)].flatMap((each) => [
    ...each.issue.blockedBy,
    ...each.dependsOn,
  ]);
  const groups = lookUp(survey, blockers).filter((blocker) => blocker.issue.open);
  return [
    ...parent,
    ...childrenWorthReading(survey, observed),
    ...blockers,
    ...groups.flatMap((group) => group.issue.children),
    ...[current.place?.parent, current.owner?.epic, current.idea?.spec].flatMap((ref) => ref ?? []),
  ];
}

export function commandAuthorsOf({ repository, commands }: ObservedIssue): AccessQuestion[] {
  return commands
    .filter((command) => command.by.kind === 'person' && (command.comment || command.intents[0]?.name !== 'close'))
    .map(({ id, by }) => ({ repo: repository.name, login: by.login, orderId: id }));
}

/** Everyone whose access bears on what is done about a concerned issue. */
export function peopleOf(survey: SoFar, observed: ObservedIssue): AccessQuestion[] {
  const repo = observed.repository.name;
  const lineage = [observed, ...ancestorsOf(survey, observed)];
  const pullRequest = observed.pullRequests.findLast(({ state }) => state === 'open');
  const actors: Actor[] = [
    ...sourcesOf(survey, observed).flatMap(authorsOf),
    ...lineage.flatMap(({ issue }) => issue.timeline.filter(({ kind }) => kind === 'child-added').map(({ by }) => by)),
    ...releasesOf(survey, observed).map(({ event }) => event.by),
    ...observed.pullRequests.flatMap(({ reopenedBy }) => reopenedBy ?? []),
  ];
  const feedback = pullRequest ? unansweredOn(observed, pullRequest, observed.current.followUps) : [];
  const orderers = lineage.toReversed().flatMap((each) => {
    const { approval } = each.current;
    return [...(approval ? [{ login: approval.by, orderId: approval.id }] : []), ...commandAuthorsOf(each)];
  });
  return [
    ...actors.filter(({ kind }) => kind === 'person').map(({ login }) => ({ repo, login })),
    ...feedback.map(({ id, by }) => ({ repo, login: by.login, orderId: id })),
    ...orderers.map(({ login, orderId }) => ({ repo, login, orderId })),
    ...commandAuthorsOf(observed),
  ];
}

/** Whose orders the runs that are about to start rest on. */
export function backersOf(state: ReconcileState): AccessQuestion[] {
  return issuesHere(state).flatMap(({ launch, desired: { approval } }) =>
    launch && approval ? { repo: state.repo, login: approval.by } : [],
  );
}

function childrenWorthReading(survey: SoFar, group: ObservedIssue): Ref[] {
  const { children } = group.issue;
  const leaders = children.length > 0 ? leadersOf(survey, group) : [];
  return leaders.length > 0 && leaders.every((leader) => isTooLargeToStart(survey, leader)) ? [] : children;
}

/** Those of the issue and its ancestors that are epics or have an order. */
function leadersOf(survey: SoFar, issue: ObservedIssue): ObservedIssue[] {
  return [issue, ...ancestorsOf(survey, issue)].filter((each) => each.current.epic || isOrdered(survey, each));
}

function isOrdered(survey: SoFar, issue: ObservedIssue): boolean {
  return commandAuthorsOf(issue).some(({ repo, login }) => isWriter(survey, repo, login));
}
