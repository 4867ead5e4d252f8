import { afterAll, expect, jest, test } from '@jest/globals';
import { fenced, withLease } from '../../src/store/lease.js';
import { startTestRedis } from '../support/redis.js';

const { redis, stop } = await startTestRedis();
afterAll(stop);

test('writes that are sent again, because their answers were lost, are made once', async () => {
  await withLease(redis, 'lease', new AbortController().signal, async (lease) => {
    const sent = jest.spyOn(redis, 'eval');
    for (const page of ['one', 'two']) await fenced(redis, lease, [['RPUSH', 'pages', page]]);
    for (const words of [...sent.mock.calls]) expect(await redis.eval(...words)).toBe(1);
  });
  expect(await redis.lrange('pages', 0, -1)).toEqual(['one', 'two']);
  expect(await redis.keys('lease*')).toEqual([]);
});
