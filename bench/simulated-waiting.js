// Loaded into the service. Where its pacer would have it wait, the pacer's clock and GitHub's both jump ahead instead.
import { RedisRateLimiter } from '../dist/store/rate-limiter.js';

const { take } = RedisRateLimiter.prototype;
let skipped = 0;
let lastTurn = Promise.resolve();

RedisRateLimiter.prototype.take = function takeWithoutWaiting(key, rules) {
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
