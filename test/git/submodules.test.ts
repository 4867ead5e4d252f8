import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PublicMirrors, sourceOf } from '../../src/git/submodules.js';
import { Repository } from './repository.js';

const parent = { name: 'acme/shop', cloneUrl: 'https://github.example/acme/shop.git' } as const;

test.each([
  '../../tools/kit.js',
  'https://GitHub.example/tools/kit.js.git/',
  'git@github.example:tools/kit.js.git',
  'ssh://git@github.example:22/tools/kit.js',
])("%s is fetched from the parent's own GitHub", (url) => {
  expect(sourceOf(url, parent)).toEqual({ name: 'tools/kit.js', cloneUrl: 'https://github.example/tools/kit.js.git' });
});

test.each(['https://elsewhere.example/a/b', 'https://github.example@elsewhere.example/a/b', '/srv/a/b', '../../..'])(
  '%s is not fetched',
  (url) => {
    expect(sourceOf(url, parent)).toBeUndefined();
  },
);

test('a mirror that could not be made is tried again', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'armature-public-'));
  try {
    const remote = Repository.create(join(directory, 'remote.git'));
    const commit = remote.setBranch('main', remote.commit(undefined, { README: 'hello\n' }));
    const source = { name: 'tools/kit', cloneUrl: remote.directory } as const;
    const mirrors = new PublicMirrors(directory);
    writeFileSync(join(directory, 'tools'), 'in the way');
    await expect(mirrors.with(source, commit)).rejects.toThrow('ENOTDIR');

    rmSync(join(directory, 'tools'));
    expect(await (await mirrors.with(source, commit)).text(['show', `${commit}:README`])).toBe('hello');
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
});
