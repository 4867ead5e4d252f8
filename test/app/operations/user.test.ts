import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, jest, test } from '@jest/globals';
import { readGitHubConfig } from '../../../src/app/config/github.js';
import { borrowToken, connectAsUser } from '../../../src/app/operations/user.js';
import { repositoryInRemote } from '../../../src/core/operations/hosts.js';
import { say } from '../../../src/github/person.js';
import { startScriptedApi } from '../../github/support/scripted-api.js';

// The only `gh` on this PATH is ours, and it says which login it was asked for.
const PATH = await mkdtemp(join(tmpdir(), 'armature-gh-'));
await writeFile(join(PATH, 'gh'), '#!/bin/sh\n[ "$4" != unknown.example ] && echo "login for $4"', { mode: 0o755 });
afterEach(() => void jest.restoreAllMocks());
afterAll(() => rm(PATH, { recursive: true }));

test.each([
  ['https://api.github.com', 'login for github.com'],
  ['https://git.example.com/api/v3', 'login for git.example.com'],
  ['https://api.acme.ghe.com', 'login for acme.ghe.com'],
  ['https://api.github.com.example.com', 'login for api.github.com.example.com'],
  ['https://unknown.example/api/v3', 'given'],
  ['https://pages.github.com', 'given'],
  ['https://api.github.com:8443', 'given'],
  ['http://api.github.com', 'given'],
  ['http://127.0.0.1:4000', 'given'],
])('the token for %s is the %s one', async (apiUrl, token) => {
  expect(await borrowToken(apiUrl, { PATH, GITHUB_TOKEN: 'given', GH_TOKEN: 'last' })).toBe(token);
});

test('GH_TOKEN is the last resort', async () => {
  expect(await borrowToken('https://unknown.example', { PATH, GITHUB_TOKEN: ' ', GH_TOKEN: 'last\n' })).toBe('last');
});

test("in a dry run the client itself sends no write, whoever's code asks", async () => {
  const api = await startScriptedApi();
  jest.replaceProperty(process, 'env', {
    PATH,
    ARMATURE_DATA_DIR: PATH,
    GITHUB_API_URL: api.url,
    GITHUB_TOKEN: 'given',
  });
  const { github } = await connectAsUser({ dryRun: true });

  await expect(say(github, 'acme/web#1', 'Hello')).rejects.toThrow(
    'dry run, so POST /repos/acme/web/issues/1/comments',
  );
  expect(api.calls()).toEqual([]);
  await api.close();
});

test("Probot's GHE_HOST names an Enterprise Server, unless GITHUB_API_URL does", () => {
  const apiUrl = (given: Record<string, string>) =>
    readGitHubConfig({ GHE_HOST: 'git.example', ...given }).GITHUB_API_URL;

  expect([apiUrl({}), apiUrl({ GHE_PROTOCOL: 'http' }), apiUrl({ GITHUB_API_URL: 'https://other.example' })]).toEqual([
    'https://git.example/api/v3',
    'http://git.example/api/v3',
    'https://other.example',
  ]);
});

test.each([
  ['git@github.com:acme/web.git', 'acme/web'],
  ['ssh://git@github.com:22/acme/web', 'acme/web'],
  ['https://ada:secret@GitHub.com/acme/web.js.git/', 'acme/web.js'],
  ['git@gitlab.com:acme/web.git', undefined],
  ['', undefined],
])('the remote %p is %s', (remote, name) => {
  expect(repositoryInRemote(remote, 'https://api.github.com')).toBe(name);
});
