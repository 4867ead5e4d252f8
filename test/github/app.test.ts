import { expect, jest, test } from '@jest/globals';
import { canWrite } from '../../src/github/access.js';
import { createGitHubApp } from '../../src/github/app.js';
import { InstallationTokens } from '../../src/github/tokens.js';
import { startAcme } from './support/acme.js';
import { log, privateKey, startScriptedApi } from './support/scripted-api.js';

const { simulator, newApp, repo } = await startAcme();
const { installationId } = simulator.app;
const MINT = '/app/installations/{installation_id}/access_tokens';
const seen = (route: string) => simulator.requests.filter((request) => request.route === route);

test('the App knows where it is installed, and asks once for each repository', async () => {
  await simulator.addRepository('elsewhere', { installed: false });
  const app = newApp();
  const installation = {
    id: installationId,
    owner: 'acme',
    createdAt: expect.any(String),
    updatedAt: expect.any(String),
  };

  expect(await app.installations()).toEqual([installation]);
  expect(await app.installationFor(repo)).toEqual(installation);
  expect(await app.installationFor('ACME/Web')).toEqual(installation);
  expect(seen('/repos/{owner}/{repo}/installation')).toHaveLength(1);
  expect(await app.installationFor('acme/elsewhere')).toBeUndefined();
});

test('a suspended installation is left out', async () => {
  const api = await startScriptedApi();
  const at = '2026-01-01T00:00:00Z';
  const installation = { account: { login: 'acme' }, created_at: at, updated_at: at, suspended_at: null };
  api.answer({
    body: [
      { ...installation, id: 1, suspended_at: '2026-02-01T00:00:00Z' },
      { ...installation, id: 2 },
    ],
  });
  const found = await createGitHubApp({ appId: 1, privateKey, apiUrl: api.url, log }).installations();
  await api.close();

  expect(found.map(({ id }) => id)).toEqual([2]);
});

test("commits are made under the bot's own address", async () => {
  expect(await newApp().commitIdentity()).toEqual({
    name: 'armature[bot]',
    email: expect.stringMatching(/^\d+\+armature\[bot\]@users\.noreply\./),
  });
});

test('a failure to learn its own name is not remembered', async () => {
  const app = newApp();
  simulator.fail({ route: '/app' }, { status: 401, times: 2 });
  await expect(app.login()).rejects.toThrow("Check the App's id");
  expect(await app.login()).toBe('armature[bot]');
});

test('many callers share one token, even when minting it meets a 502', async () => {
  const app = newApp();
  simulator.fail({ route: MINT });
  const tokens = await Promise.all([1, 2, 3].map(() => app.client(installationId).gitToken()));

  expect(new Set([...tokens, await app.client(installationId).gitToken()]).size).toBe(1);
  expect(seen(MINT).map(({ status }) => status)).toEqual([502, 201]);
});

test('a token with five minutes left is not handed out', async () => {
  const github = newApp().client(installationId);
  const expires_at = new Date(Date.now() + 5 * 60_000).toISOString();
  simulator.fail({ route: MINT }, { status: 201, json: { token: 'ghs_old', expires_at } });

  expect(await github.gitToken()).toBe('ghs_old');
  expect(await github.gitToken()).not.toBe('ghs_old');
});

test('a token that GitHub no longer honours is replaced, once for everyone (field case 11)', async () => {
  const github = newApp().client(installationId);
  const headers = { authorization: `Bearer ${await github.gitToken()}` };
  await fetch(`${simulator.api}/installation/token`, { method: 'DELETE', headers });

  expect(await Promise.all([1, 2, 3].map(() => canWrite(github, repo, 'maintainer')))).toEqual([true, true, true]);
  expect(seen(MINT)).toHaveLength(2);
});

test('a second 401 is an error, once neither token is new', async () => {
  const isNew = jest.spyOn(InstallationTokens.prototype, 'isNew').mockReturnValue(false);
  simulator.fail({ route: '/repos/{owner}/{repo}/collaborators/{username}/permission' }, { status: 401, times: 2 });
  await expect(canWrite(newApp().client(installationId), repo, 'maintainer')).rejects.toThrow('401');
  isNew.mockRestore();
});
