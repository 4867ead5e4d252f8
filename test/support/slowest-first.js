import TestSequencer from '@jest/test-sequencer';

/** A new machine has no timings, and Jest then goes by size, which leaves short files that wait for minutes until last. */
export default class SlowestFirst extends TestSequencer {
  sort(tests) {
    const rank = ({ path }) => Number(path.includes('/test/scenarios/'));
    return super.sort(tests).toSorted((one, other) => rank(other) - rank(one));
  }
}
