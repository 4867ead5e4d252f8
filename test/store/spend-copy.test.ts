import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from '@jest/globals';
import { TryLater } from '../../src/core/errors.js';
import type { Ref } from '../../src/core/refs.js';
import { Spend } from '../../src/store/spend.js';
import { SpendCopy } from '../../src/store/spend-copy.js';
import { startTestRedis } from '../support/redis.js';

const { redis, stop } = await startTestRedis();
const disk = mkdtempSync(join(tmpdir(), 'armature-test-'));
const ITEM = 'acme/shop#1' as Ref;

beforeEach(async () => {
  await redis.flushall();
  rmSync(disk, { recursive: true });
});
afterAll(async () => {
  rmSync(disk, { recursive: true });
  await stop();
});

function startWorker(name: string) {
  const copy = new SpendCopy(redis, join(disk, name));
  const spend = new Spend(redis, copy);
  return { copy, spend, meter: spend.meterFor({ item: { ref: ITEM, capUsd: 5, spentUsd: 0 } }, 100) };
}

/** As if every worker had had its time to restore what it knows. */
async function age(...workers: ReturnType<typeof startWorker>[]) {
  for (const { copy } of workers) await copy.sync();
  await redis.del('armature:v1:life:young');
}

test("an emptied Redis gets an item's and the day's spend back, even from a worker that was killed since", async () => {
  const first = startWorker('first');
  await age(first);
  await (await first.meter.reserve(4))!.settle(3);
  await first.copy.sync();

  await redis.flushall();
  const second = startWorker('second');
  await age(second, startWorker('first'));
  expect(await second.spend.spent([ITEM])).toEqual(new Map([[ITEM, 3]]));
  expect((await second.spend.byDay()).at(-1)!.usd).toBe(3);
  expect(await second.meter.reserve(2.5)).toBeUndefined();
});

test('a request that was under way counts at its worst, and once', async () => {
  const worker = startWorker('only');
  await age(worker);
  const reservation = await worker.meter.reserve(4);

  await redis.flushall();
  await age(startWorker('only'));
  await reservation!.settle(3);
  expect(await worker.spend.spent([ITEM])).toEqual(new Map([[ITEM, 4]]));
});

test('nothing is spent on the word of a Redis that the other workers have had no time to restore', async () => {
  const worker = startWorker('only');
  await age(worker);
  await redis.flushall();
  await expect(worker.meter.reserve(1)).rejects.toThrow(TryLater);
  await age(worker);
  expect(await worker.meter.reserve(5)).toBeDefined();
});

test('a request that is the first to meet an emptied Redis takes nothing off the count', async () => {
  const worker = startWorker('only');
  await age(worker);
  await (await worker.meter.reserve(3))!.settle(3);
  await worker.copy.sync();

  await redis.flushall();
  await expect(worker.meter.reserve(2)).rejects.toThrow(TryLater);
  expect(await worker.spend.spent([ITEM])).toEqual(new Map([[ITEM, 3]]));
});

test('a request that fails because the copy cannot be written keeps none of the budget', async () => {
  const worker = startWorker('only');
  await age(worker);
  rmSync(disk, { recursive: true });
  await expect(worker.meter.reserve(4)).rejects.toThrow('ENOENT');

  expect(await startWorker('only').meter.reserve(5)).toBeDefined();
});
