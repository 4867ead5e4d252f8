import { afterAll, expect, test } from '@jest/globals';
import { noteJoined, noteListing } from '../../src/app/joined.js';
import { Bookmarks } from '../../src/store/bookmarks.js';
import { startTestRedis } from '../support/redis.js';

const { redis, stop } = await startTestRedis();
afterAll(stop);
const bookmarks = new Bookmarks(redis);
const LONG_AGO = '2020-01-01T00:00:00Z';
const unchanged = { id: 1, owner: 'acme', createdAt: LONG_AGO, updatedAt: LONG_AGO };
const ageOf = async (repo) => Date.now() - Date.parse(await bookmarks.read('added', repo));

test('a repository joined after the last listing that lacked it, even where the installation shows no change', async () => {
  await noteListing(bookmarks, unchanged, ['acme/first', 'acme/returning']);
  await noteListing(bookmarks, { ...unchanged, id: 2, owner: 'other' }, ['other/first']);
  await noteListing(bookmarks, unchanged, ['acme/first']);
  await noteListing(bookmarks, unchanged, ['acme/first', 'acme/returning', 'acme/swept']);
  await noteJoined(bookmarks, unchanged, 'acme/heard');

  for (const repo of ['acme/first', 'other/first']) expect(await bookmarks.read('added', repo)).toBe(LONG_AGO);
  for (const repo of ['acme/returning', 'acme/swept', 'acme/heard']) expect(await ageOf(repo)).toBeLessThan(120_000);
});
