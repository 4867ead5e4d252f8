import { setImmediate } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { inBatches } from '../../src/app/batches.js';
import { eventually } from '../support/eventually.js';

test('what arrives during a write goes into the next, and each caller hears how its own write went', async () => {
  const writes: { items: string[]; succeed(): void; fail(error: Error): void }[] = [];
  const add = inBatches<string>((items) => new Promise((succeed, fail) => writes.push({ items, succeed, fail })));
  const heard: string[] = [];
  const call = (item: string) =>
    add([item]).then(
      () => heard.push(`${item} written`),
      () => heard.push(`${item} failed`),
    );

  const first = [call('a'), call('b')];
  await eventually(() => expect(writes).toHaveLength(1));
  const second = [call('c'), call('d')];
  await setImmediate();
  expect(heard).toEqual([]);

  writes[0]!.fail(new Error('Redis is away'));
  await Promise.all(first);
  await eventually(() => expect(writes).toHaveLength(2));
  expect(heard).toEqual(['a failed', 'b failed']);

  writes[1]!.succeed();
  await Promise.all(second);
  expect(writes.map(({ items }) => items.join(''))).toEqual(['ab', 'cd']);
  expect(heard.slice(2)).toEqual(['c written', 'd written']);
});
