import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { Webhooks } from '@octokit/webhooks';
import { setUp, WEB } from './harness.js';

const received: { headers: IncomingHttpHeaders; body: string }[] = [];
const receiver = createServer(async (request, response) => {
  received.push({ headers: request.headers, body: await text(request) });
  response.writeHead(500).end();
});
const webhookUrl = () => `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;

beforeAll(() => once(receiver.listen(0, '127.0.0.1'), 'listening'));
beforeEach(() => void received.splice(0));
afterAll(() => void receiver.close());

test('a webhook is signed and sent once, even when it fails, and a redelivery keeps its id', async () => {
  const { github, bot } = await setUp({ events: ['issues'] });
  github.webhooks.url = webhookUrl();
  await bot.ok(`POST ${WEB}/issues`, { title: 'Ünïcode' });
  await bot.ok(`POST ${WEB}/issues/1/comments`, { body: 'Not subscribed' });
  await github.webhooks.idle();

  expect(received).toHaveLength(1);
  const { headers, body } = received[0]!;
  expect(
    await new Webhooks({ secret: github.app.webhookSecret }).verify(body, String(headers['x-hub-signature-256'])),
  ).toBe(true);
  expect(JSON.parse(body)).toMatchObject({
    installation: { id: github.app.installationId },
    sender: { login: 'armature[bot]' },
  });
  const webhook = github.webhooks.journal.at(-1)!;
  await github.webhooks.redeliver(webhook);
  expect(webhook.attempts).toEqual([500, 500]);
  expect(received[1]?.headers['x-github-delivery']).toBe(headers['x-github-delivery']);
});

test('webhooks can be lost, held back and reordered', async () => {
  const { github, issue } = await setUp();
  github.webhooks.url = webhookUrl();
  github.webhooks.hold();
  await issue('First');
  await issue('Second');
  github.webhooks.drop();
  await issue('Lost');
  await github.webhooks.idle();
  expect(received).toEqual([]);

  github.webhooks.resume((held) => held.reverse());
  await github.webhooks.idle();
  expect(received.map(({ body }) => JSON.parse(body).issue.title)).toEqual(['Second', 'First']);
});

test('an event needs its permission as well as a subscription', async () => {
  const { issue, sent } = await setUp({ permissions: { metadata: 'read' } });
  await issue('Unheard');
  expect(sent()).toEqual(['installation_repositories.added', 'repository.created']);
});

test('by seeded chance, webhooks are lost, repeated and overtaken', async () => {
  const { github, issue } = await setUp();
  github.webhooks.url = webhookUrl();
  github.disturb({ seed: 1, droppedWebhooks: 0.3, repeatedWebhooks: 0.3, lateWebhooks: 0.5, longestDelay: 1000 });
  for (let count = 0; count < 20; count++) await issue('x');
  await github.webhooks.idle();

  expect(new Set(github.webhooks.journal.slice(-20).map(({ attempts }) => attempts.length))).toEqual(
    new Set([0, 1, 2]),
  );
  const order = received.map(({ body }) => JSON.parse(body).issue.number);
  expect(order).not.toEqual([...order].sort((one, other) => one - other));
});

test('the App can read its webhook’s address and deliveries, and ask for one again', async () => {
  const { github, issue, asApp } = await setUp();
  const app = await asApp();
  expect((await app.send('GET /app/hook/config')).status).toBe(404);
  github.webhooks.url = webhookUrl();
  expect((await app.ok('GET /app/hook/config')).url).toBe(webhookUrl());
  await issue('One');
  await github.webhooks.idle();

  const [{ id, guid }] = await app.ok('GET /app/hook/deliveries?status=failure');
  await app.ok(`POST /app/hook/deliveries/${id}/attempts`);
  await github.webhooks.idle();
  expect(await app.ok('GET /app/hook/deliveries')).toMatchObject([
    { guid, redelivery: true, status_code: 500, event: 'issues' },
    { id, redelivery: false },
  ]);
  expect(await app.ok('GET /app/hook/deliveries?status=success')).toEqual([]);
});
