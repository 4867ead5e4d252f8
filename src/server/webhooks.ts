// Hands each delivery to Probot, and answers it only once the app's handlers have queued it.
import type { FastifyInstance } from 'fastify';
import { pino } from 'pino';
import { type ApplicationFunction, Probot, ProbotOctokit } from 'probot';
import { ZodError, z } from 'zod';
import { NeedsPerson } from '../core/errors.js';
import { jsonIn } from '../core/json.js';

export const WEBHOOK_PATH = '/api/github/webhooks';
/** GitHub sends nothing larger. */
const MAX_BYTES = 25 * 1024 * 1024;
/** Well inside the ten seconds that GitHub waits, so that it records a failure that can be redelivered. */
const QUEUE_TIMEOUT_MS = 3000;

export interface WebhookOptions {
  appId: number | string;
  privateKey: string;
  secret: string;
  app: ApplicationFunction;
}

type WebhookEvent = Parameters<Probot['receive']>[0];

const objectSchema = z.looseObject({});

/** A Fastify plugin. */
export async function webhooks(server: FastifyInstance, options: WebhookOptions): Promise<void> {
  const probot = await loadProbot(options);

  // The signature is of the body as it was sent.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body.toString()));

  server.post<{ Body: string | undefined }>(
    WEBHOOK_PATH,
    { bodyLimit: MAX_BYTES },
    async ({ headers, body }, reply) => {
      const signature = String(headers['x-hub-signature-256'] ?? '');
      const name = String(headers['x-github-event'] ?? '');
      const id = String(headers['x-github-delivery'] ?? '');
      if (!body || !signature || !(await probot.webhooks.verify(body, signature))) {
        return reply.code(401).send({ error: 'The signature does not match the webhook secret.' });
      }
      const payload = objectSchema.safeParse(jsonIn(body)).data;
      if (!payload) return reply.code(400).send({ error: 'The body must be a JSON object.' });
      if (!name) return reply.code(400).send({ error: 'The X-GitHub-Event header is missing.' });
      try {
        await inTime(probot.receive({ id, name, payload } as WebhookEvent));
      } catch (cause) {
        const fault = faultInPayload(cause);
        if (fault) return reply.code(400).send({ error: `The payload is not what GitHub sends. ${fault}` });
        throw Object.assign(new Error(`Delivery ${id} could not be queued`, { cause }), { statusCode: 503 });
      }
      return reply.code(202).send({ ok: true });
    },
  );
}

async function loadProbot({ appId, privateKey, secret, app }: WebhookOptions): Promise<Probot> {
  // Probot would fall back on a secret that everyone knows.
  if (!secret) throw new NeedsPerson('A webhook secret is required. Use the one in the settings of the GitHub App.');
  const probot = new Probot({
    appId,
    privateKey,
    secret,
    // Its errors reach us as rejections, and its log lines would hold whole payloads.
    log: pino({ enabled: false }),
    // `context.octokit` would bypass the guard and the rate limiter in src/github, so it can send nothing.
    request: { fetch: () => Promise.reject(new Error('A webhook handler must not call GitHub.')) },
    Octokit: ProbotOctokit.defaults({ retry: { enabled: false }, throttle: { enabled: false } }),
  });
  await probot.load(app);
  return probot;
}

/** A handler fails with one of these two errors when a payload lacks a field that its type promises. */
function faultInPayload(failure: unknown): string | undefined {
  const errors: unknown[] = failure instanceof AggregateError ? failure.errors : [];
  const fault = errors.find((error) => error instanceof ZodError || error instanceof TypeError);
  return fault instanceof ZodError ? z.prettifyError(fault) : fault?.message;
}

function inTime(work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The queue did not answer in time')), QUEUE_TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
