import { afterAll, expect, test } from '@jest/globals';
import { commandsCountFrom, noteListing } from '../../src/app/joined.js';
import { Watermarks } from '../../src/store/watermarks.js';
import { startTestRedis } from '../support/redis.js';

const { redis, stop } = await startTestRedis();
afterAll(stop);
const watermarks = new Watermarks(redis);
const LONG_AGO = '2020-01-01T00:00:00Z';
const unchanged = { id: 1, owner: 'acme', createdAt: LONG_AGO, updatedAt: LONG_AGO };
const ageOf = async (repo) => Date.now() - Date.parse(await commandsCountFrom(watermarks, unchanged, repo));

test('a repository joined after the last listing that lacked it, even where the installation shows no change', async () => {
  await noteListing(watermarks, unchanged, ['acme/first', 'acme/returning']);
  await noteListing(watermarks, { ...unchanged, id: 2, owner: 'other' }, ['other/first']);
  await noteListing(watermarks, unchanged, ['acme/first']);
  await noteListing(watermarks, unchanged, ['acme/first', 'acme/returning', 'acme/swept']);

  for (const repo of ['acme/first', 'other/first']) expect(await watermarks.read('added', repo)).toBe(LONG_AGO);
  for (const repo of ['acme/returning', 'acme/swept', 'acme/heard']) expect(await ageOf(repo)).toBeLessThan(120_000);
});
