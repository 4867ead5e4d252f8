import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { SignJWT } from 'jose';
import type { Simulator } from '../../../src/playground/github/simulator.js';
import { setUp, WEB } from './harness.js';

function jwt({ app }: Simulator, claims = {}, key: KeyObject = createPrivateKey(app.privateKey)) {
  const now = Math.floor(Date.now() / 1000);
  return new SignJWT({ iss: String(app.id), iat: now - 30, exp: now + 570, ...claims })
    .setProtectedHeader({ alg: 'RS256' })
    .sign(key);
}

test('the App is known by a JWT that it signed and that ends within ten minutes', async () => {
  const { github, as, bot } = await setUp();
  const now = Math.floor(Date.now() / 1000);
  const app = as(await jwt(github));

  expect(await app.ok('GET /app')).toMatchObject({ id: github.app.id, slug: 'armature' });
  const [installation] = await app.ok('GET /app/installations');
  expect(Date.parse(installation.created_at)).toBeLessThan(Date.now() - 1000);
  for (const path of [WEB, '/orgs/acme', '/users/acme'])
    expect(await app.ok(`GET ${path}/installation`)).toEqual(installation);
  expect(await app.ok(`GET /app/installations/${installation.id}`)).toEqual(installation);

  const stranger = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
  const bad = [
    jwt(github, { exp: now + 700 }),
    jwt(github, { exp: now - 1 }),
    jwt(github, { iss: '9' }),
    jwt(github, {}, stranger),
  ];
  for (const token of bad) expect((await as(await token).send('GET /app')).status).toBe(401);
  expect((await bot.send('GET /app')).status).toBe(401);
  expect((await app.send(`GET ${WEB}`)).status).toBe(401);
});

test('an installation token can be narrowed but not widened, and lasts an hour', async () => {
  const { github, as, bot } = await setUp();
  await github.addRepository('vault', { private: true });
  const app = as(await jwt(github));
  const mint = `POST /app/installations/${github.app.installationId}/access_tokens`;

  const { token } = await app.ok(mint, { repositories: ['web'], permissions: { issues: 'read' } });
  const narrow = as(token);
  expect(token).toMatch(/^ghs_.*\..*-/);
  expect((await narrow.ok('GET /installation/repositories')).total_count).toBe(1);
  expect((await narrow.send('GET /repos/acme/vault')).status).toBe(404);
  expect((await narrow.send(`GET ${WEB}/pulls`)).status).toBe(403);
  expect((await narrow.send(`POST ${WEB}/issues`, { title: 'x' })).json.message).toBe(
    'Resource not accessible by integration',
  );
  expect((await app.send(mint, { permissions: { workflows: 'write' } })).status).toBe(422);
  expect((await app.send(mint, { repositories: ['absent'] })).status).toBe(422);

  await bot.ok('DELETE /installation/token');
  expect((await bot.send(`GET ${WEB}`)).status).toBe(401);
  github.clock.advance(3_500_000);
  await narrow.ok(`GET ${WEB}/issues`);
  github.clock.advance(100_000);
  expect((await narrow.send(`GET ${WEB}/issues`)).status).toBe(401);
  await as((await app.ok(mint)).token).ok('GET /repos/acme/vault');
});

test('the outsider can read, open and edit their own issues, and comment, and nothing more', async () => {
  const { github, outsider, issue } = await setUp();
  await github.addRepository('vault', { private: true });
  await issue('Theirs');

  const own = await outsider.ok(`POST ${WEB}/issues`, { title: 'Mine', labels: ['agent-ready'] });
  expect(own.labels).toEqual([]);
  await outsider.ok(`PATCH ${WEB}/issues/2`, { body: 'More' });
  await outsider.ok(`POST ${WEB}/issues/1/comments`, { body: 'Hello' });
  expect((await outsider.ok('GET /user')).login).toBe('outsider');

  const refused = await Promise.all([
    outsider.send(`PATCH ${WEB}/issues/1`, { body: 'x' }),
    outsider.send(`POST ${WEB}/issues/2/labels`, { labels: ['agent-ready'] }),
    outsider.send(`POST ${WEB}/issues/1/sub_issues`, { sub_issue_id: own.id }),
    outsider.send(`PATCH ${WEB}`, { private: true }),
    outsider.send('POST /orgs/acme/repos', { name: 'mine' }),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
  expect((await outsider.send('GET /repos/acme/vault')).status).toBe(404);
  expect(await outsider.ok('GET /orgs/acme/repos')).toHaveLength(1);
});

test('the permission route folds roles as GitHub does', async () => {
  const { github, bot, maintainer } = await setUp();
  github.addUser('tria', { web: 'triage' });
  github.addUser('main', { web: 'maintain' });
  const route = (login: string) => `GET ${WEB}/collaborators/${login}/permission`;
  const permission = async (login: string) => (await bot.ok(route(login))).permission;

  expect(await Promise.all(['maintainer', 'main', 'tria', 'outsider'].map(permission))).toEqual([
    'admin',
    'write',
    'read',
    'read',
  ]);
  await maintainer.ok(`PATCH ${WEB}`, { private: true });
  expect(await permission('outsider')).toBe('none');
  expect((await bot.send(route('nobody'))).status).toBe(404);
  expect((await bot.ok('GET /users/armature[bot]')).type).toBe('Bot');
});

test('a repository that the App is not installed on is out of its reach, and sends it nothing', async () => {
  const { github, as, bot, issue, sent } = await setUp();
  github.setInstalled('web', false);
  await issue('Unheard');

  expect(sent().at(-1)).toBe('installation_repositories.removed');
  expect((await as(await jwt(github)).send(`GET ${WEB}/installation`)).status).toBe(404);
  expect((await bot.send(`POST ${WEB}/issues/1/comments`, { body: 'x' })).status).toBe(403);
});
