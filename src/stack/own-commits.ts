// Tells an item's own commits from those that its branch merely contains.
import type { Ref } from '../core/refs.js';
import type { StackItem } from '../core/stack-layout.js';
import { type Commit, commitFingerprint, walk } from '../git/commits.js';
import type { Forest } from './forest.js';
import { commitsMergedBy, mergeOutcomeOf } from './merges.js';
import { isDefined, mergesOf, pullRequestsOf, type StackSnapshot, tipsEver } from './snapshot.js';

/** Parents first. `base` is one more commit that is known not to be the item's. */
export type OwnCommits = (head: string, base?: string) => Promise<Commit[]>;

/**
 * A merge base cannot tell. Once A is squashed and a person has pressed "Update branch" on B, B holds a1, which is on
 * no branch any more:
 *
 *     o ─────── A'          default branch
 *      ╲         ╲
 *       a1 ─ b1 ─ m ─ b2    B: its own are b1, m and b2
 *
 * So everything is foreign that was ever on a branch that the item sat on.
 */
export function ownCommitsOf(snapshot: StackSnapshot, recorded: Forest, item: StackItem): OwnCommits {
  const { history } = snapshot;
  const delivered = mergesOf(item).filter((merged) => mergeOutcomeOf(snapshot, merged).kind !== 'stranded');
  const foreign = [item.place?.base, ...delivered.map(({ head }) => head), ...tipsBeneath(snapshot, recorded, item)];
  const strays = new Set(straysOn(snapshot, item).map(({ id }) => id));

  return async (head, base) => {
    const commits = history.between([...foreign, base], head).filter(({ id }) => !strays.has(id));
    if (commits.length === 0) return commits;

    // A replay that raced with the merge holds copies of what was merged.
    const merged = new Set<string>();
    for (const { head: mergedHead, mergeCommit } of delivered) {
      const before = history.find(mergeCommit)?.parents[0];
      if (!before || !history.find(mergedHead)) continue;
      for (const commit of await walk(history.git, [mergedHead], [before])) merged.add(commitFingerprint(commit));
    }
    return commits.filter(
      (commit) => commit.committer.email !== history.identity.email || !merged.has(commitFingerprint(commit)),
    );
  };
}

/** Reads the parent from the marker, or else from the pull request's base, or else from the branch's history. */
export function recordedParentOf(snapshot: StackSnapshot, item: StackItem): Ref | undefined {
  if (item.place) return item.place.parent;
  if (item.pullRequest) return snapshot.owners.get(item.pullRequest.baseBranch)?.ref;
  return tipsInside(snapshot, item).at(-1)?.owner.ref;
}

function tipsBeneath(snapshot: StackSnapshot, recorded: Forest, item: StackItem): string[] {
  const { history, tips } = snapshot;
  const targets = pullRequestsOf(item).flatMap(({ baseBranch, formerBaseBranches }) => [
    baseBranch,
    ...formerBaseBranches,
  ]);
  const targeted = new Set(targets.map((branch) => snapshot.owners.get(branch)));
  const line = new Set(recorded.lineOf(item.ref));
  const beneath = snapshot.items
    .filter((other) => (targeted.has(other) || line.has(other.ref)) && !recorded.reaches(other.ref, item.ref))
    .flatMap((other) => tipsEver(tips, other));

  // Such a branch can hold the item's work too: it was merged there and stranded, or the two have changed places.
  const stranded = mergesOf(item).filter((merged) => mergeOutcomeOf(snapshot, merged).kind === 'stranded');
  const firstPushed = item.place?.head ? history.between([item.place.base], item.place.head)[0] : undefined;
  const own = [firstPushed?.id, ...stranded.map(({ head }) => head)].filter(isDefined);
  const beforeMerges = stranded.map(({ mergeCommit }) => history.find(mergeCommit)?.parents[0]).filter(isDefined);
  const containsOwn = (tip: string): boolean => history.between([], tip).some(({ id }) => own.includes(id));
  const candidates = [...beneath, ...beforeMerges];
  const anyContainsOwn = own.some((id) => history.between(candidates, id).length === 0);

  return [
    ...(anyContainsOwn ? candidates.filter((tip) => !containsOwn(tip)) : candidates),
    ...(item.pullRequest ? [] : tipsInside(snapshot, item).map(({ tip }) => tip)),
  ];
}

/** Other items' tips in the history of this one's branch, lowest first. */
function tipsInside({ history, tips, items }: StackSnapshot, item: StackItem): { owner: StackItem; tip: string }[] {
  const head = tips.get(item.branch);
  if (!head) return [];
  const others = items.filter((other) => other !== item);
  const owners = new Map(others.flatMap((other) => tipsEver(tips, other).map((tip) => [tip, other] as const)));
  return history.between([], head).flatMap(({ id }) => {
    const owner = owners.get(id);
    return owner && id !== head ? [{ owner, tip: id }] : [];
  });
}

/** Commits that other items merged into this branch too late. Those items open a new pull request for them. */
function straysOn(snapshot: StackSnapshot, item: StackItem): Commit[] {
  return snapshot.items
    .flatMap(mergesOf)
    .filter((merged) => merged.baseBranch === item.branch && mergeOutcomeOf(snapshot, merged).kind === 'stranded')
    .flatMap((merged) => commitsMergedBy(snapshot, merged));
}
