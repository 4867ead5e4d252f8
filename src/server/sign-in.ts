import { randomBytes } from 'node:crypto';
import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyInstance, FastifyRequest, onRequestAsyncHookHandler } from 'fastify';
import { z } from 'zod';
import type { Dashboard } from '../app/dashboard/dashboard.js';
import { CALLBACK_PATH, isSameSecret, type Viewer } from '../app/dashboard/viewers.js';
import { SESSION_SECONDS } from '../store/sessions.js';
import { html } from './pages/html.js';
import { notice } from './pages/layout.js';
import { HttpRefusal, sendPage } from './site.js';

export const SIGN_IN_PATH = '/auth/github';
const ATTEMPT_SECONDS = 600;

const startSchema = z.object({
  /** It is put after the service's own address, so it cannot lead elsewhere. */
  next: z
    .string()
    .regex(/^\/[!-~]{0,500}$/)
    .catch('/'),
  login: z.string().optional(),
});
const callbackSchema = z.object({ state: z.string().default(''), code: z.string().optional() });

/** Over HTTPS, the `__Host-` prefix stops a neighbouring subdomain from setting these cookies. */
function cookiesAt(publicUrl: string): { session: string; attempt: string; options: CookieSerializeOptions } {
  const secure = publicUrl.startsWith('https:');
  const prefix = secure ? '__Host-armature' : 'armature';
  const options = { path: '/', httpOnly: true, sameSite: 'lax', secure } as const;
  return { session: `${prefix}-session`, attempt: `${prefix}-sign-in`, options };
}

/** A Fastify plugin: GitHub's web flow for Apps. */
export async function signIn(site: FastifyInstance, { viewers, publicUrl }: Dashboard): Promise<void> {
  const { session, attempt, options } = cookiesAt(publicUrl);

  site.get(SIGN_IN_PATH, async ({ query }, reply) => {
    const { next, login } = startSchema.parse(query);
    const state = randomBytes(24).toString('base64url');
    const url = viewers.signInUrl(state, login);
    return reply.setCookie(attempt, `${state} ${next}`, { ...options, maxAge: ATTEMPT_SECONDS }).redirect(url);
  });

  site.get(CALLBACK_PATH, async ({ query, cookies }, reply) => {
    const { state, code } = callbackSchema.parse(query);
    const [expected, path] = cookies[attempt]?.split(' ') ?? [];
    reply.clearCookie(attempt, options);
    if (!expected || !isSameSecret(state, expected))
      throw new HttpRefusal(403, 'This sign-in did not start in this browser, or took too long.');
    if (!code) throw new HttpRefusal(403, 'The sign-in was cancelled on GitHub.');
    reply.setCookie(session, await viewers.signIn(code), { ...options, maxAge: SESSION_SECONDS });
    return reply.redirect(publicUrl + startSchema.parse({ next: path }).next);
  });

  site.post('/auth/sign-out', async ({ cookies }, reply) => {
    await viewers.signOut(cookies[session] ?? '');
    return reply.clearCookie(session, options).redirect('/', 303);
  });
}

/** A hook that admits only a viewer. It ignores the client's address, since a tunnel's requests come from loopback. */
export function requireViewer({ viewers, publicUrl }: Dashboard): onRequestAsyncHookHandler {
  const { session } = cookiesAt(publicUrl);
  return async (request, reply) => {
    const token = bearerTokenOf(request);
    const secret = request.cookies[session];
    request.viewer = token ? viewers.byToken(token) : secret ? await viewers.bySession(secret) : undefined;
    reply.header('cache-control', 'no-store');
    if (request.viewer) return undefined;

    reply.header('www-authenticate', 'Bearer');
    if (!request.headers.accept?.includes('text/html'))
      throw new HttpRefusal(401, "Sign in, or send the operator's token.");
    const query = new URLSearchParams({ next: request.method === 'GET' ? request.url : '/' });
    return sendPage(
      reply.code(401),
      notice(
        'Sign in',
        html`<p>You will see what Armature is doing in the repositories that you can write to.</p>
        <a class="button primary" href="${publicUrl}${SIGN_IN_PATH}?${String(query)}">Sign in with GitHub</a>`,
      ),
    );
  };
}

export function bearerTokenOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

export function viewerOf({ viewer }: FastifyRequest): Viewer {
  if (!viewer) throw new Error('This route is not behind sign-in');
  return viewer;
}
