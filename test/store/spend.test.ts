import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { TryLater } from '../../src/core/errors.js';
import type { Ref } from '../../src/core/refs.js';
import { LAPSE_MS, Spend } from '../../src/store/spend.js';
import { startTestRedis } from '../support/redis.js';

let server: Awaited<ReturnType<typeof startTestRedis>>;
let spend: Spend;
beforeAll(async () => {
  server = await startTestRedis();
  spend = new Spend(server.redis);
});
beforeEach(async () => {
  await server.redis.flushall();
  jest.useFakeTimers({ now: Date.UTC(2030, 0, 1), doNotFake: ['nextTick', 'setImmediate'] });
});
afterEach(() => void jest.useRealTimers());
afterAll(() => server.stop());

const account = (number: number, capUsd: number, spentUsd = 0) => ({
  ref: `acme/shop#${number}` as Ref,
  capUsd,
  spentUsd,
});

test('requests that race never set aside more than the cap', async () => {
  const meters = Array.from({ length: 20 }, () => spend.meterFor({ item: account(1, 1) }, 100));
  const granted = await Promise.all(meters.map((meter) => meter.reserve(0.3).catch(() => undefined)));
  expect(granted.filter(Boolean)).toHaveLength(3);
});

test("a request that only its siblings' reservations keep out is told to wait, and fits once they settle", async () => {
  const child = (number: number) => spend.meterFor({ item: account(number, 3), epic: account(9, 1) }, 100);
  const [first, second] = [child(1), child(2)];
  const reservation = await first.reserve(0.9);

  await expect(second.reserve(0.5)).rejects.toThrow(TryLater);
  expect(second).toMatchObject({ contended: true, refusal: undefined });
  expect(await second.reserve(0)).toBeDefined();

  await reservation!.settle(0.1);
  expect(await second.reserve(0.9)).toBeDefined();
  expect([await first.reserve(0.91), first.refusal]).toEqual([undefined, { cap: 'epic' }]);
});

describe('a reservation', () => {
  const accounts = (spentUsd = 0) => ({ item: account(1, 1, spentUsd), epic: account(9, 5, spentUsd) });
  const shown = async () => [
    ...(await spend.spent(['acme/shop#1', 'acme/shop#9'])).values(),
    (await spend.byDay()).at(-1)!.usd,
  ];

  test('is no cost for as long as its worker lives', async () => {
    const reservation = await spend.meterFor(accounts(), 100).reserve(0.6);
    jest.advanceTimersByTime(4 * LAPSE_MS);
    expect(await shown()).toEqual([0, 0, 0]);
    await reservation!.settle(0.1);
    jest.advanceTimersByTime(LAPSE_MS);
    jest.setSystemTime(Date.now() + LAPSE_MS);
    expect(await shown()).toEqual([0.1, 0.1, 0.1]);
  });

  test("of a silent worker becomes cost, once, though GitHub's record then repeats it", async () => {
    await spend.meterFor(accounts(), 100).reserve(0.6);
    jest.setSystemTime(Date.now() + LAPSE_MS);
    expect(await shown()).toEqual([0.6, 0.6, 0.6]);

    const successor = spend.meterFor(accounts(0.6), 100);
    expect([await successor.reserve(0.5), successor.refusal]).toEqual([undefined, { cap: 'item' }]);
    expect(await shown()).toEqual([0.6, 0.6, 0.6]);
  });

  test('of a worker that wakes again is replaced by the real cost', async () => {
    const reservation = await spend.meterFor(accounts(), 100).reserve(0.6);
    jest.setSystemTime(Date.now() + LAPSE_MS);
    await reservation!.settle(0.2);
    expect(await shown()).toEqual([0.2, 0.2, 0.2]);
  });
});

test('a count that release 0.1 stored keeps what it had spent and what its dead workers held', async () => {
  await server.redis.hset('armature:v1:spend:acme/shop#1', { spent: 250_000, held: 500_000 });
  const meter = spend.meterFor({ item: account(1, 1, 0.25) }, 100);
  expect(await meter.reserve(0.26)).toBeUndefined();
  await (await meter.reserve(0.25))!.settle(0.1);
  expect((await spend.spent(['acme/shop#1'])).get('acme/shop#1')).toBe(0.85);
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
    expect([await meter.reserve(usd), meter.refusal?.cap]).toEqual([undefined, cap]);
  }
  expect([...(await spend.spent(['acme/shop#1', 'acme/shop#3', 'acme/shop#9'])).values()]).toEqual([2.5, 0, 4.5]);
});

test("a count never falls below GitHub's record, and an old record never lowers it", async () => {
  await (await spend.meterFor({ item: account(1, 5000, 4000) }, 100).reserve(1))!.settle(1);
  await spend.meterFor({ item: account(1, 5000, 0) }, 100).reserve(0);
  expect((await spend.spent(['acme/shop#1'])).get('acme/shop#1')).toBe(4001);
});
