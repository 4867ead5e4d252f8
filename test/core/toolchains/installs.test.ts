import { expect, test } from '@jest/globals';
import type { Settings } from '../../../src/core/settings/settings.js';
import { installsOf } from '../../../src/core/toolchains/installs.js';

const installs = (setup: string[], files: Record<string, string> = {}, lockFiles?: string[]) =>
  installsOf(setup, { lockFiles } as Settings, { paths: Object.keys(files), read: async (path) => files[path] });

test.each(['npm run build', 'npm ci && npm run build', 'yarn build', 'pip install .', 'uv sync --no-editable', 'make'])(
  'a snapshot ends before `%s`, which may read the sources',
  async (command) => {
    expect((await installs(['npm ci --ignore-scripts', command, 'npm ci'])).commands).toEqual([
      'npm ci --ignore-scripts',
    ]);
  },
);

test.each([
  [{ 'package.json': '{"scripts":{"prepare":"husky","build":"tsc"}}' }, false],
  [{ 'packages/api/package.json': '{"scripts":{"postinstall":"prisma generate"}}' }, true],
  [{ 'package.json': '{"dependencies":{"kit":"file:./kit"}}' }, true],
  [{ 'pyproject.toml': 'build-backend = "maturin"' }, true],
  [{ 'setup.py': '' }, true],
])('with %j, whether an install builds from the sources is %s', async (files, readSources) => {
  expect(await installs(['npm ci'], files)).toMatchObject({ readSources });
  expect(await installs(['npm ci --ignore-scripts'], files)).toMatchObject({ readSources: false });
});

test('installs depend on lock files at any depth and on files that they name, not on sources', async () => {
  const { dependOn } = await installs(['pip install -r ./ci/pins.in']);
  const paths = ['web/package-lock.json', 'patches/a.patch', 'ci/pins.in', 'src/cart.py', 'install/notes.md'];
  expect(paths.filter(dependOn)).toEqual(paths.slice(0, 3));
});

test('`lockFiles` vouches for the whole of setup', async () => {
  const { dependOn, ...rest } = await installs(['./bootstrap'], { 'setup.py': '' }, ['deps/']);
  expect(rest).toEqual({ commands: ['./bootstrap'], readSources: false });
  expect(['bootstrap', 'deps/a', 'depsy'].filter(dependOn)).toEqual(['bootstrap', 'deps/a']);
});
