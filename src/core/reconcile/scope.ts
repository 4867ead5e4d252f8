// How far a pass must read: which issues to read next, and whose access to ask about.

import type { Actor } from '../facts.js';
import { filedSpecOf } from '../record/states.js';
import type { Ref, RepoName } from '../refs.js';
import { unblockingsOf } from './approval.js';
import { isTooLargeToStart } from './epic/size.js';
import { ancestorsOf, lookUp, treeOf } from './graph.js';
import { unansweredOn } from './item/follow-up.js';
import { issuesHere, isWriter, type Observation, type ObservedIssue, type ReconcileState } from './state.js';
import { authorsOf, sourcesOf } from './trust.js';

/** How far a person's question needs to read: an issue's ancestors, its blockers too, or its descendants as well. */
export type Reach = 'ancestors' | 'blockers' | 'descendants';

/** What a pass has read so far. It grows until no issue in it has an unread relative. */
export interface SoFar extends Pick<Observation, 'issues' | 'access'> {
  /** Issues that a person is asking about, which are read as if they had just been given a command. */
  asked: readonly Ref[];
  reach?: Reach | undefined;
}

export interface AccessQuestion {
  repo: RepoName;
  login: string;
  /** The command that rests on the answer. */
  commandId?: string;
}

/** Whether Armature has the issue in hand, or is being asked to take it. Most that a webhook names are neither. */
export function isConcerned(soFar: SoFar, issue: ObservedIssue): boolean {
  const { state } = issue.current;
  return (state !== 'idle' && state !== 'done') || workSourcesOf(soFar, issue).length > 0;
}

/** The issues that must be read before anything can be decided about this one. */
export function relativesOf(soFar: SoFar, observed: ObservedIssue): Ref[] {
  const { issue, current } = observed;
  const parent = issue.parent ? [issue.parent] : [];
  if (!isConcerned(soFar, observed) || isOutOfReach(soFar, observed)) return parent;
  const blockers = [observed, ...ancestorsOf(soFar, observed)].flatMap((each) => [
    ...each.issue.blockedBy,
    ...each.dependsOn,
  ]);
  const groups = lookUp(soFar, blockers).filter((blocker) => blocker.issue.open);
  return [
    ...parent,
    ...childrenWorthReading(soFar, observed),
    ...blockers,
    ...groups.flatMap((group) => treeOf(soFar, group)).flatMap((each) => each.issue.children),
    ...[current.place?.parent, current.owner?.epic, filedSpecOf(current)].flatMap((ref) => ref ?? []),
  ];
}

export function commandAuthorsOf({ repository, commands }: ObservedIssue): AccessQuestion[] {
  return commands
    .filter((command) => command.by.kind === 'person' && (command.comment || command.intents[0]?.name !== 'close'))
    .map(({ id, by }) => ({ repo: repository.name, login: by.login, commandId: id }));
}

/** Everyone whose access bears on what is done about an issue that `isConcerned`. */
export function peopleOf(soFar: SoFar, observed: ObservedIssue): AccessQuestion[] {
  const repo = observed.repository.name;
  const lineage = [observed, ...ancestorsOf(soFar, observed)];
  const pullRequest = observed.pullRequests.findLast(({ state }) => state === 'open');
  const actors: Actor[] = [
    ...sourcesOf(soFar, observed).flatMap(authorsOf),
    ...lineage.flatMap(({ issue }) => issue.timeline.filter(({ kind }) => kind === 'child-added').map(({ by }) => by)),
    ...unblockingsOf(soFar, observed).map(({ event }) => event.by),
    ...observed.pullRequests.flatMap(({ reopenedBy }) => reopenedBy ?? []),
  ];
  const feedback = pullRequest ? unansweredOn(observed, pullRequest, observed.current.followUps) : [];
  const commanders = lineage.toReversed().flatMap((each) => {
    const { approval } = each.current;
    return [...(approval ? [{ login: approval.by, commandId: approval.id }] : []), ...commandAuthorsOf(each)];
  });
  return [
    ...actors.filter(({ kind }) => kind === 'person').map(({ login }) => ({ repo, login })),
    ...feedback.map(({ id, by }) => ({ repo, login: by.login, commandId: id })),
    ...commanders.map(({ login, commandId }) => ({ repo, login, commandId })),
    ...commandAuthorsOf(observed),
  ];
}

/** The writers whose commands the runs that are about to start rest on. */
export function approversOf(state: ReconcileState): AccessQuestion[] {
  return issuesHere(state).flatMap(({ launch, desired: { approval } }) =>
    launch && approval && isWriter(state, state.repo, approval.by) ? { repo: state.repo, login: approval.by } : [],
  );
}

/** A question about one issue must not read its whole epic. A blocker that changed nothing passes on its own blockers. */
function isOutOfReach({ reach, asked }: SoFar, { ref, current }: ObservedIssue): boolean {
  return reach === 'ancestors' || (reach === 'blockers' && !asked.includes(ref) && current.state !== 'unchanged');
}

function childrenWorthReading(soFar: SoFar, group: ObservedIssue): Ref[] {
  if (soFar.reach === 'blockers') return [];
  const { children } = group.issue;
  const sources = children.length > 0 ? workSourcesOf(soFar, group) : [];
  // No child is worth reading if every epic that could start it will be refused for its size.
  const willBeRefused = (epic: ObservedIssue): boolean =>
    !soFar.asked.includes(epic.ref) && isTooLargeToStart(soFar, epic);
  return sources.length > 0 && sources.every(willBeRefused) ? [] : children;
}

/** Where work on the issue could come from: itself or an ancestor that is an epic, is asked about or has a command. */
function workSourcesOf(soFar: SoFar, issue: ObservedIssue): ObservedIssue[] {
  return [issue, ...ancestorsOf(soFar, issue)].filter(
    (each) => each.current.kind === 'epic' || soFar.asked.includes(each.ref) || hasWritersCommand(soFar, each),
  );
}

function hasWritersCommand(soFar: SoFar, issue: ObservedIssue): boolean {
  return commandAuthorsOf(issue).some(({ repo, login }) => isWriter(soFar, repo, login));
}
