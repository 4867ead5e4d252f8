// Git repositories and files that come from no registry: real git and npm, the gateway, and a stand-in for the hosts.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { execa } from 'execa';
import { ProxyAgent, request } from 'undici';
import { packageSourcesOf } from '../../src/app/work/package-sources.js';
import { Gateway } from '../../src/gateway/gateway.js';
import { parseRegistry, Registries } from '../../src/gateway/packages/registries.js';
import { mirrorDependency } from '../../src/git/dependencies.js';
import { PublicMirrors } from '../../src/git/submodules.js';
import { packageAccess } from '../../src/sandbox/docker/package-access.js';
import { afterTest, bareRepository, eventually, recordingLog, temporaryDirectory } from '../sandbox/helpers.js';
import { divert, PUBLIC_ADDRESS } from './divert.js';
import { redirect, startStandIn } from './stand-in.js';

const LIB = 'https://github.com/tools/lib';
const REFS = 'info/refs?service=git-upload-pack';
const SOME_COMMIT = 'ab'.repeat(20);
const needing = (...specs: string[]) => ({ 'package.json': JSON.stringify({ dependencies: { ...specs } }) });

/** Hosts under `.internal` are on loopback, and the project's own GitHub is one of them. */
async function world() {
  const hosts = await startStandIn(temporaryDirectory());
  afterTest(hosts.close);
  afterTest(divert(hosts));
  Object.assign(process.env, hosts.env);
  const publicMirrors = new PublicMirrors(temporaryDirectory());
  const lib = await hosts.repository(LIB, { 'package.json': '{"name":"lib","version":"1.0.0"}', 'index.js': '' });

  async function sandbox(files: Record<string, string>, listed: string[] = []) {
    const read = jest.fn(async (path: string) => files[path]);
    const repository = { name: 'acme/shop', cloneUrl: 'https://github.internal/acme/shop.git' };
    const run: any = { assignment: { repository }, deps: { submodules: { publicMirrors, allowed: [] } } };
    const sources = await packageSourcesOf(run, { paths: Object.keys(files), read });
    const registries = new Registries(listed.map(parseRegistry), async (host) => [
      host.endsWith('.internal') ? { address: '127.0.0.1', family: 4 } : PUBLIC_ADDRESS,
    ]);
    const gateway = new Gateway({ labels: {}, repositories: {}, sources }, { log: recordingLog(), registries });
    const [gatewayUrl, certificate] = [await gateway.listen(), await gateway.certificate()];
    const dispatcher = new ProxyAgent({ uri: gatewayUrl, requestTls: { ca: certificate } });
    afterTest(() => Promise.all([dispatcher.destroy(), gateway.close()]));

    const cwd = temporaryDirectory();
    const access = packageAccess({ gatewayUrl, certificate, npmRegistry: undefined, sources });
    for (const [path, content] of Object.entries({ ...files, ...access.files })) {
      writeFileSync(join(cwd, basename(path)), content);
    }
    const env = { ...JSON.parse(JSON.stringify(access.env).replaceAll('/dev/shm', cwd)), PATH: process.env.PATH };
    const options = { cwd, env: { ...env, HOME: cwd }, extendEnv: false, reject: false, all: true };
    return {
      gateway,
      read,
      sh: async (script: string) => (await execa('sh', ['-ec', script], options)).all,
      async ask(url: string, more: object = {}) {
        const { statusCode, body } = await request(url, { ...more, dispatcher });
        return `${statusCode} ${await body.text()}`;
      },
    };
  }
  return { hosts, lib, sandbox };
}

test.each([
  `${LIB}.git`,
  'https://github.com/Tools/LIB/',
  'git@github.com:tools/lib.git',
  'ssh://git@github.com:22/tools/lib',
])('a named repository is cloned as %s, with its tags and its default branch', async (url) => {
  const { sh } = await (await world()).sandbox(needing('tools/lib#v1'));
  const shown = await sh(
    `git clone -q ${url} lib; cd lib; git branch --show-current; git tag; git remote get-url origin`,
  );
  expect(shown).toBe(`trunk\nv1\n${url}`);
});

test("a repository's host hears nothing of what the sandbox sent, and a push is refused", async () => {
  const { hosts, sandbox } = await world();
  const { sh, gateway } = await sandbox(needing('github:tools/lib'));
  await sh(
    `git -c http.extraHeader='x-note: secret' -c http.userAgent=secret clone -q https://secret@github.com/TOOLS/lib`,
  );
  const heard = hosts.heard.length;
  expect(await sh(`cd lib; git fetch -q origin ${SOME_COMMIT} || git fetch -q origin secret`)).toContain('remote ref');
  expect(await sh('cd lib; git push origin trunk:secret')).toContain('read-only');
  expect(await sh('cd lib; git push git@github.com:tools/lib trunk:secret')).toContain('read-only');

  expect(hosts.heard).toHaveLength(heard);
  expect(hosts.heard[0]!.url).toBe(`${LIB}/${REFS}`);
  expect(JSON.stringify(hosts.heard)).not.toMatch(/secret|TOOLS|authorization/);
  expect(gateway.takeRefusals()).toEqual([expect.stringContaining('read-only')]);
});

test('nothing is read or fetched until a sandbox asks for what no registry has', async () => {
  const { hosts, sandbox } = await world();
  const { ask, read } = await sandbox(needing('tools/lib'));
  hosts.pages.set('https://registry.npmjs.org/left', '{}');
  expect(await ask('https://registry.npmjs.org/left')).toBe('200 {}');
  expect([read.mock.calls.length, hosts.heard.length]).toEqual([0, 1]);
  await Promise.all([ask(`${LIB}/${REFS}`), ask(`${LIB}.git/${REFS}`)]);
  expect(read).toHaveBeenCalledTimes(1);
  expect(hosts.heard.filter(({ headers }) => headers['user-agent'] === 'Armature')).toHaveLength(1);
});

test('a later sandbox sees new commits, and a locked commit that no branch has', async () => {
  const { lib, sandbox } = await world();
  await (await sandbox(needing('tools/lib'))).sh(`git ls-remote ${LIB}`);
  await lib.git('commit', '--allow-empty', '--message=Newer');
  const loose = await lib.git('commit-tree', '-m', 'Loose', 'HEAD^{tree}');
  const { sh } = await sandbox(needing(`tools/lib#${loose}`, `tools/lib#${SOME_COMMIT}`));
  const log = 'git log --no-walk=unsorted --format=%s HEAD FETCH_HEAD';
  expect(await sh(`git clone -q ${LIB}; cd lib; git fetch -q origin ${loose}; ${log}`)).toBe('Newer\nLoose');
});

test('npm installs a GitHub shorthand that has no lock file, and locks it to its own URL', async () => {
  const { hosts, lib, sandbox } = await world();
  await lib.git('archive', '--prefix=lib/', '--output=lib.tgz', 'HEAD');

  hosts.pages.set(
    `https://codeload.github.com/tools/lib/tar.gz/${lib.commit}`,
    readFileSync(join(lib.directory, 'lib.tgz')),
  );
  const { sh, gateway } = await sandbox({ 'package.json': '{"dependencies":{"lib":"github:tools/lib#v1"}}' });
  const install = 'npm install --allow-git=all --silent; rm -r node_modules .npm; npm ci --allow-git=all --silent';
  expect(await sh(`${install}; cat node_modules/lib/index.js package-lock.json`)).toContain(`lib.git#${lib.commit}`);
  expect(gateway.takeRefusals()).toEqual([]);
});

test("an archive is served only for a named revision or the repository's own commit", async () => {
  const { hosts, lib, sandbox } = await world();
  hosts.fallback = ({ href }) => href;
  const { ask } = await sandbox(needing('tools/lib#v1'));
  const codeload = 'https://codeload.github.com/tools/lib/tar.gz';
  expect(await ask('https://api.github.com/repos/TOOLS/lib/tarball/v1')).toMatch(/^200 .*\/tools\/lib\/tarball\/v1$/);
  expect(await ask(`${codeload}/${lib.commit}`)).toBe(`200 ${codeload}/${lib.commit}`);
  expect(await ask(`${LIB}/archive/v1.tar.gz`)).toBe(`200 ${LIB}/archive/v1.tar.gz`);
  expect(await ask(LIB, { method: 'HEAD' })).toBe('200 ');

  const heard = hosts.heard.length;
  for (const url of [`${codeload}/secret`, `${codeload}/${SOME_COMMIT}`, `${codeload}/v1?secret`, `${LIB}/issues`]) {
    expect(await ask(url)).toMatch(/^403 /);
  }
  expect(hosts.heard).toHaveLength(heard);
});

test('a repository that is not named is refused with two ways to mend it, and listing it is one', async () => {
  const { hosts, sandbox } = await world();
  const { sh, gateway } = await sandbox(needing('tools/other'));
  expect(await sh('git clone -q git@github.com:tools/lib.git')).toContain('403');
  expect(gateway.takeRefusals()).toEqual([
    expect.stringMatching(/^Armature's gateway refuses github\.com\/tools\/lib: .*name it there.*PACKAGE_HOSTS\.$/),
  ]);
  expect(hosts.heard).toEqual([]);

  const allowed = await sandbox({}, ['t0ken@github.com/tools/lib']);
  expect(await allowed.sh(`git clone -q ${LIB}.git; ls lib`)).toContain('index.js');
  expect(JSON.stringify(hosts.heard)).not.toContain('t0ken');
});

test('a renamed repository is followed, and one that is private or down is named as such', async () => {
  const { hosts, sandbox } = await world();
  hosts.pages.set(`https://github.com/old/lib/${REFS}`, redirect(`${LIB}/${REFS}`));
  hosts.pages.set(`https://github.com/old/down/${REFS}`, (response) => response.writeHead(503).end());
  const { sh, ask } = await sandbox(needing('old/lib', 'old/down', 'old/private'));
  expect(await sh('git clone -q https://github.com/old/lib; ls lib')).toContain('index.js');
  expect(await ask(`https://github.com/old/private/${REFS}`)).toContain('old/private: it is no public git repository.');
  expect(await ask(`https://github.com/old/down/${REFS}`)).toContain('could not reach github.com (HTTP 503).');

  await hosts.repository('https://github.com/old/down', { 'back.txt': '' });
  expect(await ask(`https://github.com/old/down/${REFS}`)).toContain('refs/heads/trunk');
});

test('a named file is fetched at exactly its URL, with nothing of the request', async () => {
  const { hosts, sandbox } = await world();
  const file = 'https://files.example/kit-1.0.tgz';
  hosts.pages.set(`${file}?raw=1`, redirect('https://cdn.example/kit')).set('https://cdn.example/kit', 'the kit');
  const { ask } = await sandbox(needing(`${file}?raw=1`));
  const headers = { accept: 'secret', 'user-agent': 'secret', range: 'bytes=1-', 'if-none-match': 'secret' };
  expect(await ask(`${file}?secret`, { headers })).toBe('200 the kit');
  expect(Object.keys(hosts.heard[0]!.headers).sort()).toEqual(['connection', 'host', 'user-agent']);

  expect(await ask(`${file}/secret`)).toMatch(/^403 .*refuses files\.example\/kit-1\.0\.tgz\/secret: .*name it there/);
  expect(await ask(`${file}?raw=1`, { method: 'PUT', body: 'secret' })).toContain('read-only');
  await expect(ask('https://cdn.example/kit')).rejects.toThrow('403');
  expect(hosts.heard).toHaveLength(2);
  expect(JSON.stringify(hosts.heard)).not.toContain('secret');
});

test.each([
  ['a file at a private address', 'https://vault.internal/a.tgz', 'private'],
  ['a repository at a private address', 'https://vault.internal/a.git', 'private'],
  ['another path of a listed host', 'https://nexus.internal/admin/a.tgz', 'private'],
  ["the API of the project's GitHub", 'https://github.internal/api/v3/meta', 'private'],
  ['a file that redirects to a private address', 'https://files.example/a/b/archive/c.tgz', 'private'],
  ['a repository that redirects to a private address', 'https://files.example/a.git', 'private'],
  ['a file without HTTPS', 'http://files.example/a.tgz', 'no HTTPS'],
])('a manifest cannot send the worker to %s', async (_, url, why) => {
  const { hosts, sandbox } = await world();
  hosts.fallback = ({ pathname, search }) => redirect(`https://github.internal/a/b/archive${pathname}${search}`);
  const { sh, gateway } = await sandbox(needing(url), ['nexus.internal/npm']);
  await sh(url.endsWith('.git') ? `git ls-remote ${url}` : `curl ${url}`);
  expect(gateway.takeRefusals()).toEqual([expect.stringContaining(why)]);
  expect(hosts.heard.filter((heard) => heard.url.includes('.internal'))).toEqual([]);
});

test("the project's own GitHub serves repositories and release files, though its address is private", async () => {
  const { hosts, sandbox } = await world();
  const kit = 'https://github.internal/acme/kit';
  await hosts.repository(kit, { 'kit.txt': 'cloned\n' });
  hosts.pages.set(`${kit}/releases/download/v1/kit.tgz`, 'released');
  const { sh } = await sandbox(needing('git@github.internal:acme/kit.git', `${kit}/releases/download/v1/kit.tgz`));
  const fetch = `git clone -q git@github.internal:acme/kit.git; curl -s ${kit}/releases/download/v1/kit.tgz`;
  expect(await sh(`${fetch} | cat kit/kit.txt -`)).toBe('cloned\nreleased');
});

test("the worker's git connects only to the address that was checked, and follows no redirect", async () => {
  const { directory } = await bareRepository();
  const elsewhere = new Gateway({ labels: {}, repositories: { lib: directory } }, { log: recordingLog() });
  const server = createServer((_, response) => redirect(`${location}/git/lib/${REFS}`)(response));
  const [location] = await Promise.all([elsewhere.listen(), once(server.listen(0, '127.0.0.2'), 'listening')]);
  afterTest(() => Promise.all([elsewhere.close(), server.close()]));
  const url = new URL(`http://localhost:${(server.address() as AddressInfo).port}/lib`);
  const mirrors = new PublicMirrors(temporaryDirectory());
  const mirror = mirrorDependency(mirrors, { url: url.href, revisions: [] }, { url, addresses: ['127.0.0.2'] });
  await expect(mirror).rejects.toThrow('302');
});

test('a sandbox closes without waiting for a mirror that is still being fetched', async () => {
  const { hosts, sandbox } = await world();
  hosts.pages.set(`https://github.com/tools/slow/${REFS}`, () => {});
  const { ask, gateway } = await sandbox(needing('tools/slow'));
  const asked = ask(`https://github.com/tools/slow/${REFS}`).catch(() => 'hung up');
  await eventually(() => expect(hosts.heard).toHaveLength(1));
  await gateway.close();
  expect(await asked).toBe('hung up');
}, 10_000);

test("only a project with Composer gets the archives that Packagist points to, and its reports aren't refusals", async () => {
  const { hosts, sandbox } = await world();
  hosts.fallback = ({ href }) => href;
  const archive = `https://api.github.com/repos/any/package/zipball/${SOME_COMMIT}`;
  expect(await (await sandbox({})).ask(archive)).toMatch(/^403 /);

  const { ask, gateway } = await sandbox({ 'composer.json': '{}' });
  expect(await ask(`${archive}?secret`)).toBe(`200 ${archive}`);
  expect(await ask('https://packagist.org/downloads/', { method: 'POST', body: '{}' })).toBe('404 ');
  expect([gateway.takeRefusals(), hosts.heard.length]).toEqual([[], 1]);
  expect(await ask('https://api.github.com/repos/any/package/issues')).toMatch(/^403 /);
});

test.each([
  'storage.googleapis.com/outsider/secret',
  'storage.googleapis.com/chrome-for-testing-public-2/secret',
  'storage.googleapis.com/chrome-for-testing-public/..%2foutsider/secret',
  'storage.googleapis.com/chrome-for-testing-public/chrome.zip?userProject=outsider',
  'chromedriver.storage.googleapis.com/LATEST_RELEASE?userProject=outsider',
])('on storage that outsiders share, %s is refused', async (url) => {
  const { hosts, sandbox } = await world();
  hosts.fallback = () => 'a browser';
  const { ask } = await sandbox({});
  expect(await ask(`https://${url}`)).toMatch(/^403 Armature's gateway refuses [\w.]*storage\.googleapis\.com/);
  expect(await ask('https://storage.googleapis.com/chrome-for-testing-public/chrome.zip')).toBe('200 a browser');
  expect(hosts.heard).toHaveLength(1);
});

test('a redirect from one usual host to another that is down ends in a sentence', async () => {
  const { hosts, sandbox } = await world();
  hosts.pages.set('https://download.cypress.io/desktop', redirect('https://cdn.cypress.io/cypress.zip'));
  hosts.pages.set('https://cdn.cypress.io/cypress.zip', (response) => response.destroy());
  const { sh, gateway } = await sandbox({});
  await sh('curl -L https://download.cypress.io/desktop');
  expect(gateway.takeRefusals()).toEqual(["Armature's gateway could not reach cdn.cypress.io (ECONNRESET)."]);
});
