import { afterAll, expect, test } from '@jest/globals';
import { openIngress } from '../../src/app/ingress.js';
import { SILENT } from '../../src/app/operations/connection.js';
import { Inbox } from '../../src/store/inbox.js';
import { startTestRedis } from '../support/redis.js';

const { url, redis, stop } = await startTestRedis();
const ingress = await openIngress(url, SILENT);
const inbox = new Inbox(redis);
afterAll(async () => {
  await ingress.close();
  await stop();
});

test('a burst of deliveries is all counted, with one job for each repository and each card', async () => {
  const before = await inbox.versions(['acme/web#1', 'acme/web#3']);

  await Promise.all([
    ...[1, 2, 1].map((issue) => ingress.take([{ kind: 'repository', repo: 'acme/web', issue }])),
    ingress.take([{ kind: 'repository', repo: 'acme/api' }]),
    ...['I_1', 'I_1'].map((issueId) => ingress.take([{ kind: 'card', installationId: 1, issueId }])),
    ingress.take([]),
  ]);

  expect(Object.fromEntries(await inbox.read('acme/web'))).toEqual({ 1: '2', 2: '1' });
  expect(Object.fromEntries(await inbox.read('acme/api'))).toEqual({ 0: '1' });
  const after = await inbox.versions(['acme/web#1', 'acme/web#3']);
  expect([...after.keys()].filter((ref) => after.get(ref) !== before.get(ref))).toEqual(['acme/web#1']);
  expect(await ingress.queues.health()).toContainEqual(expect.objectContaining({ name: 'control', waiting: 3 }));
});

test('comments in a flood wait for a shared pass, and a stop does not', async () => {
  const place = { kind: 'repository', repo: 'acme/flood', issue: 1 } as const;
  const isQueued = async () => (await redis.keys('*:de:reconcile acme/flood')).length > 0;
  await ingress.take(Array(30).fill({ ...place, canWait: true }));
  expect(await isQueued()).toBe(true);
  await redis.del(await redis.keys('*:de:reconcile acme/flood'));

  await ingress.take(Array(70).fill({ ...place, canWait: true }));
  expect([await isQueued(), (await inbox.read('acme/flood')).get(1)]).toEqual([false, '100']);
  expect(await redis.keys('*:de:wake acme/flood *')).toHaveLength(1);

  await ingress.take([place]);
  expect(await isQueued()).toBe(true);
});
