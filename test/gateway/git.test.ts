import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { Gateway } from '../../src/gateway/gateway.js';
import { afterTest, bareRepository, recordingLog, shell, temporaryDirectory } from '../sandbox/helpers.js';

async function start() {
  const repository = await bareRepository();
  const repositories = { 'acme/api': repository.directory, lost: temporaryDirectory() };
  const gateway = new Gateway({ labels: {}, repositories }, { log: recordingLog() });
  const url = `${await gateway.listen()}/git`;
  afterTest(() => gateway.close());
  return { ...repository, url, sh: shell(temporaryDirectory()) };
}

test.each([0, 2])('git clones, and fetches a commit that no ref points to (protocol %i)', async (version) => {
  const { sh, url, looseCommit } = await start();
  const { all } = await sh(`
    git config --global protocol.version ${version}
    git clone -q ${url}/acme/api; cd api; git fetch -q origin ${looseCommit}; git log --format=%s FETCH_HEAD`);
  expect(all).toBe('Loose\nFirst');
});

test('a compressed request, as git sends when it has much to say, is understood', async () => {
  const { url } = await start();
  const reply = await fetch(`${url}/acme/api/git-upload-pack`, {
    method: 'POST',
    headers: { 'content-encoding': 'gzip', 'git-protocol': 'version=2' },
    body: gzipSync('0014command=ls-refs\n0000'),
  });
  expect(await reply.text()).toContain('refs/heads/main');
});

test('a push is refused with the reason, and changes nothing', async () => {
  const { sh, url, directory } = await start();
  const push = await sh(`git clone -q ${url}/acme/api; cd api; git push origin main:other`);
  expect(push).toMatchObject({ exitCode: 128, stderr: expect.stringContaining('repositories are read-only') });
  expect((await fetch(`${url}/acme/api/git-receive-pack`, { method: 'POST', body: '0000' })).status).toBe(403);
  expect((await sh(`git -C ${directory} for-each-ref --format='%(refname)'`)).stdout).toBe('refs/heads/main');
});

test.each(['acme/api/config', 'acme/web/info/refs', 'constructor/info/refs'])('%s is not served', async (path) => {
  const { url } = await start();
  const reply = await fetch(`${url}/${path}?service=git-upload-pack`);
  expect([reply.status, await reply.text()]).toEqual([403, expect.stringContaining(path)]);
});

test('a repository that cannot be read is an error, not an empty one', async () => {
  const { sh, url } = await start();
  expect((await sh(`git ls-remote ${url}/lost`)).exitCode).toBe(128);
});
