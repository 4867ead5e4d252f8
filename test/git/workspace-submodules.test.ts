import { expect, test } from '@jest/globals';
import { sourceOf } from '../../src/git/workspace-submodules.js';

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
