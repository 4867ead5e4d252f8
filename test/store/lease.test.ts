import { once } from 'node:events';
import { afterAll, expect, test } from '@jest/globals';
import { Inbox, possibleStopsIn } from '../../src/store/inbox.js';
import { fenced, LeaseLost, withLease } from '../../src/store/lease.js';
import { RedisRateLimiter } from '../../src/store/rate-limiter.js';
import { startTestRedis } from '../support/redis.js';

const { redis, stop } = await startTestRedis();
const never = new AbortController().signal;
afterAll(stop);

test('a lease that was taken over writes nothing more, and its signal says so', async () => {
  await withLease(redis, 'lease', never, async (first) => {
    await fenced(redis, first, [['SET', 'by', 'first']]);
    await withLease(redis, 'lease', never, (second) => fenced(redis, second, [['APPEND', 'by', ', second']]));
    await expect(fenced(redis, first, [['SET', 'by', 'late']])).rejects.toThrow(LeaseLost);
    if (!first.signal.aborted) await once(first.signal, 'abort');
  });
  expect(await redis.get('by')).toBe('first, second');
});

test('an issue that is enqueued again during a pass stays in the inbox', async () => {
  const inbox = new Inbox(redis);
  await inbox.add([1, 2].map((issue) => ({ repo: 'acme/api', issue })));
  const taken = await inbox.read('acme/api');
  await inbox.add([{ repo: 'acme/api', issue: 2 }]);
  expect(await inbox.addedSince('acme/api', taken)).toMatchObject([{ key: { repo: 'acme/api', issue: 2 } }]);
  await inbox.remove('acme/api', taken);
  expect(await inbox.read('acme/api')).toMatchObject([{ key: { issue: 2 } }]);
});

test('a routine key is no stop, and hides none on the same issue', async () => {
  const inbox = new Inbox(redis);
  const [news, stopped] = [1, 2].map((issue) => ({ repo: 'acme/web', issue }));
  await inbox.add([stopped]);
  await inbox.add([news, stopped], true);
  const added = await inbox.addedSince('acme/web', []);
  expect([added.length, possibleStopsIn(added)]).toEqual([3, [stopped]]);
  await inbox.remove('acme/web', added);
  expect(await inbox.read('acme/web')).toEqual([]);
});

test('workers share one allowance, by its tightest rule', async () => {
  let now = 1_000_000;
  const [one, other] = [new RedisRateLimiter(redis, () => now), new RedisRateLimiter(redis, () => now)];
  const rules = [
    { limit: 2, windowMs: 10_000 },
    { limit: 3, windowMs: 60_000 },
  ];
  expect([await one.take('writes', rules), await other.take('writes', rules), await one.take('writes', rules)]).toEqual(
    [0, 0, 10_000],
  );
  now += 10_000;
  expect([await other.take('writes', rules), await one.take('writes', rules)]).toEqual([0, 50_000]);

  await one.pause('reads', 30_000);
  expect(await other.take('reads', [])).toBe(30_000);
});
