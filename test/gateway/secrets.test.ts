import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { Client } from 'undici';
import { Gateway } from '../../src/gateway/gateway.js';
import { parseRegistry, Registries } from '../../src/gateway/packages/registries.js';
import { afterTest, recordingLog, recordingMeter } from '../sandbox/helpers.js';

const KEY = 'dummy-7Qm2xV9pL4tR8wZ1c3Fh';
const QUESTION = { model: 'claude-sonnet-4-5', max_tokens: 10, messages: [{ role: 'user', content: 'Hi' }] };

/** What a box gets for `path`, when one server that knows the key is both the provider and a private registry. */
async function received(path: string, answer: (response: ServerResponse, url: string) => void) {
  const server = createServer((request, response) => answer(response, request.url!));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const gateway = new Gateway(
    { labels: {}, repositories: {}, meter: recordingMeter() },
    {
      log: recordingLog(),
      anthropic: { apiKey: KEY, baseUrl },
      registries: new Registries([parseRegistry(baseUrl.replace('//', `//ada:${KEY}@`))]),
    },
  );
  const client = new Client(await gateway.listen());
  afterTest(async () => {
    await client.destroy();
    await gateway.close();
    server.close().closeAllConnections();
  });
  const { statusCode, headers, body } = await client.request(
    path.startsWith('/anthropic')
      ? { method: 'POST', path, body: JSON.stringify(QUESTION) }
      : { method: 'GET', path: baseUrl + path },
  );
  return { statusCode, headers: JSON.stringify(headers), text: await body.text() };
}

describe.each(['/anthropic/v1/messages', '/anthropic/v1/messages/count_tokens', '/left-pad'])('from %s', (path) => {
  test('an error that quotes the key arrives without it', async () => {
    const reply = await received(path, (response) =>
      response.writeHead(401, { 'content-type': `text/plain; key=${KEY}` }).end(`Bad key ${KEY} (dummy-****c3Fh)`),
    );
    expect(reply).toMatchObject({ statusCode: 401, text: 'Bad key [secret] ([secret])' });
    expect(reply.headers).not.toContain(KEY);
  });

  test('so does a stream that has it in two chunks', async () => {
    const { text } = await received(path, (response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`data: ${KEY.slice(0, 9)}`);
      setTimeout(() => response.end(`${KEY.slice(9)}\n\n`), 50);
    });
    expect(text).toBe(`data: ${'*'.repeat(KEY.length)}\n\n`);
  });

  test('a compressed error keeps only its status', async () => {
    const reply = await received(path, (response) =>
      response.writeHead(403, { 'content-encoding': 'gzip' }).end(gzipSync(KEY)),
    );
    expect(reply).toMatchObject({ statusCode: 403, text: '' });
  });
});

test("the gateway itself follows a registry's redirect that holds the credentials", async () => {
  const reply = await received('/left-pad', (response, url) =>
    url.includes(KEY) ? response.end('the file') : response.writeHead(302, { location: `/file?key=${KEY}` }).end(),
  );
  expect(reply).toMatchObject({ statusCode: 200, text: 'the file' });
});
