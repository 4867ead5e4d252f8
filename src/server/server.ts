import { type FastifyInstance, fastify } from 'fastify';
import { messageOf, NeedsPerson } from '../core/errors.js';
import type { Log } from '../core/ports.js';
import { secrets } from '../core/secrets.js';

/** Time for the largest webhook to arrive, and no more for a client that stalls. */
const REQUEST_TIMEOUT_MS = 30_000;
/** A download's name includes the names of its owner and repository, which can be 140 characters together. */
const MAX_SEGMENT_LENGTH = 500;

export interface ServerOptions {
  log: Log;
  healthy: () => Promise<boolean>;
  /** Whether a healthy process should be sent traffic. */
  ready: () => boolean;
}

export function createServer({ log, healthy, ready }: ServerOptions): FastifyInstance {
  const server = fastify({
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { maxParamLength: MAX_SEGMENT_LENGTH },
  });

  server.setErrorHandler((error: Error & { statusCode?: number }, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status < 500) return reply.code(status).send({ error: error.message });
    log.error({ err: error, route: request.routeOptions.url }, 'A request failed');
    return reply.code(status).send({ error: "The request failed. The reason is in Armature's log." });
  });

  server.addHook('onSend', async (_request, _reply, body) => (typeof body === 'string' ? secrets.scrub(body) : body));

  const probes = { '/healthz': healthy, '/readyz': async () => ready() && healthy() };
  for (const [path, probe] of Object.entries(probes)) {
    server.get(path, async (_request, reply) => {
      const ok = await probe().catch(() => false);
      return reply.code(ok ? 200 : 503).send({ ok });
    });
  }

  return server;
}

/** Returns the address. */
export function listen(server: FastifyInstance, { HOST, PORT }: { HOST: string; PORT: number }): Promise<string> {
  return server.listen({ host: HOST, port: PORT }).catch((error) => {
    throw new NeedsPerson(`Cannot listen on ${HOST}:${PORT} (${messageOf(error)}). Change PORT or HOST.`);
  });
}
