// Signing in through the App: the web application flow.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { parseJson, type SimulatedReply } from '../http/exchange.js';
import { notFound, Refusal } from '../model/refusal.js';
import { type Call, ok, type Routes } from '../rest/call.js';
import { redirect } from './html.js';

const authorization = z.object({
  client_id: z.string(),
  redirect_uri: z.string().optional(),
  state: z.string().optional(),
  login: z.string().optional(),
  code_challenge: z.string().length(43).optional(),
  code_challenge_method: z.literal('S256').optional(),
});
const exchange = z.record(z.string(), z.string()).catch({});

const ERRORS = {
  incorrect_client_credentials: 'The client_id and/or client_secret passed are incorrect.',
  bad_verification_code: 'The code passed is incorrect or expired.',
  redirect_uri_mismatch: 'The redirect_uri MUST match the registered callback URL for this application.',
};

/** GitHub would ask who is there, and for their consent. Here `login` says who, and they agree. */
function authorize(call: Call): SimulatedReply {
  const { world } = call;
  const { clientId, callbackUrls } = world.app;
  const { client_id, redirect_uri = callbackUrls[0], state, login, code_challenge } = call.query(authorization);
  if (client_id !== clientId) notFound();
  if (!redirect_uri || !callbackUrls.includes(redirect_uri)) {
    throw new Refusal(400, 'The redirect_uri is not associated with this application.');
  }
  const person = login ? world.account(login) : world.owner;
  if (person?.__typename !== 'User') notFound(`${login} is not a user`);
  const code = call.services.credentials.consents.issue({ person, callback: redirect_uri, challenge: code_challenge });
  return redirect(redirect_uri, { code, state });
}

function grantToken(call: Call): Record<string, string | number> {
  const { app } = call.world;
  const { credentials } = call.services;
  const { headers, body, url } = call.request;
  const sent = headers['content-type']?.includes('json') ? exchange.parse(parseJson(body)) : call.form(exchange);
  const asked = { ...Object.fromEntries(url.searchParams), ...sent };
  const refusal = (error: keyof typeof ERRORS): Record<string, string> => ({ error, error_description: ERRORS[error] });
  if (asked.client_id !== app.clientId || asked.client_secret !== app.clientSecret) {
    return refusal('incorrect_client_credentials');
  }
  const consent = credentials.consents.redeem(asked.code ?? '');
  const proof = asked.code_verifier && createHash('sha256').update(asked.code_verifier).digest('base64url');
  if (!consent || consent.challenge !== proof) return refusal('bad_verification_code');
  if ((asked.redirect_uri ?? consent.callback) !== consent.callback) return refusal('redirect_uri_mismatch');
  const { token, lifetime } = credentials.mintForPerson(consent.person);
  return { access_token: token, expires_in: lifetime / 1000, token_type: 'bearer', scope: '' };
}

export const oauthPages: Routes = {
  'GET /login/oauth/authorize': authorize,
  // Even a refusal is a 200, and it is JSON only for those who ask.
  'POST /login/oauth/access_token': (call) => {
    const answer = grantToken(call);
    if (call.request.headers.accept?.includes('application/json')) return ok(answer);
    const form = new URLSearchParams(
      Object.entries(answer).map(([name, value]): [string, string] => [name, String(value)]),
    );
    return { status: 200, headers: { 'content-type': 'application/x-www-form-urlencoded' }, raw: String(form) };
  },
};
