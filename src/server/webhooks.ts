import type { FastifyInstance } from 'fastify';
import { ZodError, z } from 'zod';
import { NeedsPerson } from '../core/errors.js';
import type { Hint } from '../core/hints.js';
import { hintsFrom } from '../github/events.js';
import { type AppIdentity, createProbot } from '../github/probot.js';

export const WEBHOOK_PATH = '/api/github/webhooks';
/** GitHub sends nothing larger. */
const MAX_BYTES = 25 * 1024 * 1024;
/** Well inside the ten seconds that GitHub waits, so that it records a failure that can be redelivered. */
const TAKE_TIMEOUT_MS = 3000;

export interface WebhookOptions extends AppIdentity {
  secret: string;
  /** `GitHubApp.login()`, read beforehand: a handler makes no call to GitHub. */
  self: string;
  /** Resolves once the hints are safely queued. It is called for every delivery, even one that gives none. */
  take: (hints: Hint[]) => Promise<void>;
}

const objectSchema = z.looseObject({});
const headersSchema = z.object({
  'x-hub-signature-256': z.string().default(''),
  'x-github-event': z.string().default(''),
  'x-github-delivery': z.string().default(''),
});

/** A Fastify plugin. */
export async function webhooks(server: FastifyInstance, options: WebhookOptions): Promise<void> {
  const { secret, self, take } = options;
  // Probot would fall back on a secret that everyone knows.
  if (!secret) throw new NeedsPerson('A webhook secret is required. Use the one in the settings of the GitHub App.');
  // Only to verify. Its `receive` builds a GitHub client for each event, which would take most of a delivery's time.
  const { webhooks: verifier } = await createProbot(options, secret).ready();

  // The signature is of the body as it was sent.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body.toString()));

  server.post<{ Body: string | undefined }>(
    WEBHOOK_PATH,
    { bodyLimit: MAX_BYTES },
    async ({ headers, body }, reply) => {
      const {
        'x-hub-signature-256': signature,
        'x-github-event': name,
        'x-github-delivery': id,
      } = headersSchema.parse(headers);
      if (!body || !signature || !(await verifier.verify(body, signature))) {
        return reply.code(401).send({ error: 'The signature does not match the webhook secret.' });
      }
      const payload = objectIn(body);
      if (!payload) return reply.code(400).send({ error: 'The body must be a JSON object.' });
      if (!name) return reply.code(400).send({ error: 'The X-GitHub-Event header is missing.' });
      try {
        await inTime(take(hintsFrom(name, payload, self)));
      } catch (cause) {
        if (cause instanceof ZodError) return reply.code(400).send({ error: z.prettifyError(cause) });
        throw Object.assign(new Error(`Delivery ${id} could not be queued`, { cause }), { statusCode: 503 });
      }
      return reply.code(202).send({ ok: true });
    },
  );
}

function objectIn(body: string): object | undefined {
  try {
    return objectSchema.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

function inTime(work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The queue did not answer in time')), TAKE_TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
