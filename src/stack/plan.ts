// Plans one repository's stacks. It fetches if it must, and from then on only reads and writes objects in the mirror.
import type { Layout, StackQuestion } from '../core/stack-layout.js';
import type { Mirror } from '../git/mirror.js';
import { arrange } from './arrange.js';
import { findOverlaps } from './collisions.js';
import { readNodes } from './nodes.js';
import { layOut } from './placements.js';
import { type Arrangement, restackAll } from './restack.js';
import { readSnapshot } from './snapshot.js';

/** `remoteTip` is the default branch's tip as GitHub has just reported it. A mirror that has it may skip the fetch. */
export async function planStacks(mirror: Mirror, question: StackQuestion, remoteTip?: string): Promise<Layout> {
  const snapshot = await readSnapshot(mirror, question, remoteTip);
  const nodes = await readNodes(snapshot);
  const forest = arrange([...nodes.values()]);
  const arrangement: Arrangement = { nodes, forest, emptied: new Map(), stopped: new Map() };

  // Each round stops an item or puts one more pair in line, so the loop ends.
  for (;;) {
    const results = await restackAll(snapshot, arrangement);
    const overlaps = await findOverlaps(snapshot, arrangement, results);
    if ('clean' in overlaps) return layOut(snapshot, arrangement, results, overlaps.clean);

    const { earlier, later, files } = overlaps.collision;
    if (question.collisions === 'stop') arrangement.stopped.set(later, { item: earlier, files });
    else forest.stack(later, earlier);
  }
}
