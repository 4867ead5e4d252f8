// GitHub's web site, and the two exchanges that come before there is any token: a sign-in, and a new App.
import { z } from 'zod';
import { NeedsPerson } from '../core/errors.js';
import { webHostOf } from '../core/operations/hosts.js';

const TIMEOUT_MS = 30_000;

export interface OAuthClient {
  apiUrl: string;
  clientId: string;
  clientSecret: string;
  callbackUrl: string;
}

const grantSchema = z.union([
  z.object({ access_token: z.string() }),
  z.object({ error: z.string(), error_description: z.string().optional() }),
]);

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
export function authorizeUrl({ apiUrl, clientId, callbackUrl }: OAuthClient, state: string, login?: string): string {
  const query = new URLSearchParams({ client_id: clientId, redirect_uri: callbackUrl, state, ...(login && { login }) });
  return `${webUrlOf(apiUrl)}/login/oauth/authorize?${query}`;
}

/** Answers a token that acts as the person, within the App's permissions. */
export async function redeemSignIn(client: OAuthClient, code: string): Promise<string> {
  const { apiUrl, clientId, clientSecret, callbackUrl } = client;
  const body = { client_id: clientId, client_secret: clientSecret, redirect_uri: callbackUrl, code };
  // A refusal has the status 200 too.
  const grant = grantSchema.parse(await post(`${webUrlOf(apiUrl)}/login/oauth/access_token`, body));
  if ('access_token' in grant) return grant.access_token;
  throw new NeedsPerson(`GitHub refused the sign-in: ${grant.error_description ?? grant.error}`);
}

/** Where a browser posts a manifest. */
export function registrationUrl(apiUrl: string, organization: string, state: string): string {
  return `${webUrlOf(apiUrl)}/organizations/${organization}/settings/apps/new?${new URLSearchParams({ state })}`;
}

export async function redeemManifest(apiUrl: string, code: string): Promise<NewApp> {
  return newAppSchema.parse(await post(`${apiUrl}/app-manifests/${encodeURIComponent(code)}/conversions`));
}

async function post(url: string, body?: object): Promise<unknown> {
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      accept: 'application/json',
      'user-agent': 'armature',
      ...(body && { 'content-type': 'application/json' }),
    },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new NeedsPerson(`GitHub answered with the status ${response.status}. Start this step again.`);
  return response.json();
}
