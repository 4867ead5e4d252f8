import { test } from '@jest/globals';
import { mayUseDocker } from '../support/docker.js';
import { NEEDS_DOCKER } from '../support/skipped-reporter.js';
import { weather } from './storm.js';

const { CHAOS_SEEDS, CHAOS_FIRST_SEED = 1 } = process.env;
const QUICK_SET = [4, 5];
const SEEDS = CHAOS_SEEDS
  ? Array.from({ length: Number(CHAOS_SEEDS) }, (_, index) => Number(CHAOS_FIRST_SEED) + index)
  : QUICK_SET;
const TIMEOUT_MS = 1_200_000;

for (const seed of SEEDS) {
  const title = `seed ${seed}: the promises outlast a storm, and then the whole epic lands`;
  // Containers take far more of the processor's time, so only every fifth seed has them.
  if (seed % 5 > 0) test.concurrent(title, () => weather(seed, 'process'), TIMEOUT_MS);
  else
    (mayUseDocker ? test.concurrent : test.skip)(`${title} ${NEEDS_DOCKER}`, () => weather(seed, 'docker'), TIMEOUT_MS);
}
