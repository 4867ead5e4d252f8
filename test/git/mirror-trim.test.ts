import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createMirrors } from '../../src/git/mirror.js';
import { trimMirrors } from '../../src/git/mirror-trim.js';
import { bareRepository, shell, temporaryDirectory } from '../sandbox/helpers.js';

test('past the limit the longest idle mirrors are emptied, never one in use, and they fill again (field case 12)', async () => {
  const { directory: cloneUrl, looseCommit } = await bareRepository();
  const directory = join(temporaryDirectory(), 'mirrors');
  expect(await trimMirrors(directory, 1)).toBe(0);
  const mirrors = createMirrors({ directory, identity: async () => ({ name: 'A', email: 'a@example.com' }) });
  async function idleFor(days: number) {
    const mirror = await mirrors.open({ name: `acme/idle-${days}`, cloneUrl, token: async () => 'token' });
    await mirror.fetchCommits([looseCommit]);
    const then = new Date(Date.now() - days * 86_400_000).toISOString();
    await shell(mirror.directory)(`find . -exec touch -d ${then} {} +`);
    return mirror;
  }
  const [busy, recent, old] = [await idleFor(0), await idleFor(5), await idleFor(9)];

  expect(await trimMirrors(directory, 5e6)).toBeCloseTo(4e6, -5);
  expect(await old.has(looseCommit)).toBe(false);
  expect(await trimMirrors(directory, 1)).toBeCloseTo(2e6, -5);
  expect([await busy.has(looseCommit), await recent.has(looseCommit)]).toEqual([true, false]);

  await old.fetchCommits([looseCommit]);
  expect(await old.readFile(looseCommit, 'README')).toBe('hello\n');
});
