import { afterAll, afterEach, expect, jest, test } from '@jest/globals';
import type { Ref, RepoName } from '../../src/core/refs.js';
import type { Lane, Summary } from '../../src/core/views/overview.js';
import { withLease } from '../../src/store/lease.js';
import { Overview } from '../../src/store/overview.js';
import { startTestRedis } from '../support/redis.js';

const { redis, stop } = await startTestRedis();
const overview = new Overview(redis);
const started = Date.now();
afterEach(() => jest.restoreAllMocks());
afterAll(stop);

function saveAt(seconds: number, repo: RepoName, lanes: Record<number, Lane>, underWay: Ref[] = [], note = '') {
  jest.spyOn(Date, 'now').mockReturnValue(started + seconds * 1000);
  const summaries = Object.entries(lanes).map(
    ([number, lane]) => ({ ref: `${repo}#${number}`, lane, note }) as Summary,
  );
  return withLease(redis, 'lease', new AbortController().signal, (lease) =>
    overview.save(lease, repo, summaries, underWay),
  );
}

async function listed(repos: RepoName[], lane: Lane, offset = 0, limit = 10) {
  const { total, items } = await overview.list(repos, lane, offset, limit);
  return [total, ...items.map(({ ref }) => ref)];
}

test('a lane is paged across repositories, by when each issue entered it', async () => {
  await saveAt(1, 'a/one', { 1: 'finished' });
  await saveAt(2, 'a/two', { 1: 'finished' });
  await saveAt(3, 'a/one', { 1: 'finished', 2: 'finished' }, [], 'A new note is no new entry.');
  expect(await listed(['a/one', 'a/two'], 'finished')).toEqual([3, 'a/one#2', 'a/two#1', 'a/one#1']);
  expect(await listed(['a/one', 'a/two'], 'finished', 1, 1)).toEqual([3, 'a/two#1']);
});

test('an issue is in one lane at a time, and one that was deleted while at work is dropped', async () => {
  await saveAt(1, 'b/one', { 1: 'working', 2: 'working', 3: 'working' });
  await saveAt(2, 'b/one', { 1: 'stopped' }, ['b/one#2']);
  expect(await listed(['b/one'], 'working')).toEqual([1, 'b/one#2']);
  expect(await listed(['b/one'], 'stopped')).toEqual([1, 'b/one#1']);
});

test('after 30 days what has finished is forgotten, and what is still in review is not', async () => {
  await saveAt(1, 'c/one', { 1: 'finished', 2: 'review' });
  await saveAt(31 * 86_400, 'c/one', { 3: 'finished' }, ['c/one#2']);
  expect(await listed(['c/one'], 'finished')).toEqual([1, 'c/one#3']);
  expect(await listed(['c/one'], 'review')).toEqual([1, 'c/one#2']);
});
