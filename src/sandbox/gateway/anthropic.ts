import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import { messageOf } from '../../core/errors.js';
import type { Log, Meter } from '../../core/ports.js';
import { type MessagesRequest, sanitize, worstCase } from './anthropic-request.js';
import { UsageReader } from './anthropic-usage.js';
import { type Exchange, notServed, Refusal, readBody } from './http.js';
import { costOf, type Prices, priceOf, type Tokens } from './prices.js';

/** The provider's own limit. */
const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
const REQUEST_HEADERS = /^(anthropic-version|anthropic-beta|user-agent)$/;
const RESPONSE_HEADERS = /^(content-type|request-id|retry-after|x-should-retry)$/;
/** Agents know the provider's wording for this, and stop at once instead of retrying. */
const OVER_BUDGET = "Your credit balance is too low: this request does not fit in Armature's budget.";
const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  403: 'permission_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
};
const gaveUpWaiting = z.object({ cause: z.object({ code: z.literal('UND_ERR_HEADERS_TIMEOUT') }) });

export interface AnthropicProvider {
  apiKey: string;
  /** Defaults to Anthropic's own API. */
  baseUrl?: string;
  /** The operator's prices, which come before the published ones. */
  prices?: Prices;
}

export async function serveAnthropic(
  exchange: Exchange,
  provider: AnthropicProvider,
  meter: Meter,
  log: Log,
): Promise<void> {
  const route = `${exchange.request.method} ${exchange.url.pathname}`;
  const free = route === 'POST /anthropic/v1/messages/count_tokens';
  if (!free && route !== 'POST /anthropic/v1/messages') throw notServed(exchange, 'it serves only the Messages API');

  const body = sanitize(await readBody(exchange.request, MAX_REQUEST_BYTES));
  if (free) await relay(await send(exchange, provider, body), exchange);
  else await sendMetered(exchange, provider, body, meter, log);
  // Only now, so that the agent's next request finds this one settled.
  exchange.response.end();
}

export function sendAnthropicError(response: ServerResponse, status: number, message: string): void {
  const error = { type: ERROR_TYPES[status] ?? 'api_error', message };
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error }));
}

async function sendMetered(
  exchange: Exchange,
  provider: AnthropicProvider,
  body: MessagesRequest,
  meter: Meter,
  log: Log,
): Promise<void> {
  if (!body.max_tokens) throw new Refusal(400, "Armature's gateway cannot price a request without max_tokens.");
  const price = priceOf(body.model, provider.prices);
  const worst = worstCase(body);
  const reservation = await meter.reserve(costOf(worst, price));
  if (!reservation) throw new Refusal(400, OVER_BUDGET);

  let billed = (): Partial<Tokens> => ({});
  try {
    exchange.signal.throwIfAborted();
    const reply = await send(exchange, provider, body).catch((error: unknown) => {
      // A provider that cannot be reached bills nothing. One that we hang up on may well finish the work.
      if (exchange.signal.aborted || gaveUpWaiting.safeParse(error).success) billed = () => worst;
      throw error;
    });
    const usage = new UsageReader(reply.headers.get('content-type')?.startsWith('text/event-stream') ?? false);
    if (reply.ok) billed = () => usage.tokens(worst);
    await relay(reply, exchange, (chunk) => usage.feed(chunk));
  } finally {
    const usd = costOf(billed(), price);
    await reservation.settle(usd).catch((error: unknown) => {
      log.error({ usd, reason: messageOf(error) }, 'The cost of a model request could not be settled');
    });
  }
}

function send({ request, url, signal }: Exchange, provider: AnthropicProvider, body: object): Promise<Response> {
  const base = (provider.baseUrl ?? 'https://api.anthropic.com').replace(/\/+$/, '');
  const query = url.searchParams.get('beta') === 'true' ? '?beta=true' : '';
  const headers = Object.entries(request.headers).filter(([name]) => REQUEST_HEADERS.test(name));
  return fetch(`${base}${url.pathname.slice('/anthropic'.length)}${query}`, {
    method: 'POST',
    headers: { ...Object.fromEntries(headers), 'content-type': 'application/json', 'x-api-key': provider.apiKey },
    body: JSON.stringify(body),
    // A redirect would take the key with it.
    redirect: 'error',
    signal,
  });
}

async function relay(reply: Response, exchange: Exchange, onChunk?: (chunk: Uint8Array) => void): Promise<void> {
  const { response, signal } = exchange;
  const headers = [...reply.headers].filter(([name]) => RESPONSE_HEADERS.test(name));
  response.writeHead(reply.status, Object.fromEntries(headers)).flushHeaders();
  for await (const chunk of reply.body ?? []) {
    onChunk?.(chunk);
    if (!response.write(chunk)) await once(response, 'drain', { signal });
  }
}
