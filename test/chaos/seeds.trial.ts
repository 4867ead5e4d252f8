import { test } from '@jest/globals';
import { mayUseDocker } from '../support/docker.js';
import { NEEDS_DOCKER } from '../support/skipped-reporter.js';
import { runSeed } from './storm.js';

const { CHAOS_SEEDS, CHAOS_FIRST_SEED } = process.env;
const SEEDS = Array.from({ length: Number(CHAOS_SEEDS || 10) }, (_, index) => Number(CHAOS_FIRST_SEED || 1) + index);
const TIMEOUT_MS = 1_200_000;

for (const seed of SEEDS) {
  const title = `seed ${seed}: the promises outlast a storm, and then the whole epic lands`;
  // Containers take far more of the processor's time, so only every fifth seed has them.
  if (seed % 5 > 0) test.concurrent(title, () => runSeed(seed, 'process'), TIMEOUT_MS);
  else
    (mayUseDocker ? test.concurrent : test.skip)(`${title} ${NEEDS_DOCKER}`, () => runSeed(seed, 'docker'), TIMEOUT_MS);
}
