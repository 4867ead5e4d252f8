// What the dashboard and the setup pages have in common.
import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { fastifyCookie } from '@fastify/cookie';
import { fastifyFormbody } from '@fastify/formbody';
import { fastifyHelmet } from '@fastify/helmet';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ZodError } from 'zod';
import type { Viewer } from '../app/dashboard/viewers.js';
import { NeedsPerson, TryLater } from '../core/errors.js';
import type { Log } from '../core/ports.js';
import { html } from './pages/html.js';
import { layout, notice, type PageContent } from './pages/layout.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set once the request has been authenticated. */
    viewer?: Viewer;
  }
}

export interface SiteOptions {
  log: Log;
  /** The origin of the site's own pages. */
  originOf: (request: FastifyRequest) => string;
  /** Another origin that its forms may be sent to. */
  formTarget?: string;
}

/** A request that is answered with a status and a sentence. */
export class HttpRefusal extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

export async function prepareSite(site: FastifyInstance, { log, originOf, formTarget }: SiteOptions): Promise<void> {
  const self = ["'self'"];
  await site.register(fastifyHelmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'none'"],
        scriptSrc: self,
        styleSrc: self,
        imgSrc: self,
        connectSrc: self,
        formAction: formTarget ? [...self, formTarget] : self,
        baseUri: ["'none'"],
        frameAncestors: ["'none'"],
      },
    },
    // With `no-referrer` a browser would send its own forms with the origin `null`.
    referrerPolicy: { policy: 'same-origin' },
    // Whether to send HSTS is up to the proxy that holds the certificate.
    strictTransportSecurity: false,
  });
  await site.register(fastifyCookie);
  await site.register(fastifyFormbody);
  await site.register(fastifyStatic, { root: fileURLToPath(new URL('assets', import.meta.url)), prefix: '/assets/' });

  // A browser names the page that a form came from, and no page can change that.
  site.addHook('onRequest', async (request) => {
    if (request.method === 'POST' && request.headers.origin !== originOf(request))
      throw new HttpRefusal(403, `Only pages at ${originOf(request)} can ask for this.`);
  });

  site.setErrorHandler((error: Error, request, reply) => {
    const { statusCode, message } = refusalFor(error);
    if (statusCode === 500) log.error({ err: error, route: request.routeOptions.url }, 'A request failed');
    if (!request.headers.accept?.includes('text/html')) return reply.code(statusCode).send({ error: message });
    const title = statusCode === 404 ? 'Not found' : 'That did not work';
    return sendPage(reply.code(statusCode), notice(title, html`<p>${message}</p><a class="button" href="/">Back</a>`));
  });
  site.setNotFoundHandler(async () => {
    throw new HttpRefusal(404, 'There is no such page.');
  });
}

function refusalFor(error: Error & { statusCode?: number }): HttpRefusal {
  if (error instanceof ZodError)
    return new HttpRefusal(400, error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join(' '));
  if (error instanceof NeedsPerson) return new HttpRefusal(403, error.message);
  if (error instanceof TryLater) return new HttpRefusal(503, error.message);
  if (error.statusCode && error.statusCode < 500) return new HttpRefusal(error.statusCode, error.message);
  return new HttpRefusal(500, "The request failed. The reason is in Armature's log.");
}

/** A live page polls with the ETag of what it shows, and gets no body unless that has changed. */
export function sendPage(reply: FastifyReply, page: PageContent): FastifyReply {
  const { markup } = layout(page, reply.request.viewer);
  const etag = `W/"${createHash('sha256').update(markup).digest('base64url')}"`;
  reply.headers({ etag, 'cache-control': 'no-store' });
  if (reply.request.headers['if-none-match'] === etag) return reply.code(304).send();
  return reply.type('text/html; charset=utf-8').send(markup);
}
