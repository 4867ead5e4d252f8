// GitHub's web site, and the two exchanges that come before there is any token: a sign-in, and a new App.
import { exchangeWebFlowCode, getWebFlowAuthorizationUrl } from '@octokit/oauth-methods';
import { request } from '@octokit/request';
import { z } from 'zod';
import { messageOf, NeedsPerson } from '../core/errors.js';
import { webHostOf } from '../core/operations/hosts.js';
import { replyIn } from './transport/reply.js';
import { fetchWhole } from './transport/transport.js';

export interface OAuthClient {
  apiUrl: string;
  clientId: string;
  clientSecret: string;
  callbackUrl: string;
}

const refusalSchema = z.object({ error: z.string(), error_description: z.string().optional() });

const newAppSchema = z.object({
  id: z.number(),
  html_url: z.string(),
  pem: z.string(),
  webhook_secret: z.string().nullable(),
  client_id: z.string(),
  client_secret: z.string(),
});
export type NewApp = z.infer<typeof newAppSchema>;

export function webUrlOf(apiUrl: string): string {
  return `${new URL(apiUrl).protocol}//${webHostOf(apiUrl)}`;
}

/** `login` suggests an account. */
export function authorizeUrl(client: OAuthClient, state: string, login?: string): string {
  return getWebFlowAuthorizationUrl({ ...webFlowOf(client), state, login }).url;
}

/** Returns a token that acts as the person, within the App's permissions. */
export async function redeemSignIn(client: OAuthClient, code: string): Promise<string> {
  const options = { ...webFlowOf(client), clientSecret: client.clientSecret, code };
  return (await exchangeWebFlowCode(options).catch(explain)).authentication.token;
}

/** Where a browser posts a manifest. */
export function registrationUrl(apiUrl: string, organization: string, state: string): string {
  return `${webUrlOf(apiUrl)}/organizations/${organization}/settings/apps/new?${new URLSearchParams({ state })}`;
}

export async function redeemManifest(apiUrl: string, code: string): Promise<NewApp> {
  const { data } = await anonymous(apiUrl)('POST /app-manifests/{code}/conversions', { code }).catch(explain);
  return newAppSchema.parse(data);
}

function anonymous(baseUrl: string): typeof request {
  return request.defaults({ baseUrl, headers: { 'user-agent': 'armature' }, request: { fetch: fetchWhole } });
}

function webFlowOf({ apiUrl, clientId, callbackUrl }: OAuthClient) {
  return {
    clientType: 'github-app',
    clientId,
    redirectUrl: callbackUrl,
    request: anonymous(webUrlOf(apiUrl)),
  } as const;
}

/** Octokit's error is not passed on, because it holds the request and so the code. */
function explain(error: unknown): never {
  const reply = replyIn(error);
  if (!reply) throw new Error(`GitHub did not answer: ${messageOf(error)}`);
  // GitHub refuses a sign-in with the status 200.
  const refusal = reply.status === 200 ? refusalSchema.parse(reply.data) : undefined;
  if (refusal) throw new NeedsPerson(`GitHub refused the sign-in: ${refusal.error_description ?? refusal.error}`);
  throw new NeedsPerson(`GitHub answered with the status ${reply.status}. Start this step again.`);
}
