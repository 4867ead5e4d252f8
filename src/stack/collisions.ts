// Finds items of one epic, neither built on the other, that change the same files, and tries merging them.
import pMap from 'p-map';
import type { Ref } from '../core/refs.js';
import type { Change } from '../core/run.js';
import type { SharedFiles } from '../core/stack-layout.js';
import { changedFiles } from '../git/contents.js';
import { merge } from '../git/merge.js';
import type { StackNode } from './nodes.js';
import type { Arrangement, RestackResults } from './restack.js';
import { isDefined, type StackSnapshot } from './snapshot.js';

export interface Overlap {
  earlier: Ref;
  later: Ref;
  files: string[];
}

/** One collision, which has to be dealt with before looking further, or else every harmless overlap. */
export type Overlaps = { collision: Overlap } | { clean: Overlap[] };

interface Footprint {
  node: StackNode;
  head: string;
  files: Set<string>;
}

export async function findOverlaps(
  snapshot: StackSnapshot,
  { nodes, forest, stopped }: Arrangement,
  results: RestackResults,
): Promise<Overlaps> {
  const candidates = [...nodes.values()].filter(
    ({ ref, item }) => item.epic && item.activity !== 'paused' && results.has(ref) && !stopped.has(ref),
  );
  const footprints = (
    await pMap(candidates, (node) => footprintOf(snapshot, node, results), { concurrency: 4 })
  ).filter(isDefined);

  const clean: Overlap[] = [];
  for (const [position, later] of footprints.entries()) {
    for (const earlier of footprints.slice(0, position)) {
      const [first, second] = [earlier.node, later.node];
      if (first.item.epic !== second.item.epic) continue;
      const files = [...later.files].filter((file) => earlier.files.has(file));
      if (files.length === 0 || forest.reaches(first.ref, second.ref) || forest.reaches(second.ref, first.ref))
        continue;

      const overlap = { earlier: first.ref, later: second.ref, files };
      // A conflict in any other file is between items further down, which are compared separately.
      const collides =
        snapshot.collisions === 'stop' ||
        (await merge(snapshot.history.git, earlier.head, later.head)).conflicts.some((file) => files.includes(file));
      if (!collides) clean.push(overlap);
      else if (second.item.activity !== 'running' && !second.item.pullRequest?.inMergeQueue)
        return { collision: overlap };
    }
  }
  return { clean };
}

export function sharedWith(ref: Ref, overlaps: readonly Overlap[]): SharedFiles[] {
  return overlaps
    .filter(({ earlier, later }) => earlier === ref || later === ref)
    .map(({ earlier, later, files }) => ({ item: earlier === ref ? later : earlier, files }));
}

async function footprintOf(
  { history }: StackSnapshot,
  node: StackNode,
  results: RestackResults,
): Promise<Footprint | undefined> {
  // An unpushed change that is waiting counts too. Three items on one line then queue up, and each is resolved just once.
  const unpushed = node.tip ? undefined : node.item.unpushed;
  const change: Change | undefined = results.get(node.ref)?.change ?? unpushed;
  if (!change) return undefined;
  const files = await changedFiles(history.git, change);
  return { node, head: change.head, files: new Set(files.map(({ path }) => path)) };
}
