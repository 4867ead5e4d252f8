import { expect, test } from '@jest/globals';
import { namedSourcesOf } from '../../src/core/named-sources.js';

const ID = '0123456789abcdef0123456789abcdef01234567';
const LIB = 'https://github.com/tools/lib';
const FILE = 'https://files.example/kit-1.0.tar.gz';

/** Each repository as its URL and revisions, and then each file. */
async function named(files: Record<string, string>) {
  const sources = await namedSourcesOf({ paths: Object.keys(files), read: async (path) => files[path] });
  return [...sources.repositories.map(({ url, revisions }) => [url, ...revisions].join(' ')), ...sources.files];
}

test.each([
  ['tools/lib', [LIB]],
  ['tools/lib#workspace=@tools/part', [LIB]],
  ['github:tools/lib#release/1.x', [`${LIB} release/1.x`]],
  ['gitlab:tools/lib#semver:^1', ['https://gitlab.com/tools/lib']],
  [`${LIB}#v1`, [`${LIB} v1`]],
  [`git+ssh://git@github.com:tools/lib.git#${ID}`, [`${LIB}.git ${ID}`]],
  ['git+ssh://git@git.example:2222/a/b/c', ['https://git.example/a/b/c']],
  ['git://github.com/tools/lib.git', [`${LIB}.git`]],
  ['git+https://t0ken:x@git.example/lib', ['https://git.example/lib']],
  [`${FILE}?v=1#sha`, [`${FILE}?v=1`]],
  ...['^1.0.0', 'npm:@tools/lib@1', 'file:../lib', '../lib', 'workspace:*', 'git+file:///srv/lib.git', 'https://'].map(
    (spec): [string, string[]] => [spec, []],
  ),
])('in package.json, %s', async (spec, expected) => {
  const manifest = { main: 'dist/index.js', homepage: 'https://example.com/', devDependencies: { lib: spec } };
  expect(await named({ 'web/package.json': JSON.stringify(manifest, null, 2) })).toEqual(expected);
});

test.each([
  [
    'package-lock.json',
    `{"a": {"version": "1.0.0", "resolved": "git+ssh://git@github.com/tools/lib.git#${ID}"},
      "b": {"resolved": "${FILE}", "funding": {"url": "https://outsider.example/a"}}, "c": {"resolved": "packages/c"}}`,
  ],
  ['yarn.lock', `a@tools/lib:\n  resolved "git+${LIB}.git#${ID}"\n\nb@1:\n  resolved "${FILE}#${ID}"\n`],
  ['yarn.lock', `  resolution: "@a/a@${LIB}.git#workspace=%40a%2Fa&commit=${ID}"\n  resolution: "b@${FILE}"\n`],
  ['pnpm-lock.yaml', `resolution: {commit: ${ID}, repo: git@github.com:tools/lib.git, type: git}\n{tarball: ${FILE}}`],
  ['bun.lock', `"a": ["@a/a@git+${LIB}.git#${ID}", {}],\n"b": ["b@${FILE}", {}],\n"c": ["c@1.0.0", ""]`],
  ['requirements/dev.txt', `# https://outsider.example/a\n-e git+${LIB}.git@${ID}#egg=a\n${FILE} ; os_name\n`],
  ['pyproject.toml', `Home = "https://example.com"\ndependencies = ["a @ git+${LIB}.git@${ID}", "b[x] @ ${FILE}"]`],
  ['pyproject.toml', `a = { git = "${LIB}.git", rev = "${ID}" }\nb = { url = "${FILE}" }`],
  ['uv.lock', `source = { git = "${LIB}.git?tag=v1#${ID}" }\nsource = { url = "${FILE}" }`],
  [
    'poetry.lock',
    `type = "git"\nurl = "${LIB}.git"\nreference = "v1"\nresolved_reference = "${ID}"\n\ntype = "url"\nurl = "${FILE}"`,
  ],
  ['Pipfile.lock', `{"a": {"git": "${LIB}.git", "ref": "${ID}"}, "b": {"file": "${FILE}"}}`],
  [
    'composer.lock',
    `{"source": {"type": "git", "url": "${LIB}.git", "reference": "${ID}"},
      "dist": {"type": "tar", "url": "${FILE.replaceAll('/', '\\/')}"},
      "funding": [{"type": "custom", "url": "https://outsider.example/a"}]}`,
  ],
])('%s names a repository and a file', async (path, text) => {
  expect(await named({ [path]: text })).toEqual([`${LIB}.git ${ID}`, FILE]);
});

test.each([
  ['Cargo.toml', `repository = "https://example.com/a.git"\nlib = { git = "${LIB}", tag = "v1" }`, LIB],
  ['Cargo.lock', `source = "registry+https://example.com/index"\nsource = "git+${LIB}?tag=v1#${ID}"`, `${LIB} ${ID}`],
  ['Gemfile', `source 'https://rubygems.org'\ngem 'lib', github: 'tools/lib'`, LIB],
  ['Gemfile', `gem "lib", :git => "git@github.com:tools/lib"`, LIB],
  ['Gemfile', `git '${LIB}' do\nend`, LIB],
  ['Gemfile.lock', `GIT\n  remote: ${LIB}\n  revision: ${ID}\n\nGEM\n  remote: https://example.com/`, `${LIB} ${ID}`],
  ['gradle/wrapper/gradle-wrapper.properties', `distributionUrl=${FILE.replace(':', '\\:')}`, FILE],
])('%s names one source', async (path, text, expected) => {
  expect(await named({ [path]: text })).toEqual([expected]);
});

test('all that is said of one repository is joined, and other files say nothing', async () => {
  const needing = (spec: string) => JSON.stringify({ dependencies: { lib: spec } });
  const files = {
    'package.json': needing('tools/lib#v1'),
    'web/package.json': needing('git@github.com:Tools/Lib.git#v2'),
    'node_modules/a/package.json': needing('outsider/a'),
    'README.md': needing('outsider/b'),
  };
  expect(await named(files)).toEqual([`${LIB} v1 v2`]);
});
