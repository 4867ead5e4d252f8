import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { lockDirectory } from '../../src/store/directory-lock.js';
import { temporaryDirectory } from '../sandbox/helpers.js';

test('of many that ask at once one gets the lock, however long the path, until it lets go', async () => {
  const directory = join(temporaryDirectory(), 'a long name, 说明 '.repeat(10));
  for (let round = 0; round < 3; round++) {
    const locks = (await Promise.all(Array.from({ length: 6 }, () => lockDirectory(directory)))).filter(Boolean);
    expect(locks).toHaveLength(1);
    await locks[0]!.release();
  }
});
