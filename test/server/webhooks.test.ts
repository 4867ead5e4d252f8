import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeEach, expect, jest, test } from '@jest/globals';
import type { Probot } from 'probot';
import type { Key } from '../../src/core/keys.js';
import armature from '../../src/index.js';
import { createServer } from '../../src/server/server.js';
import { webhooks } from '../../src/server/webhooks.js';
import { log, privateKey, startScriptedApi } from '../github/support/scripted-api.js';
import { startTestRedis } from '../support/redis.js';

const { redis, stop } = await startTestRedis();
const enqueue = jest.fn<(keys: readonly Key[]) => Promise<void>>();
const queues = { enqueue, enqueueDebounced: async () => {}, locate: async () => {} };
const app = (probot: Probot) => armature(probot, { self: 'armature[bot]', redis, queues });
const options = { appId: 1, privateKey, secret: 'shh', app };
const server = createServer({ log, healthy: async () => true }).register(webhooks, options);
server.post('/echo', async ({ body }) => ({ body }));
const origin = await server.listen({ host: '127.0.0.1', port: 0 });
const url = `${origin}/api/github/webhooks`;
beforeEach(() => void enqueue.mockReset().mockResolvedValue());
afterAll(() => server.close().then(stop));

const labeled = (body = 'Größe 🛒') =>
  JSON.stringify(
    {
      action: 'labeled',
      issue: { number: 7, body },
      repository: { full_name: 'acme/web' },
      sender: { login: 'ada', type: 'User' },
      installation: { id: 1 },
    },
    null,
    3,
  );
const sign = (body: string, secret = 'shh') => `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;

async function deliver(body: string, headers: object = { 'x-hub-signature-256': sign(body) }) {
  const all = { 'content-type': 'application/json', 'x-github-event': 'issues', 'x-github-delivery': 'a', ...headers };
  return (await fetch(url, { method: 'POST', body, headers: all })).status;
}

test('a signed delivery is queued and accepted', async () => {
  expect(await deliver(labeled())).toBe(202);
  expect(enqueue.mock.calls).toEqual([[[{ repo: 'acme/web', issue: 7 }]]]);
});

test('an event of no interest is accepted, and queues nothing', async () => {
  expect(await deliver('{}', { 'x-hub-signature-256': sign('{}'), 'x-github-event': 'ping' })).toBe(202);
  expect(enqueue).not.toHaveBeenCalled();
});

test.each([
  ['no signature', labeled(), undefined],
  ["Probot's default secret", labeled(), sign(labeled(), 'development')],
  ["another body's signature", labeled(), sign(labeled('Other'))],
  ['a malformed signature', labeled(), 'sha256=é'],
  ['no body', '', sign('')],
])('a delivery with %s gets 401', async (_, body, signature) => {
  expect(await deliver(body, signature ? { 'x-hub-signature-256': signature } : {})).toBe(401);
  expect(enqueue).not.toHaveBeenCalled();
});

test.each(['{"action":', 'null', '[]', '{"action":"labeled"}', labeled().replace('acme/web', 'web')])(
  'the signed body %s gets 400',
  async (body) => {
    expect(await deliver(body)).toBe(400);
  },
);

test('a delivery that could not be queued gets 503', async () => {
  enqueue.mockRejectedValue(new Error('Redis is away'));
  expect(await deliver(labeled())).toBe(503);
});

test('a delivery whose queueing hangs gets 503, never a false 2xx', async () => {
  enqueue.mockReturnValue(new Promise(() => {}));
  expect(await deliver(labeled())).toBe(503);
});

// GitHub says "25 MB", and this is the larger way to read that.
const CAP = 25 * 2 ** 20;

test("a delivery as large as GitHub's cap is taken", async () => {
  expect(await deliver(labeled('x'.repeat(CAP - labeled('').length)))).toBe(202);
});

test.each([
  ['before any of it is sent, if it says its length', { 'content-length': CAP + 1 }, 0],
  ['without waiting for its end, if it does not', { 'transfer-encoding': 'chunked' }, CAP + 1],
])('a delivery past the cap is refused %s', async (_, headers, sent) => {
  const tooLarge = request(url, { method: 'POST', headers: { 'content-type': 'application/json', ...headers } });
  tooLarge.flushHeaders();
  tooLarge.write(Buffer.alloc(sent));
  const [response] = await once(tooLarge, 'response');
  tooLarge.destroy();

  expect(response).toMatchObject({ statusCode: 413, headers: { connection: 'close' } });
});

test("the server's other routes still get parsed JSON", async () => {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`${origin}/echo`, { method: 'POST', headers, body: '[1]' });
  expect(await response.json()).toEqual({ body: [1] });
});

test("a handler's `context.octokit` cannot reach GitHub", async () => {
  const api = await startScriptedApi();
  let refusal: unknown;
  const calling = (probot: Probot) =>
    probot.on('ping', async ({ octokit }) => {
      refusal = await octokit.request(`GET ${api.url}/zen`).catch((thrown) => thrown);
    });
  const other = createServer({ log, healthy: async () => true }).register(webhooks, { ...options, app: calling });
  const headers = { 'content-type': 'application/json', 'x-github-event': 'ping', 'x-hub-signature-256': sign('{}') };
  const address = await other.listen({ host: '127.0.0.1', port: 0 });
  await fetch(`${address}/api/github/webhooks`, { method: 'POST', headers, body: '{}' });
  await Promise.all([other.close(), api.close()]);

  expect(refusal).toMatchObject({ message: 'A webhook handler must not call GitHub.' });
  expect(api.requests).toEqual([]);
});

test('the server does not start without a secret', async () => {
  const open = createServer({ log, healthy: async () => true }).register(webhooks, { ...options, secret: '' });
  await expect(open.ready()).rejects.toThrow('A webhook secret is required');
});
