// A read-only proxy for package registries. URLs stay as they are, so lock files neither break nor change.

import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { SandboxSpec } from '../../core/ports.js';
import type { Secrets } from '../../core/secrets.js';
import { type Exchange, GatewayRefusal, onlyHeaders, refusal, sendRequest } from '../http.js';
import { scrubbedError, scrubbedHeaders, secretsSent } from '../scrubbed.js';
import { requireKnownModule } from './go-proxy.js';
import type { Registries } from './registries.js';

const MAX_REDIRECTS = 5;
const IDLE_MS = 120_000;
const REDIRECTS = [301, 302, 303, 307, 308];
const REQUEST_HEADERS = /^(accept|accept-encoding|if-modified-since|if-none-match|range|user-agent)$/;
const RESPONSE_HEADERS =
  /^(accept-ranges|cache-control|content-(encoding|length|range|type)|etag|last-modified|retry-after|vary)$/;
const ERROR_HEADERS = /^(content-(range|type)|retry-after)$/;

export function notListed({ host }: URL): GatewayRefusal {
  return refusal(host, 'it is no usual registry, and the operator does not list it in ARMATURE_PACKAGE_HOSTS');
}

export async function servePackages(exchange: Exchange, registries: Registries, spec: SandboxSpec): Promise<void> {
  const { request, response } = exchange;
  let { url } = exchange;
  if (!registries.hasOrigin(url.origin)) throw notListed(url);
  if (!registries.allows(url)) throw refusal(url.host, 'the operator lists only other paths on it');
  requireKnownModule(url, spec, registries);
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    throw refusal(`${request.method} to ${url.host}`, 'registries are read-only');
  }

  const authorization = registries.authorizationFor(url);
  const sent = authorization ? secretsSent(url, [authorization]) : undefined;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const reply = await read(url, exchange, registries);
    const { statusCode = 502, headers } = reply;
    if (!REDIRECTS.includes(statusCode) || !headers.location) return relay(reply, exchange, sent);
    reply.destroy();
    const next = new URL(headers.location, url);
    // The client follows redirects to listed URLs itself, because a page's links are relative to its final URL.
    const isListed = registries.allows(next);
    const quotesSecret = sent && sent.scrub(next.href) !== next.href;
    if (isListed && !quotesSecret && !next.password)
      return void response.writeHead(statusCode, { location: next.href }).end();
    // The gateway follows the rest, so a sandbox gets files from a registry's CDN and can ask it for nothing else.
    if (!isListed && next.protocol !== 'https:') throw refusal(next.host, `${url.host} redirects to it without HTTPS`);
    url = next;
  }
  throw refusal(exchange.url.host, `it redirects more than ${MAX_REDIRECTS} times`);
}

/** `sent` is unset for a registry that gets no credentials. */
async function relay(reply: IncomingMessage, { response }: Exchange, sent: Secrets | undefined): Promise<void> {
  const { statusCode = 502 } = reply;
  if (!sent) return pipeline(reply, response.writeHead(statusCode, onlyHeaders(RESPONSE_HEADERS, reply.headers)));
  if (statusCode >= 400) {
    const body = await scrubbedError(reply, sent);
    return void response.writeHead(statusCode, scrubbedHeaders(ERROR_HEADERS, reply, sent)).end(body);
  }
  response.writeHead(statusCode, scrubbedHeaders(RESPONSE_HEADERS, reply, sent));
  return pipeline(sent.scrubStream(reply), response);
}

async function read(url: URL, { request, signal }: Exchange, registries: Registries): Promise<IncomingMessage> {
  const unreachable = (error: NodeJS.ErrnoException): never => {
    throw new GatewayRefusal(502, `Armature's gateway could not reach ${url.host} (${error.code ?? 'no answer'}).`);
  };
  const addresses = await registries.addressesOf(url).catch(unreachable);
  if (!addresses) {
    throw refusal(url.host, 'its address is private, and the operator does not list it in ARMATURE_PACKAGE_HOSTS');
  }
  const authorization = registries.authorizationFor(url);
  return sendRequest(url, {
    method: request.method,
    headers: {
      ...onlyHeaders(REQUEST_HEADERS, request.headers),
      // A compressed reply could not be searched for the credentials.
      ...(authorization && { authorization, 'accept-encoding': 'identity' }),
    },
    // Connects to the addresses that were checked, since a second look-up could return others.
    lookup: (_host, _options, answer) => answer(null, addresses),
    timeout: IDLE_MS,
    signal,
  }).catch(unreachable);
}
