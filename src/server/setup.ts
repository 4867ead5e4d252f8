import { randomBytes } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { isLoopback } from '../app/config/config.js';
import { httpUrl } from '../app/config/values.js';
import { isSameSecret } from '../app/dashboard/viewers.js';
import { manifestFor } from '../app/setup/manifest.js';
import type { Setup, SetupStep } from '../app/setup/setup.js';
import type { Log } from '../core/ports.js';
import { registrationUrl, webUrlOf } from '../github/web.js';
import type { PageContent } from './pages/layout.js';
import { appPage, boardPage, checkPage, closedPage, installPage, manifestPage, modelPage } from './pages/setup.js';
import { SIGN_IN_PATH } from './sign-in.js';
import { HttpRefusal, prepareSite, sendPage } from './site.js';
import { WEBHOOK_PATH } from './webhooks.js';

const COOKIE = 'armature-setup';

export interface SetupOptions {
  setup: Setup;
  /** Opens setup for one browser, once. */
  key: string;
  log: Log;
  /** Called once the last page has been sent. */
  onFinished: () => void;
}

const blankOr = <Value>(schema: z.ZodType<Value, string>): z.ZodType<Value | undefined> =>
  z
    .string()
    .trim()
    .transform((text) => text || undefined)
    .pipe(schema.optional());

const appSchema = z.object({
  // People also paste an organization's address, or its @name.
  organization: z
    .string()
    .transform((text) => text.trim().replace(/^@|^https?:\/\/[^/]+\/(orgs\/)?|\/$/g, ''))
    .pipe(z.string().regex(/^[\w-]{1,39}$/, "Give the organization's name as it is in its address on GitHub.")),
  publicUrl: blankOr(httpUrl.refine((url) => /^https?:\/\/[\w.:[\]-]+$/.test(url), 'The public URL can have no path.')),
});
const modelSchema = z.object({
  agent: z.enum(['claude-code', 'codex']),
  key: z
    .string()
    .trim()
    .regex(/^[\w.:/+=-]{8,500}$/, 'That is not an API key. Paste the whole key, and nothing else.'),
});
const boardSchema = z.object({ board: blankOr(z.string().regex(/^github:[\w-]+\/\d+$/)) });
const querySchema = z.object({
  key: z.string().default(''),
  state: z.string().default(''),
  code: z.string().default(''),
  change: z.enum(['model', 'board']).optional(),
});

/** A Fastify plugin. Only the browser that opened the printed link gets in, wherever a request comes from. */
export async function setupSite(site: FastifyInstance, options: SetupOptions): Promise<void> {
  const { setup, key, log } = options;
  await prepareSite(site, { log, originOf, formTarget: webUrlOf(setup.basics.GITHUB_API_URL) });
  let pass: string | undefined;
  const isAdmitted = ({ cookies }: FastifyRequest): boolean => !!pass && isSameSecret(cookies[COOKIE] ?? '', pass);
  const refusal = (): HttpRefusal =>
    new HttpRefusal(
      401,
      'Armature is not set up yet. Open the link that it printed. That works once: restart it for a new one.',
    );

  site.get('/setup', async (request, reply) => {
    if (isAdmitted(request)) return reply.redirect('/');
    if (pass || !isSameSecret(querySchema.parse(request.query).key, key)) throw refusal();
    pass = randomBytes(24).toString('base64url');
    return reply.setCookie(COOKIE, pass, { path: '/', httpOnly: true, sameSite: 'lax' }).redirect('/');
  });

  await site.register(async (inside) => {
    inside.addHook('onRequest', async (request) => {
      if (!isAdmitted(request)) throw refusal();
    });
    await inside.register(steps, options);
  });
}

async function steps(site: FastifyInstance, { setup, onFinished }: SetupOptions): Promise<void> {
  const state = randomBytes(24).toString('base64url');

  site.get('/', async ({ query }, reply) =>
    sendPage(reply, await pageFor(setup, querySchema.parse(query).change ?? (await setup.step()))),
  );

  site.post('/setup/app', async (request, reply) => {
    const { organization, publicUrl: chosen } = appSchema.parse(request.body);
    await setup.choosePublicUrl(chosen);
    const { GITHUB_API_URL: apiUrl, ARMATURE_PUBLIC_URL: publicUrl } = setup.basics;
    const isReachable = chosen !== undefined && (!isLoopback(publicUrl) || isLoopback(apiUrl));
    const manifest = manifestFor(organization, {
      publicUrl,
      webhookUrl: isReachable ? publicUrl + WEBHOOK_PATH : undefined,
      createdUrl: `${originOf(request)}/setup/created`,
      installedUrl: `${originOf(request)}/`,
    });
    return sendPage(reply, manifestPage(manifest, registrationUrl(apiUrl, organization, state)));
  });

  site.get('/setup/created', async (request, reply) => {
    const query = querySchema.parse(request.query);
    if (!isSameSecret(query.state, state)) throw new HttpRefusal(403, 'That App was not created from this setup.');
    await setup.adoptApp(query.code);
    return reply.redirect('/');
  });

  site.post('/setup/model', async ({ body }, reply) => {
    const { agent, key } = modelSchema.parse(body);
    await setup.chooseAgent(agent, key);
    return reply.redirect('/', 303);
  });

  site.post('/setup/board', async ({ body }, reply) => {
    await setup.chooseBoard(boardSchema.parse(body).board);
    return reply.redirect('/', 303);
  });

  site.post('/setup/fix', async (_request, reply) => sendPage(reply, checkPage(await setup.diagnose({ fix: true }))));

  site.post('/setup/finish', async (_request, reply) => {
    if ((await setup.step()) !== 'check') return reply.redirect('/', 303);
    await setup.finish();
    onFinished();
    return sendPage(
      reply,
      closedPage(setup.settingsPath, `${setup.basics.ARMATURE_PUBLIC_URL}${SIGN_IN_PATH}?next=/start`),
    );
  });
}

async function pageFor(setup: Setup, step: SetupStep): Promise<PageContent> {
  switch (step) {
    case 'app':
      return appPage(setup.variables.ARMATURE_PUBLIC_URL, 'ARMATURE_PUBLIC_URL' in setup.given);
    case 'install':
      return installPage(setup.installUrl);
    case 'model':
      return modelPage();
    case 'board':
      return boardPage(await setup.boards());
    case 'check':
      return checkPage(await setup.diagnose());
  }
}

/** Setup can be reached by any name. Behind a proxy that ends TLS, only the browser knows the scheme. */
function originOf({ host, headers }: FastifyRequest): string {
  return headers.origin === `https://${host}` ? headers.origin : `http://${host}`;
}
