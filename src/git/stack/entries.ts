// Reads where each item stands, before anything is decided about where it should sit.
import type { Ref } from '../../core/refs.js';
import type { Member, Standing } from '../../core/stack/arrange.js';
import { Forest } from '../../core/stack/forest.js';
import type { StackItem } from '../../core/stack/layout.js';
import { type Fate, fateOf } from './merges.js';
import { ownCommitsOf, recordedParentOf } from './own-commits.js';
import { mergesOf, type Scene } from './scene.js';
import { type Versions, versionsOf } from './versions.js';

export interface Entry extends Member {
  item: StackItem;
  /** Of its branch, as fetched. */
  tip: string | undefined;
  /** Its own commits on that branch. */
  published: ReadonlySet<string>;
  versions: Versions | undefined;
  /** The commits by which any of its work reached the default branch. */
  landings: string[];
}

export type Entries = ReadonlyMap<Ref, Entry>;

/** Heavier than any line of pull requests that can move. */
const IMMOVABLE = 1_000_000;

export async function readEntries(scene: Scene): Promise<Entries> {
  const recorded = new Forest(scene.items.map(({ ref }) => ref));
  for (const item of scene.items) recorded.move(item.ref, recordedParentOf(scene, item));

  const entries = new Map<Ref, Entry>();
  for (const item of scene.items) {
    const tip = scene.tips.get(item.branch);
    const own = ownCommitsOf(scene, recorded, item);
    const versions = await versionsOf(scene, item, own);
    const fates = fatesOf(scene, item, tip);
    const carriers = fates.flatMap((fate) => (fate.kind === 'carried' ? [fate.by] : []));
    entries.set(item.ref, {
      item,
      tip,
      published: new Set((tip ? await own(tip) : []).map(({ id }) => id)),
      versions,
      landings: fates.flatMap((fate) => (fate.kind === 'landed' ? [fate.commit] : [])),
      ref: item.ref,
      parent: recorded.parentOf(item.ref),
      // Commits pushed after a merge depend on whatever now holds the rest.
      blockers: [...item.blockers, ...carriers],
      standing: standingOf(item, tip, versions, fates),
      weight: item.activity === 'held' || item.pullRequest?.inMergeQueue ? IMMOVABLE : Number(tip !== undefined),
    });
  }
  return entries;
}

function fatesOf(scene: Scene, item: StackItem, tip: string | undefined): Fate[] {
  const fates = mergesOf(item).map((merged) => fateOf(scene, merged));
  // It can land with no merge on record: by hand, inside another pull request, or since GitHub was last read.
  const landedUnseen = item.pullRequest?.state !== 'merged' && scene.history.isLanded(item.place?.head);
  return tip && landedUnseen && scene.history.isLanded(tip) ? [...fates, { kind: 'landed', commit: tip }] : fates;
}

function standingOf(item: StackItem, tip: string | undefined, versions: Versions | undefined, fates: Fate[]): Standing {
  const { activity, pullRequest } = item;
  const hasWorkLeft = versions ? versions.work.commits.length > 0 || versions.clash : pullRequest?.state === 'open';
  if (activity !== 'starting' && !hasWorkLeft && fates.some(({ kind }) => kind !== 'stranded')) {
    return fates.find((fate) => fate.kind === 'carried') ?? { kind: 'landed' };
  }
  if (activity !== 'held') return { kind: 'open' };
  const stillWanted = pullRequest?.state === 'open' || pullRequest?.closedWithItsBase;
  return { kind: tip && stillWanted ? 'held' : 'rejected' };
}
