// How much of an epic Armature overlaps: its time over that of its longest chain of children.
import { withRig } from '../rig.js';

const CHILD_SECONDS = 20;
const SHAPES = {
  chain: [[[], [0], [1]], 3],
  fan: [[[], [], [], [], [], []], 1],
  diamond: [[[], [0], [0], [1, 2]], 3],
};

export default async function epics(options) {
  const rows = [];
  for (const [name, [blockers, longestChain]] of Object.entries(SHAPES)) {
    const ms = await withRig(options, async (rig) =>
      rig.runEpic(await rig.fileEpic(await rig.newRepository(name), blockers, `sleep ${CHILD_SECONDS}`)),
    );
    rows.push({
      measure: `Epic over its longest chain: ${name} of ${blockers.length}`,
      figure: (ms / 1000 / CHILD_SECONDS / longestChain).toFixed(2),
      target: '1.15',
    });
  }
  return rows;
}
