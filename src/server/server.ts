import { type FastifyInstance, fastify } from 'fastify';
import type { Log } from '../core/ports.js';

/** Time for the largest webhook to arrive, and no more for a client that stalls. */
const REQUEST_TIMEOUT_MS = 30_000;

export interface ServerOptions {
  log: Log;
  healthy: () => Promise<boolean>;
}

export function createServer({ log, healthy }: ServerOptions): FastifyInstance {
  const server = fastify({ requestTimeout: REQUEST_TIMEOUT_MS });

  server.setErrorHandler((error: Error & { statusCode?: number }, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status < 500) return reply.code(status).send({ error: error.message });
    log.error({ err: error, route: request.routeOptions.url }, 'A request failed');
    return reply.code(status).send({ error: "The request failed. The reason is in Armature's log." });
  });

  server.get('/healthz', async (_request, reply) => {
    const ok = await healthy().catch(() => false);
    return reply.code(ok ? 200 : 503).send({ ok });
  });

  return server;
}
