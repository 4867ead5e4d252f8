import { expect, test } from '@jest/globals';
import type { Settings } from '../../../src/core/settings/settings.js';
import { installsOf } from '../../../src/core/toolchains/installs.js';
import { commandsOf, filesOf, recipeOf } from './files.js';

const manifest = (more = {}) => JSON.stringify({ scripts: { test: 'jest' }, devDependencies: { jest: '30' }, ...more });
const node = { 'package.json': manifest() };
const tool = (name: string) => `npm install --global --prefix ~/.local ${name}`;
const [VENV, PIP, PYTEST] = ['python3 -m venv .venv', '.venv/bin/pip install', '.venv/bin/python -m pytest'];

test.each<[string, Record<string, string>, string[], string[]]>([
  ['no manifest', {}, [], []],
  ['a lock file', { ...node, 'package-lock.json': '{}' }, ['npm ci'], ['npm test']],
  ['a BOM', { 'package.json': `\uFEFF${manifest()}` }, ['npm install --no-package-lock'], ['npm test']],
  ["npm's placeholder", { 'package.json': '{"scripts":{"test":"echo Error: no test specified && exit 1"}}' }, [], []],
  ['a broken manifest', { 'package.json': '{' }, [], ['npm test']],
  [
    "an older pnpm's lock file",
    { ...node, 'pnpm-lock.yaml': "lockfileVersion: '6.0'\r\n" },
    [tool('pnpm@8'), 'pnpm install --frozen-lockfile'],
    ['pnpm test'],
  ],
  [
    'a pinned pnpm',
    { 'package.json': manifest({ packageManager: 'pnpm@9.1.0+sha512.ab; rm -rf /' }), 'yarn.lock': '' },
    [tool('pnpm@9.1.0'), 'pnpm install --no-lockfile'],
    ['pnpm test'],
  ],
  ['Yarn 1', { ...node, 'yarn.lock': '# v1' }, [tool('yarn@1'), 'yarn install --frozen-lockfile'], ['yarn test']],
  [
    'a later Yarn',
    { ...node, 'yarn.lock': '__metadata:\n' },
    [tool('@yarnpkg/cli-dist@4'), 'yarn install --immutable'],
    ['yarn test'],
  ],
  [
    'requirements',
    { 'requirements-dev.txt': '', 'requirements.txt': '', 'tests/test_cart.py': '' },
    [VENV, `${PIP} -r requirements-dev.txt -r requirements.txt pytest`],
    [PYTEST],
  ],
  [
    'a Python package and no tests',
    { 'pyproject.toml': '[project]' },
    [VENV, `${PIP} -e '.[dev,test,tests,testing]' pytest`],
    [],
  ],
  ['a pyproject.toml that only configures tools', { 'pyproject.toml': '[tool.ruff]' }, [], []],
  [
    'uv',
    { 'uv.lock': '', 'cart_test.py': '' },
    [
      'python3 -m venv ~/.uv',
      '~/.uv/bin/pip install uv',
      '~/.uv/bin/uv sync --frozen --all-extras',
      '~/.uv/bin/uv pip install pytest',
    ],
    [PYTEST],
  ],
  [
    'Poetry',
    { 'poetry.lock': '' },
    [
      'python3 -m venv ~/.poetry',
      '~/.poetry/bin/pip install poetry',
      VENV,
      '~/.poetry/bin/poetry install --all-extras',
      `${PIP} pytest`,
    ],
    [],
  ],
  [
    'Go, Rust and a Makefile',
    { 'go.mod': '', 'Cargo.toml': '', Makefile: 'test:' },
    ['go mod download', 'cargo fetch'],
    ['go test ./...', 'cargo test --workspace'],
  ],
  [
    'a pinned Yarn',
    { 'package.json': manifest({ packageManager: 'yarn@4.10.0' }) },
    [tool('@yarnpkg/cli-dist@4.10'), 'yarn install --no-immutable'],
    ['yarn test'],
  ],
  ['Bun', { ...node, 'bun.lock': '' }, ['bun install --frozen-lockfile'], ['bun run test']],
  [
    'a back end beside a front end, and an example',
    { 'api/go.mod': '', 'web/package.json': manifest(), 'web/pnpm-lock.yaml': '', 'examples/a/Cargo.toml': '' },
    [tool('pnpm@10'), 'cd web && pnpm install --frozen-lockfile', 'cd api && go mod download'],
    ['cd web && pnpm test', 'cd api && go test ./...'],
  ],
  [
    'a workspace whose root has no tests',
    { 'package.json': '{"workspaces":["packages/*"]}', 'yarn.lock': '', 'packages/a/package.json': manifest() },
    [tool('yarn@1'), 'yarn install --frozen-lockfile'],
    ['cd packages/a && yarn run test'],
  ],
  ['tests at the root', { ...node, 'cli/package.json': manifest() }, ['npm install --no-package-lock'], ['npm test']],
  ['only a Makefile', { Makefile: 'test := 1\r\nlint check: all\r\n\techo test:\r\n' }, [], ['make check']],
  ['a Makefile without tests', { Makefile: '.PHONY: test\nall:\n' }, [], []],
])('a project with %s gets the right commands, and a snapshot can hold its setup', async (_, files, setup, verify) => {
  expect(await commandsOf(files)).toEqual({ setup, verify });
  expect((await installsOf(setup, {} as Settings, filesOf(files))).commands).toEqual(setup);
});

test('settings come before inference, even when they are empty', async () => {
  const settings = { setup: [], verify: ['make'] };
  expect(await commandsOf(node, settings)).toEqual(settings);
});

test.each([
  [{ 'src/a.c': '' }, {}, true],
  [{ 'src/a.c': '' }, { verify: [] }, false],
  [{ 'README.md': '', 'install.sh': '' }, {}, false],
])('whether %j with the settings %j lacks a verify is %s', async (files, settings, lacksVerify) => {
  expect(await recipeOf(files, settings)).toMatchObject({ lacksVerify });
});
