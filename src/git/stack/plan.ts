// Plans one repository's stacks. It fetches if it must, and from then on only reads and writes objects in the mirror.
import { arrange } from '../../core/stack/arrange.js';
import type { Layout, StackQuestion } from '../../core/stack/layout.js';
import type { Mirror } from '../mirror.js';
import { findOverlaps } from './collisions.js';
import { readEntries } from './entries.js';
import { layOut } from './placements.js';
import { readScene } from './scene.js';
import { type Arrangement, seatAll } from './seating.js';

/** With `trunkTip`, as GitHub has just given it, a mirror that is up to date is not fetched again. */
export async function planStacks(mirror: Mirror, question: StackQuestion, trunkTip?: string): Promise<Layout> {
  const scene = await readScene(mirror, question, trunkTip);
  const entries = await readEntries(scene);
  const forest = arrange([...entries.values()]);
  const arrangement: Arrangement = { entries, forest, emptied: new Map(), stopped: new Map() };

  // Each round stops an item or puts one more pair in line, so the rounds run out.
  for (;;) {
    const seats = await seatAll(scene, arrangement);
    const overlaps = await findOverlaps(scene, arrangement, seats);
    if ('clean' in overlaps) return layOut(scene, arrangement, seats, overlaps.clean);

    const { earlier, later, files } = overlaps.collision;
    if (question.collisions === 'stop') arrangement.stopped.set(later, { item: earlier, files });
    else forest.stack(later, earlier);
  }
}
