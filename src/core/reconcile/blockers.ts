// What an item's blockers mean for it, given how far each has come.

import { type Ref, repoOf } from '../refs.js';
import { listOf } from '../views/format.js';
import { ancestorsOf, blockersOf, leavesOf, reachable } from './graph.js';
import { issuesHere, type ReconcileState, type Setback, type Subject } from './state.js';
import { isEpic, isFinished, isPlanning, openPullRequestOf, pullRequestOf, rejectedPullRequestOf } from './subject.js';

export interface Watch {
  waiter: Ref;
  blocker: Ref;
  /** The blocker is a pull request, or has finished already, so any news of it may end the wait. */
  onAnyChange?: boolean;
}

const SETBACKS: Record<Setback['kind'], string> = {
  open: 'is not merged yet',
  closed: 'was closed without being merged',
  undone: 'was merged, but its work is no longer on the branch',
};

/** The blockers whose work an item needs. One that changed nothing passes on its own. */
export function effectiveBlockersOf(state: ReconcileState, item: Subject): Subject[] {
  return withPassedOn(state, item).filter((blocker) => !passesOn(blocker));
}

function withPassedOn(state: ReconcileState, item: Subject): Subject[] {
  return reachable(item, (node) => (node === item || passesOn(node) ? blockersOf(state, node) : []));
}

function passesOn(blocker: Subject): boolean {
  return blocker.desired.state === 'unchanged' && isMet(blocker);
}

/** Whether `blocker` has work in `item`'s repository that can be built on. The stack planner checks it in git. */
export function isStackable(blocker: Subject, item: Subject): boolean {
  return repoOf(blocker.ref) === repoOf(item.ref) && !!pullRequestOf(blocker) && !rejectedPullRequestOf(blocker);
}

export function stackableBlockersOf(state: ReconcileState, item: Subject): Subject[] {
  if (isPlanning(item)) return [];
  return effectiveBlockersOf(state, item).filter((blocker) => blocker !== item && isStackable(blocker, item));
}

/** The blocker that an item with a pull request was built on, and whose own pull request has since been closed. */
export function lostBlockerOf(state: ReconcileState, item: Subject): Subject | undefined {
  const inRepository = (node: Subject): Subject[] =>
    effectiveBlockersOf(state, node).filter((blocker) => repoOf(blocker.ref) === repoOf(item.ref) && !isMet(blocker));
  return reachable(item, inRepository).find(
    (blocker) => blocker.pullRequests.length > 0 && !isStackable(blocker, item),
  );
}

/** For the repository being reconciled: whose news should wake whom. */
export function watchesOf(state: ReconcileState): Watch[] {
  return issuesHere(state).flatMap((item): Watch[] => {
    const waiter = item.ref;
    const unfinished = (blockers: Subject[]): Watch[] =>
      blockers.filter((blocker) => !isFinished(blocker)).map(({ ref }) => ({ waiter, blocker: ref }));
    if (isEpic(item)) return unfinished(leavesOf(state, item).filter(({ desired }) => !desired.owner));
    if (item.desired.state !== 'waiting') return [];
    const setBack = unmetBlockersOf(state, item).filter(isFinished);
    const followed = [
      ...setBack.flatMap(({ ref, setback }) => (setback ? [ref, setback.pullRequest] : ref)),
      ...awaitedPullRequestsOf(state, item).map(({ pullRequest }) => pullRequest),
    ];
    return [
      ...unfinished(effectiveBlockersOf(state, item)),
      ...followed.map((blocker) => ({ waiter, blocker, onAnyChange: true })),
    ];
  });
}

/** The blockers that keep an item from starting: neither finished, nor handed back where it can build on them. */
export function unmetBlockersOf(state: ReconcileState, item: Subject): Subject[] {
  const canBuildOn = (blocker: Subject): boolean =>
    isStackable(blocker, item) && blocker.desired.state !== 'stopped' && !whyTakenBack(blocker);
  return effectiveBlockersOf(state, item).filter((blocker) => !isMet(blocker) && !canBuildOn(blocker));
}

/** The issues and pull requests that keep an item from starting, with a sentence for each that needs one. Markdown. */
export function hindrancesOf(state: ReconcileState, item: Subject): { names: string; reasons: string } | undefined {
  const unmet = unmetBlockersOf(state, item);
  const pulls = awaitedPullRequestsOf(state, item);
  if (unmet.length + pulls.length === 0) return undefined;
  const reasons = [
    ...unmet.flatMap((blocker) => whyTakenBack(blocker) ?? whyUnmerged(blocker) ?? []),
    ...pulls.filter(({ kind }) => kind !== 'open').map(sentenceOf),
  ];
  return {
    names: listOf([...unmet.map(({ ref }) => ref), ...pulls.map(({ pullRequest }) => pullRequest)]),
    reasons:
      reasons.length > 0
        ? ` ${reasons.join(' ')} To go on without that, remove the link or the line that names it.`
        : '',
  };
}

function awaitedPullRequestsOf(state: ReconcileState, item: Subject): Setback[] {
  const all = [item, ...withPassedOn(state, item).filter(passesOn)]
    .flatMap((each) => [each, ...ancestorsOf(state, each)])
    .flatMap(({ awaitedPullRequests = [] }) => awaitedPullRequests);
  return [...new Map(all.map((each) => [each.pullRequest, each])).values()];
}

function isMet(blocker: Subject): boolean {
  return isFinished(blocker) && !whyTakenBack(blocker) && !whyUnmerged(blocker);
}

/** Why a blocker is not to be built on, whatever its record says. */
function whyTakenBack(blocker: Subject): string | undefined {
  if (blocker.issue.abandoned) return `${blocker.ref} was closed as not planned, or as a duplicate.`;
  if (isReopened(blocker)) return `${blocker.ref} was reopened.`;
  return blocker.setback && sentenceOf(blocker.setback);
}

/** Closing an issue does not put the work of its pull request anywhere. */
function whyUnmerged(blocker: Subject): string | undefined {
  if (blocker.desired.state === 'done') return undefined;
  const rejected = rejectedPullRequestOf(blocker);
  if (rejected) return sentenceOf({ pullRequest: rejected.ref, kind: 'closed' });
  const open = blocker.issue.open ? undefined : openPullRequestOf(blocker);
  return open && sentenceOf({ pullRequest: open.ref, kind: 'open' });
}

/** Whether a person has reopened it since the command that Armature finished. */
function isReopened({ issue: { open, timeline }, desired: { state, approval } }: Subject): boolean {
  if (!open || (state !== 'done' && state !== 'unchanged') || !approval) return false;
  // Times are to the second, so the command's own place in the timeline settles a tie.
  const since = timeline.slice(timeline.findIndex(({ id }) => id === approval.id) + 1);
  return since.some(({ kind, at }) => kind === 'reopened' && Date.parse(at) >= Date.parse(approval.at));
}

function sentenceOf({ pullRequest, kind }: Setback): string {
  return `The pull request ${pullRequest} ${SETBACKS[kind]}.`;
}
