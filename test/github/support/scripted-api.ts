import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { pino } from 'pino';
import type { RateLimiter } from '../../../src/core/ports.js';
import { GitHub } from '../../../src/github/client.js';

export const log = pino({ enabled: false });

export const { privateKey } = generateKeyPairSync('rsa', {
  modulusLength: 2048,
  privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
  publicKeyEncoding: { type: 'spki', format: 'pem' },
});

export type Answer = { status?: number; headers?: Record<string, string>; body?: unknown } | 'hang up' | 'cut short';

/** A server that gives `answers` in turn, for replies that a healthy GitHub never sends. */
export async function startScriptedApi() {
  const answers: Answer[] = [];
  const requests: { call: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ call: `${request.method} ${request.url}`, headers: request.headers, body: await text(request) });
    const answer = answers.shift() ?? { status: 418 };
    if (answer === 'hang up') {
      response.destroy();
    } else if (answer === 'cut short') {
      response.writeHead(200, { 'content-type': 'application/json' }).write('[{"id":', () => response.destroy());
    } else {
      const { status = 200, headers, body = {} } = answer;
      response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers });
      response.end(typeof body === 'string' ? body : JSON.stringify(body));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    requests,
    calls: () => requests.map(({ call }) => call),
    answer: (...more: Answer[]) => answers.push(...more),
    client: ({ rateLimiter, path = '' }: { rateLimiter?: RateLimiter; path?: string } = {}) =>
      new GitHub({
        apiUrl: url + path,
        credentials: { token: async () => 'token' },
        self: async () => 'armature[bot]',
        rateLimitKey: 'acme',
        rateLimiter,
        log,
      }),
    close: () => {
      server.closeAllConnections();
      return once(server.close(), 'close');
    },
  };
}
