import { expect, test } from '@jest/globals';
import type { Settings } from '../../../src/core/settings/settings.js';
import { commandsFor } from '../../../src/core/thread/project-commands.js';

const manifest = '{"scripts":{"test":"jest"},"devDependencies":{"jest":"30"}}';

test.each<[string, Record<string, string>, Partial<Settings>, string[], string[]]>([
  ['no manifest', {}, {}, [], []],
  ['a lock file', { 'package.json': manifest, 'package-lock.json': '{}' }, {}, ['npm ci'], ['npm test']],
  [
    'no lock file, and a BOM',
    { 'package.json': `\uFEFF${manifest}` },
    {},
    ['npm install --no-package-lock'],
    ['npm test'],
  ],
  [
    "npm's placeholder",
    { 'package.json': '{"scripts":{"test":"echo Error: no test specified && exit 1"}}' },
    {},
    [],
    [],
  ],
  ['a broken manifest', { 'package.json': '{' }, {}, [], ['npm test']],
  ['settings of its own', { 'package.json': manifest }, { setup: [], verify: ['make'] }, [], ['make']],
])('a project with %s gets the right commands', async (_, files, settings, setup, verify) => {
  expect(await commandsFor(settings as Settings, { paths: Object.keys(files), read: async (path) => files[path] })).toEqual({ setup, verify });
});
