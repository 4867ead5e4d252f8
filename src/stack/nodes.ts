// Reads each item's current state, before anything is decided about where it should sit.
import type { Ref } from '../core/refs.js';
import type { StackItem } from '../core/stack-layout.js';
import type { MemberStatus, StackMember } from './arrange.js';
import { Forest } from './forest.js';
import { type MergeOutcome, mergeOutcomeOf } from './merges.js';
import { ownCommitsOf, recordedParentOf } from './own-commits.js';
import { mergesOf, type StackSnapshot } from './snapshot.js';
import { type Versions, versionsOf } from './versions.js';

export interface StackNode extends StackMember {
  item: StackItem;
  /** The tip of its branch, as fetched. */
  tip: string | undefined;
  /** Its own commits on that branch. */
  published: ReadonlySet<string>;
  versions: Versions | undefined;
  /** The commits by which any of its work reached the default branch. */
  landings: string[];
}

export type StackNodes = ReadonlyMap<Ref, StackNode>;

/** Heavier than any line of pull requests that can move. */
const IMMOVABLE = 1_000_000;

export async function readNodes(snapshot: StackSnapshot): Promise<StackNodes> {
  const recorded = new Forest(snapshot.items.map(({ ref }) => ref));
  for (const item of snapshot.items) recorded.move(item.ref, recordedParentOf(snapshot, item));

  const nodes = new Map<Ref, StackNode>();
  for (const item of snapshot.items) {
    const tip = snapshot.tips.get(item.branch);
    const own = ownCommitsOf(snapshot, recorded, item);
    const versions = await versionsOf(snapshot, item, own);
    const outcomes = mergeOutcomesOf(snapshot, item, tip);
    const carriers = outcomes.flatMap((outcome) => (outcome.kind === 'carried' ? [outcome.by] : []));
    nodes.set(item.ref, {
      item,
      tip,
      published: new Set((tip ? await own(tip) : []).map(({ id }) => id)),
      versions,
      landings: outcomes.flatMap((outcome) => (outcome.kind === 'landed' ? [outcome.commit] : [])),
      ref: item.ref,
      parent: recorded.parentOf(item.ref),
      // Commits pushed after a merge depend on whatever now holds the rest.
      blockers: [...item.blockers, ...carriers],
      status: statusOf(item, tip, versions, outcomes),
      weight: item.activity === 'paused' || item.pullRequest?.inMergeQueue ? IMMOVABLE : Number(tip !== undefined),
    });
  }
  return nodes;
}

function mergeOutcomesOf(snapshot: StackSnapshot, item: StackItem, tip: string | undefined): MergeOutcome[] {
  const outcomes = mergesOf(item).map((merged) => mergeOutcomeOf(snapshot, merged));
  // It can land with no merge on record: by hand, inside another pull request, or since GitHub was last read.
  const landedUnseen = item.pullRequest?.state !== 'merged' && snapshot.history.isLanded(item.place?.head);
  return tip && landedUnseen && snapshot.history.isLanded(tip)
    ? [...outcomes, { kind: 'landed', commit: tip }]
    : outcomes;
}

function statusOf(
  item: StackItem,
  tip: string | undefined,
  versions: Versions | undefined,
  outcomes: MergeOutcome[],
): MemberStatus {
  const { activity, pullRequest } = item;
  const hasWorkLeft = versions
    ? versions.work.commits.length > 0 || versions.pushConflict
    : pullRequest?.state === 'open';
  if (activity !== 'starting' && !hasWorkLeft && outcomes.some(({ kind }) => kind !== 'stranded')) {
    return outcomes.find((outcome) => outcome.kind === 'carried') ?? { kind: 'landed' };
  }
  if (activity !== 'paused') return { kind: 'open' };
  const stillWanted = pullRequest?.state === 'open' || pullRequest?.closedWithItsBase;
  return { kind: tip && stillWanted ? 'paused' : 'rejected' };
}

/** What an item's base has to contain for one blocker to count as satisfied. */
export interface Need {
  blocker: Ref;
  /** Without a landing, the need is for the blocker's branch, wherever this pass puts it. */
  landing?: string;
}

/** Items that turned out to change nothing, each with the item that it sat on. */
type Emptied = ReadonlyMap<Ref, Ref | undefined>;

export function needsOf(nodes: StackNodes, emptied: Emptied, node: StackNode): Need[] {
  const needs: Need[] = node.landings.map((landing) => ({ blocker: node.ref, landing }));
  const blockers = new Set(node.blockers);
  for (const blocker of blockers) {
    const { status, landings = [] } = nodes.get(blocker) ?? {};
    const substitute = status?.kind === 'carried' ? status.by : emptied.get(blocker);
    needs.push(...landings.map((landing) => ({ blocker, landing })));
    if (substitute) blockers.add(substitute);
    else if (status?.kind !== 'landed' && !emptied.has(blocker) && blocker !== node.ref) needs.push({ blocker });
  }
  return needs;
}
