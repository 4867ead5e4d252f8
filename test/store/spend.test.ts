import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import type { Ref } from '../../src/core/refs.js';
import { Spend } from '../../src/store/spend.js';
import { startTestRedis } from '../support/redis.js';

let server: Awaited<ReturnType<typeof startTestRedis>>;
let spend: Spend;
beforeAll(async () => {
  server = await startTestRedis();
  spend = new Spend(server.redis);
});
beforeEach(() => server.redis.flushall());
afterAll(() => server.stop());

const account = (number: number, capUsd: number, spentUsd = 0) => ({
  ref: `acme/shop#${number}` as Ref,
  capUsd,
  spentUsd,
});

test('requests that race never set aside more than the cap', async () => {
  const meters = Array.from({ length: 20 }, () => spend.meterFor({ item: account(1, 1) }, 100));
  const granted = await Promise.all(meters.map((meter) => meter.reserve(0.3)));
  expect(granted.filter(Boolean)).toHaveLength(3);
});

test("settling frees what was not used, and a dead worker's reservation stays counted", async () => {
  const meter = spend.meterFor({ item: account(1, 1) }, 100);
  await (await meter.reserve(0.9))!.settle(0.1);
  expect(await meter.reserve(0.9)).toBeDefined();
  expect(await spend.meterFor({ item: account(1, 1) }, 100).reserve(0.01)).toBeUndefined();
});

test("an epic's count includes its children, and the meter says which cap refused", async () => {
  const child = (number: number, day = 100) => spend.meterFor({ item: account(number, 3), epic: account(9, 5) }, day);
  await (await child(1).reserve(3))!.settle(2.5);
  await (await child(2).reserve(2))!.settle(2);

  for (const [meter, usd, cap] of [
    [child(1), 1, 'item'],
    [child(3), 1, 'epic'],
    [child(3, 4.6), 0.2, 'day'],
  ] as const) {
    expect([await meter.reserve(usd), meter.refusedBy]).toEqual([undefined, cap]);
  }
  expect([...(await spend.spent(['acme/shop#1', 'acme/shop#3', 'acme/shop#9'])).values()]).toEqual([2.5, 0, 4.5]);
});

test("a count never falls below GitHub's record, and an old record never lowers it", async () => {
  await (await spend.meterFor({ item: account(1, 5000, 4000) }, 100).reserve(1))!.settle(1);
  await spend.meterFor({ item: account(1, 5000, 0) }, 100).reserve(0);
  expect((await spend.spent(['acme/shop#1'])).get('acme/shop#1')).toBe(4001);
});
