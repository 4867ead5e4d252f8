// Plans one repository's stacks. It fetches if it must, and from then on only reads and writes objects in the mirror.

import type { Layout, StackQuestion } from '../core/stack-layout.js';
import type { Mirror } from '../git/mirror.js';
import { arrange } from './arrange.js';
import { findOverlaps } from './collisions.js';
import { readEntries } from './entries.js';
import { layOut } from './placements.js';
import { type Arrangement, restackAll } from './restack.js';
import { readSnapshot } from './snapshot.js';

/** With `trunkTip`, as GitHub has just given it, a mirror that is up to date is not fetched again. */
export async function planStacks(mirror: Mirror, question: StackQuestion, trunkTip?: string): Promise<Layout> {
  const snapshot = await readSnapshot(mirror, question, trunkTip);
  const entries = await readEntries(snapshot);
  const forest = arrange([...entries.values()]);
  const arrangement: Arrangement = { entries, forest, emptied: new Map(), stopped: new Map() };

  // Each round stops an item or puts one more pair in line, so the rounds run out.
  for (;;) {
    const results = await restackAll(snapshot, arrangement);
    const overlaps = await findOverlaps(snapshot, arrangement, results);
    if ('clean' in overlaps) return layOut(snapshot, arrangement, results, overlaps.clean);

    const { earlier, later, files } = overlaps.collision;
    if (question.collisions === 'stop') arrangement.stopped.set(later, { item: earlier, files });
    else forest.stack(later, earlier);
  }
}
