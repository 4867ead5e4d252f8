// The gateway's routes to model providers. It is handed every path that the gateway does not serve itself.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Log, Meter } from '../../core/ports.js';
import { type Exchange, notServed, readBody } from '../http.js';
import { anthropic } from './anthropic.js';
import { forward, type Provider } from './metering.js';
import { requestIn } from './model-api.js';
import { openai } from './openai.js';

/** Anthropic's own limit. */
const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
/** Keyed by the first segment of the request's path. */
const APIS = { anthropic, openai };

/** No sandbox can reach a provider that is left out. */
export type Providers = Partial<Record<keyof typeof APIS, Provider>>;

export async function serveModels(
  exchange: Exchange,
  providers: Providers,
  meter: Meter | undefined,
  log: Log,
): Promise<void> {
  const { request, url } = exchange;
  const name = providerAt(url.pathname);
  if (!name) throw notServed(exchange, 'it has no such route');
  if (!meter) throw notServed(exchange, 'this step may not use a model');
  const [api, provider] = [APIS[name], providers[name]];
  if (!provider) throw notServed(exchange, `${api.keyVariable} is not set`);
  const read = request.method === 'POST' && api.endpoints[url.pathname];
  if (!read) throw notServed(exchange, `it serves only POST ${Object.keys(api.endpoints).join(' and ')}`);

  const maySearch = provider.webSearch === true && meter.webSearch === true;
  const call = read(requestIn(await readBody(request, MAX_REQUEST_BYTES)), url.searchParams, maySearch);
  return forward(exchange, call, { api, provider, meter, log });
}

/** Sends an error in the shape that the provider's clients read, or as plain text on any other route. */
export function sendError(request: IncomingMessage, response: ServerResponse, status: number, message: string): void {
  const name = providerAt(request.url ?? '');
  const body = name && JSON.stringify(APIS[name].errorBody(status, message));
  if (body) response.writeHead(status, { 'content-type': 'application/json' }).end(body);
  else response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${message}\n`);
}

function providerAt(path: string): keyof Providers | undefined {
  return Object.keys(APIS).find((name): name is keyof Providers => path.startsWith(`/${name}/`));
}
