// A read-only proxy for package registries. URLs stay as they are, so lock files neither break nor change.
import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { Secrets } from '../../core/secrets.js';
import { type Exchange, onlyHeaders, refusal } from '../http.js';
import { scrubbedError, scrubbedHeaders, secretsSent } from '../scrubbed.js';
import type { Registries } from './registries.js';
import { ask, MAX_REDIRECTS, redirectOf, tooManyRedirects } from './upstream.js';

const REQUEST_HEADERS = /^(accept|accept-encoding|if-modified-since|if-none-match|range|user-agent)$/;
const RESPONSE_HEADERS =
  /^(accept-ranges|cache-control|content-(encoding|length|range|type)|etag|last-modified|retry-after|vary)$/;
const ERROR_HEADERS = /^(content-(range|type)|retry-after)$/;

export async function proxyRegistry(exchange: Exchange, registries: Registries): Promise<void> {
  const { response } = exchange;
  let { url } = exchange;
  const authorization = registries.authorizationFor(url);
  const sent = authorization ? secretsSent(url, [authorization]) : undefined;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const reply = await read(url, exchange, registries);
    const next = redirectOf(reply, url);
    if (!next) return relay(reply, exchange, sent);
    // The client follows redirects to listed URLs itself, because a page's links are relative to its final URL.
    const isListed = registries.allows(next);
    const quotesSecret = sent && sent.scrub(next.href) !== next.href;
    if (isListed && !quotesSecret && !next.password)
      return void response.writeHead(Number(reply.statusCode), { location: next.href }).end();
    // The gateway follows the rest, so a sandbox gets files from a registry's CDN and can ask it for nothing else.
    if (!isListed && next.protocol !== 'https:') throw refusal(next.host, `${url.host} redirects to it without HTTPS`);
    url = next;
  }
  throw tooManyRedirects(exchange.url);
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
  const authorization = registries.authorizationFor(url);
  const headers = {
    ...onlyHeaders(REQUEST_HEADERS, request.headers),
    // A compressed reply could not be searched for the credentials.
    ...(authorization && { authorization, 'accept-encoding': 'identity' }),
  };
  return (await ask(url, registries.addressesOf(url), { method: request.method, headers, signal })).reply;
}
