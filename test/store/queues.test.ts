import { afterAll, expect, test } from '@jest/globals';
import { Queues } from '../../src/store/queues.js';
import { log } from '../github/support/scripted-api.js';
import { startTestRedis } from '../support/redis.js';

const { redis, stop } = await startTestRedis();
const queues = new Queues(redis, log);
afterAll(() => queues.close().finally(stop));

test('a run that every pass dispatches is queued once', async () => {
  for (const runId of ['one', 'one', 'two']) await queues.dispatch({ item: 'acme/api#1', runId }, 0);
  expect(await queues.health()).toContainEqual(expect.objectContaining({ name: 'work', waiting: 2 }));
});
