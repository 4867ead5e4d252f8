// `emulate` is a GitHub that other people wrote, so it does not share our simulator's reading of the docs.
import { afterAll, expect, test } from '@jest/globals';
import { createEmulator } from 'emulate';
import getPort from 'get-port';
import type { Key } from '../../src/core/keys.js';
import { createGitHubApp } from '../../src/github/app.js';
import { ensureComment } from '../../src/github/comments.js';
import armature from '../../src/index.js';
import { createServer } from '../../src/server/server.js';
import { WEBHOOK_PATH, webhooks } from '../../src/server/webhooks.js';
import { startTestRedis } from '../support/redis.js';
import { privateKey as anotherKey, log } from './support/scripted-api.js';

const host = '127.0.0.1';
const [port, hookPort] = [await getPort({ host }), await getPort({ host })];
const apiUrl = `http://${host}:${port}`;
const emulator = await createEmulator({
  service: 'github',
  port,
  baseUrl: apiUrl,
  seed: {
    tokens: { ada: { login: 'ada', scopes: ['repo'] } },
    github: {
      users: [{ login: 'ada' }],
      repos: [{ owner: 'ada', name: 'web' }],
      apps: [
        {
          app_id: 42,
          slug: 'armature',
          name: 'Armature',
          permissions: { issues: 'write', metadata: 'read' },
          events: ['issue_comment'],
          webhook_url: `http://${host}:${hookPort}${WEBHOOK_PATH}`,
          webhook_secret: 'shh',
          installations: [{ installation_id: 100, account: 'ada', repository_selection: 'all' }],
        },
      ],
    },
  },
});
const identity = { appId: 42, privateKey: emulator.generatedSecrets[0]!.value };
const app = createGitHubApp({ ...identity, apiUrl, log });
afterAll(() => emulator.close());

async function postAsAda(path: string, body: object) {
  const headers = { authorization: 'Bearer ada', 'content-type': 'application/json' };
  const response = await fetch(`${apiUrl}/repos/ada/web${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  expect(response.status).toBe(201);
  return (await response.json()) as { number: number };
}

test('the App signs in, finds its installation and comments as its bot', async () => {
  const { number } = await postAsAda('/issues', { title: 'Add a cart' });
  expect(await app.login()).toBe('armature[bot]');
  expect(await app.installationFor('ada/web')).toMatchObject({ id: 100, owner: 'ada' });

  await ensureComment(app.client(100), `ada/web#${number}`, 'Hello', 'Hello, Ada');

  const comments = await fetch(`${apiUrl}/repos/ada/web/issues/${number}/comments`);
  expect(await comments.json()).toMatchObject([{ body: 'Hello, Ada', user: { login: 'armature[bot]' } }]);
});

test.each([
  ['the wrong key', anotherKey, "Check the App's id"],
  ['something that is no key', 'not a key', 'private key cannot sign'],
])('with %s the operator is told what to check', async (_, privateKey, advice) => {
  const impostor = createGitHubApp({ appId: 42, privateKey, apiUrl, log });
  await expect(impostor.login()).rejects.toMatchObject({
    name: 'NeedsPerson',
    message: expect.stringContaining(advice),
  });
});

test('a webhook that it signed is believed', async () => {
  const { number } = await postAsAda('/issues', { title: 'Add a checkout' });
  const server = createServer({ log, healthy: async () => true });
  const { redis, stop } = await startTestRedis();
  const queued = new Promise<readonly Key[]>((resolve) => {
    const queues = {
      enqueue: async (keys: readonly Key[]) => resolve(keys),
      enqueueDebounced: async () => {},
      locate: async () => {},
    };
    server.register(webhooks, {
      ...identity,
      secret: 'shh',
      app: (probot) => armature(probot, { self: 'armature[bot]', redis, queues }),
    });
  });
  await server.listen({ host, port: hookPort });

  await postAsAda(`/issues/${number}/comments`, { body: '/armature epic ✨' });

  expect(await queued).toEqual([{ repo: 'ada/web', issue: number }]);
  await server.close();
  await stop();
});
