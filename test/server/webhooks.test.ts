import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeEach, expect, jest, test } from '@jest/globals';
import type { Hint } from '../../src/core/hints.js';
import { createServer } from '../../src/server/server.js';
import { webhooks } from '../../src/server/webhooks.js';
import { log, privateKey } from '../github/support/scripted-api.js';

const take = jest.fn<(hints: Hint[]) => Promise<void>>();
const options = { appId: 1, privateKey, secret: 'shh', self: 'armature[bot]', take };
const server = createServer({ log, healthy: async () => true }).register(webhooks, options);
server.post('/echo', async ({ body }) => ({ body }));
const origin = await server.listen({ host: '127.0.0.1', port: 0 });
const url = `${origin}/api/github/webhooks`;
beforeEach(() => void take.mockReset().mockResolvedValue());
afterAll(() => server.close());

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

test('a signed delivery hands over its hints and is accepted', async () => {
  expect(await deliver(labeled())).toBe(202);
  expect(take.mock.calls).toEqual([[[{ kind: 'repository', repo: 'acme/web', issue: 7 }]]]);
});

test('an event of no interest is accepted, and shows only that webhooks arrive', async () => {
  expect(await deliver('{}', { 'x-hub-signature-256': sign('{}'), 'x-github-event': 'ping' })).toBe(202);
  expect(take.mock.calls).toEqual([[[]]]);
});

test.each([
  ['no signature', labeled(), undefined],
  ["Probot's default secret", labeled(), sign(labeled(), 'development')],
  ["another body's signature", labeled(), sign(labeled('Other'))],
  ['a malformed signature', labeled(), 'sha256=é'],
  ['no body', '', sign('')],
])('a delivery with %s gets 401', async (_, body, signature) => {
  expect(await deliver(body, signature ? { 'x-hub-signature-256': signature } : {})).toBe(401);
  expect(take).not.toHaveBeenCalled();
});

test.each(['{"action":', 'null', '[]', '{"action":"labeled"}'])('the signed body %s gets 400', async (body) => {
  expect(await deliver(body)).toBe(400);
});

test('a delivery that could not be queued gets 503', async () => {
  take.mockRejectedValue(new Error('Redis is away'));
  expect(await deliver(labeled())).toBe(503);
});

test('a delivery whose queueing hangs gets 503, never a false 2xx', async () => {
  take.mockReturnValue(new Promise(() => {}));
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

test('the server does not start without a secret', async () => {
  const open = createServer({ log, healthy: async () => true }).register(webhooks, { ...options, secret: '' });
  await expect(open.ready()).rejects.toThrow('A webhook secret is required');
});
