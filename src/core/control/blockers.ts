// What an item's blockers mean for it, given how far each has come.

import { type Ref, repoOf } from '../refs.js';
import { listOf } from '../views/format.js';
import { ancestorsOf, blockersOf, leavesOf, reachable } from './graph.js';
import { isFinished, openPullRequestOf, pullRequestOf, rejectedPullRequestOf } from './item.js';
import { type Item, issuesHere, type Setback, type World } from './snapshot.js';

export interface Wait {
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
export function effectiveBlockersOf(world: World, item: Item): Item[] {
  return withPassedOn(world, item).filter((blocker) => !passesOn(blocker));
}

function withPassedOn(world: World, item: Item): Item[] {
  return reachable(item, (node) => (node === item || passesOn(node) ? blockersOf(world, node) : []));
}

function passesOn(blocker: Item): boolean {
  return blocker.record.state === 'unchanged' && isMet(blocker);
}

/** Whether `blocker` has work in `item`'s repository that can be built on. The stack planner checks it in git. */
export function isStackable(blocker: Item, item: Item): boolean {
  return repoOf(blocker.ref) === repoOf(item.ref) && !!pullRequestOf(blocker) && !rejectedPullRequestOf(blocker);
}

export function stackableBlockersOf(world: World, item: Item): Item[] {
  if (item.record.idea) return [];
  return effectiveBlockersOf(world, item).filter((blocker) => blocker !== item && isStackable(blocker, item));
}

/** The blocker that an item with a pull request was built on, and whose own pull request has since been closed. */
export function lostBlockerOf(world: World, item: Item): Item | undefined {
  const inRepository = (node: Item): Item[] =>
    effectiveBlockersOf(world, node).filter((blocker) => repoOf(blocker.ref) === repoOf(item.ref) && !isMet(blocker));
  return reachable(item, inRepository).find(
    (blocker) => blocker.pullRequests.length > 0 && !isStackable(blocker, item),
  );
}

/** For the repository being reconciled: whose news should wake whom. */
export function waitsOf(world: World): Wait[] {
  return issuesHere(world).flatMap((item): Wait[] => {
    const waiter = item.ref;
    const unfinished = (blockers: Item[]): Wait[] =>
      blockers.filter((blocker) => !isFinished(blocker)).map(({ ref }) => ({ waiter, blocker: ref }));
    if (item.record.epic) return unfinished(leavesOf(world, item).filter(({ record }) => !record.owner));
    if (item.record.state !== 'waiting') return [];
    const setBack = unmetBlockersOf(world, item).filter(isFinished);
    const followed = [
      ...setBack.flatMap(({ ref, setback }) => (setback ? [ref, setback.pullRequest] : ref)),
      ...awaitedPullRequestsOf(world, item).map(({ pullRequest }) => pullRequest),
    ];
    return [
      ...unfinished(effectiveBlockersOf(world, item)),
      ...followed.map((blocker) => ({ waiter, blocker, onAnyChange: true })),
    ];
  });
}

/** The blockers that keep an item from starting: neither finished, nor handed back where it can build on them. */
export function unmetBlockersOf(world: World, item: Item): Item[] {
  const canBuildOn = (blocker: Item): boolean =>
    isStackable(blocker, item) && blocker.record.state !== 'stopped' && !whyTakenBack(blocker);
  return effectiveBlockersOf(world, item).filter((blocker) => !isMet(blocker) && !canBuildOn(blocker));
}

/** The issues and pull requests that keep an item from starting, with a sentence for each that needs one. Markdown. */
export function hindrancesOf(world: World, item: Item): { names: string; reasons: string } | undefined {
  const unmet = unmetBlockersOf(world, item);
  const pulls = awaitedPullRequestsOf(world, item);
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

function awaitedPullRequestsOf(world: World, item: Item): Setback[] {
  const all = [item, ...withPassedOn(world, item).filter(passesOn)]
    .flatMap((each) => [each, ...ancestorsOf(world, each)])
    .flatMap(({ awaitedPullRequests = [] }) => awaitedPullRequests);
  return [...new Map(all.map((each) => [each.pullRequest, each])).values()];
}

function isMet(blocker: Item): boolean {
  return isFinished(blocker) && !whyTakenBack(blocker) && !whyUnmerged(blocker);
}

/** Why a blocker is not to be built on, whatever its record says. */
function whyTakenBack(blocker: Item): string | undefined {
  if (blocker.issue.abandoned) return `${blocker.ref} was closed as not planned, or as a duplicate.`;
  if (isReopened(blocker)) return `${blocker.ref} was reopened.`;
  return blocker.setback && sentenceOf(blocker.setback);
}

/** Closing an issue does not put the work of its pull request anywhere. */
function whyUnmerged(blocker: Item): string | undefined {
  if (blocker.record.state === 'done') return undefined;
  const rejected = rejectedPullRequestOf(blocker);
  if (rejected) return sentenceOf({ pullRequest: rejected.ref, kind: 'closed' });
  const open = blocker.issue.open ? undefined : openPullRequestOf(blocker);
  return open && sentenceOf({ pullRequest: open.ref, kind: 'open' });
}

/** Whether a person has reopened it since the order that Armature finished. */
function isReopened({ issue: { open, timeline }, record: { state, approval } }: Item): boolean {
  if (!open || (state !== 'done' && state !== 'unchanged') || !approval) return false;
  // Times are to the second, so the order's own place in the timeline settles a tie.
  const since = timeline.slice(timeline.findIndex(({ id }) => id === approval.id) + 1);
  return since.some(({ kind, at }) => kind === 'reopened' && Date.parse(at) >= Date.parse(approval.at));
}

function sentenceOf({ pullRequest, kind }: Setback): string {
  return `The pull request ${pullRequest} ${SETBACKS[kind]}.`;
}
