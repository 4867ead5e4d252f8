import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { planGit } from '../git/smart-http.js';
import { planGraphql } from '../graphql/endpoint.js';
import { planRest } from '../rest/router.js';
import { planPage } from '../web/router.js';
import type { Gate } from './gate.js';
import type { Services } from './services.js';

export async function listenOnLoopback(): Promise<{ server: Server; origin: string }> {
  // An idle connection is left for the client to close, so that none is cut just as it is reused.
  const server = createServer({ keepAliveTimeout: 0 }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** Starts answering. Returns a function that stops the server and waits for git to finish writing. */
export function serve(server: Server, services: Services, gate: Gate): () => Promise<void> {
  const { world } = services;

  async function answer(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { method = 'GET', url = '/', headers } = incoming;
    const request = { method, url: new URL(world.origin + url), headers, body: await buffer(incoming) };
    const plan =
      planGraphql(services, request) ??
      planGit(world, request) ??
      planPage(services, request) ??
      planRest(services, request);
    const reply = await gate.pass(request, plan);
    outgoing.writeHead(reply.status, {
      date: new Date(world.clock.now()).toUTCString(),
      ...(reply.json !== undefined && { 'content-type': 'application/json; charset=utf-8' }),
      ...reply.headers,
    });
    outgoing.end(reply.raw ?? JSON.stringify(reply.json));
  }

  server.on('request', (incoming, outgoing) => {
    answer(incoming, outgoing).catch((error) => outgoing.writeHead(500).end(`The simulator failed: ${error}`));
  });

  return async () => {
    server.close();
    server.closeAllConnections();
    await Promise.all([...world.repositories.values()].map(({ git }) => git.exclusively(() => {})));
  };
}
