// Loaded into the service. Where its pacer would have it wait, the pacer's clock and GitHub's both jump ahead instead.
import { RedisPacer } from '../dist/store/pacer.js';

const { take } = RedisPacer.prototype;
let skipped = 0;
let lastTurn = Promise.resolve();

RedisPacer.prototype.take = function takeWithoutWaiting(key, rules) {
  this.now = () => Date.now() + skipped;
  lastTurn = lastTurn.then(async () => {
    for (let waitMs = await take.call(this, key, rules); waitMs > 0; waitMs = await take.call(this, key, rules)) {
      await fetch(`${process.env.CLOCK_URL}/${waitMs}`);
      skipped += waitMs;
    }
    return 0;
  });
  return lastTurn;
};
