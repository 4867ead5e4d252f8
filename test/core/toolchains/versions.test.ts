import { expect, test } from '@jest/globals';
import { chooseVersion } from '../../../src/core/toolchains/versions.js';
import { recipeOf } from './files.js';

const node = (more = {}) => ({ 'package.json': JSON.stringify({ scripts: { test: 'jest' }, ...more }) });
const python = { 'requirements.txt': '', 'test_a.py': '' };
const brief = ({ name, version, requires, from }) =>
  [name, version, requires && `(${requires})`, from].filter(Boolean).join(' ');
const toolsOf = async (files, settings = {}) => (await recipeOf(files, settings)).tools.map(brief).sort();

test.each([
  [node(), []],
  [{ ...node(), '.nvmrc': '\uFEFF# ours\r\n V20.11.1 \r\n' }, ['node 20.11.1 .nvmrc']],
  [{ ...node({ engines: { node: '>=18' } }), '.nvmrc': 'lts/Iron' }, ['node 20 (>=18) .nvmrc']],
  [{ ...node(), '.nvmrc': 'lts/*' }, ['node 24 .nvmrc']],
  [{ ...node(), '.nvmrc': '$(reboot) 20' }, []],
  [node({ volta: { node: '22.1.0' } }), ['node 22.1.0 package.json']],
  [
    { ...node(), ...python, '.tool-versions': 'nodejs 22.3.0\npython 3.11.9 3.10\nruby 3.3' },
    ['node 22.3.0 .tool-versions', 'python 3.11.9 .tool-versions'],
  ],
  [{ ...node(), 'mise.toml': '[tools]\nnode = { version = "22" }' }, ['node 22 mise.toml']],
  [{ ...node({ packageManager: 'bun@1.2.0' }) }, ['bun 1.2.0 package.json']],
  [{ ...node(), 'bun.lock': '"bun-types": ["bun-types@1.3.5", ""]' }, ['bun 1.3 bun.lock']],
  [node({ devDependencies: { '@web/test-runner': '1' } }), ['chromium package.json']],
  [node({ description: 'Not playwright', keywords: ['puppeteer'] }), []],
  [node({ scripts: { test: 'npm run core', core: 'cargo test' } }), ['rust package.json']],
  [
    { 'pyproject.toml': '[project]\nrequires-python = ">=3.9, !=3.9.1, <3.12"' },
    ['python (>=3.9    <3.12) pyproject.toml'],
  ],
  [{ 'api/go.mod': 'module a\n\ngo 1.22.3\n' }, ['go 1.22 (>=1.22.3) api/go.mod']],
  [{ 'go.mod': 'go 1.22\ntoolchain go1.23.4\n' }, ['go 1.23.4 (>=1.22) go.mod']],
  [
    { 'Cargo.toml': 'rust-version = "1.70"', 'rust-toolchain.toml': '[toolchain]\nchannel = "1.82.0"' },
    ['rust 1.82.0 (>=1.70) rust-toolchain.toml'],
  ],
  [{ 'pom.xml': '<maven.compiler.source>1.8</maven.compiler.source>' }, ['java 8 pom.xml', 'maven pom.xml']],
  [{ 'build.gradle.kts': '', gradlew: '', '.sdkmanrc': 'java=17.0.9-tem' }, ['java 17 .sdkmanrc']],
  [{ Gemfile: "ruby '~> 3.2'", 'spec/a_spec.rb': '' }, ['ruby ^3.2 Gemfile']],
  [
    { 'composer.json': '{"require":{"php":"^7.4|^8.1"}}' },
    ['composer composer.json', 'php (^7.4||^8.1) composer.json'],
  ],
  [
    { 'Shop.sln': '', 'src/Shop/Shop.csproj': '<TargetFramework>net8.0</TargetFramework>' },
    ['dotnet 8.0 src/Shop/Shop.csproj'],
  ],
])('%j needs %j', async (files, tools) => {
  expect(await toolsOf(files)).toEqual(tools);
});

test('`tools` outranks what is inferred, and `image` replaces it all', async () => {
  const files = { ...node(), '.nvmrc': '20' };
  expect(await toolsOf(files, { tools: { nodejs: '22', protobuf: '*' } })).toEqual([
    'node 22 .armature.json',
    'protobuf .armature.json',
  ]);
  expect(await toolsOf(files, { image: 'node:18', tools: { node: '22' } })).toEqual([]);
});

test.each([
  [{ version: '20' }, '20.19.0'],
  [{ version: '20.9.0' }, '20.9.0'],
  [{ version: '20.10.0' }, '20.19.0'],
  [{ version: '20.20.0' }, '20.19.0'],
  [{}, '24.1.0'],
  [{ requires: '<22' }, '20.19.0'],
  [{ requires: '>=25' }, '26.0.0'],
  [{ version: '21', requires: '>=20' }, '24.1.0'],
  [{ version: '18', requires: '>=20' }, '20.9.0'],
  [{ version: '21' }, undefined],
  [{ requires: '>=99' }, undefined],
])('Node %j gets %s', (request, version) => {
  const available = ['26.0.0', '27.0.0rc1', '18.1.0', '24.1.0', '20.19.0', '20.9.0'];
  expect(chooseVersion({ name: 'node', from: '.nvmrc', ...request }, available)).toBe(version);
});

test("a project that lists its own checks gets a folder's tools only if those checks go there", async () => {
  const files = { ...node(), 'android/build.gradle': '', 'api/go.mod': 'go 1.22' };
  expect(await toolsOf(files, { verify: ['npm test', 'make -C ./api'] })).toEqual(['go 1.22 (>=1.22) api/go.mod']);
});
