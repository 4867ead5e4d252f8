// How much of an epic Armature overlaps. `SEED=<number> npm run bench -- epics` repeats a run's random graphs.
import { randomInt } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { seconds, withRig } from '../rig.js';

const CHILD_SECONDS = 20;

// A graph lists, for each child, the positions of its blockers.
const CHAIN = [[], [0], [1]];
const FAN = [[], [], [], [], [], []];
const DIAMOND = [[], [0], [0], [1, 2]];
const anyGraph = fc.tuple(
  ...FAN.map((_, child) => fc.subarray([...Array(child).keys()], { maxLength: Math.min(child, 2) })),
);

export default async function epics(options) {
  const seed = Number(process.env.SEED ?? randomInt(2 ** 31));
  const [wide, deep] = [2, 3].map(
    (depth) =>
      fc.sample(
        anyGraph.filter((graph) => longestChain(graph) === depth),
        { seed, numRuns: 1, unbiased: true },
      )[0],
  );
  const time = (graph, config) =>
    withRig(options, async (rig) =>
      rig.runEpic(await rig.fileEpic(await rig.newRepository('epic', config), graph, `sleep ${CHILD_SECONDS}`)),
    );
  const after = (waitSeconds, ...run) => setTimeout(waitSeconds * 1000).then(() => time(...run));

  // The runs mostly sleep, so they overlap. They start apart so that they seldom wake together.
  const [fanMs, fanSerialMs, wideSerialMs, wideMs, chainMs, diamondMs, deepMs] = await Promise.all([
    time(FAN),
    after(10, FAN, { concurrency: 1 }),
    after(13, wide, { concurrency: 1 }),
    after(40, wide),
    after(70, CHAIN),
    after(92, DIAMOND),
    after(108, deep),
  ]);
  const random = (graph) => `${JSON.stringify(graph)}, seed ${seed}`;
  return [
    overChain('chain of 3', CHAIN, chainMs),
    overChain('diamond of 4', DIAMOND, diamondMs),
    overChain('fan of 6', FAN, fanMs),
    overChain(random(wide), wide, wideMs),
    overChain(random(deep), deep, deepMs),
    overSerial('fan of 6', fanMs, fanSerialMs),
    overSerial(random(wide), wideMs, wideSerialMs),
  ];
}

function longestChain(graph) {
  const lengthTo = (child) => 1 + Math.max(0, ...graph[child].map(lengthTo));
  return Math.max(...graph.map((_, child) => lengthTo(child)));
}

function overChain(name, graph, ms) {
  const chainMs = longestChain(graph) * CHILD_SECONDS * 1000;
  return {
    measure: `Epic over its longest chain: ${name}`,
    figure: `${(ms / chainMs).toFixed(2)} (${seconds(ms)})`,
    baseline: seconds(chainMs),
    target: '1.15',
  };
}

function overSerial(name, ms, serialMs) {
  return {
    measure: `Epic against \`"concurrency": 1\`: ${name}`,
    figure: `${(serialMs / ms).toFixed(1)} times faster`,
    baseline: seconds(serialMs),
    target: '2.5 times',
  };
}
