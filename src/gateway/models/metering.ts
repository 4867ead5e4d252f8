// Meters a model request: reserve its highest possible cost, send it with the key, relay the reply, and settle.

import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { messageOf } from '../../core/errors.js';
import { jsonIn } from '../../core/json.js';
import type { Log, Meter } from '../../core/ports.js';
import type { Secrets } from '../../core/secrets.js';
import { type Exchange, GatewayRefusal, onlyHeaders, Silence, sendRequest } from '../http.js';
import { scrubbedError, scrubbedHeaders, secretsSent } from '../scrubbed.js';
import { RequestBudget } from './budget.js';
import { fieldOf, type ModelApi, type ModelCall } from './model-api.js';
import { costOf, type Prices, priceOf, type Tokens } from './prices.js';
import { UsageReader } from './usage-reader.js';

const RESPONSE_HEADERS = /^(content-type|(x-)?request-id|retry-after(-ms)?|x-should-retry|x-codex-turn-state)$/;
/** As long as the providers' own clients wait. */
const SILENCE_MS = 10 * 60_000;
const MAX_REPLY_BYTES = 128 * 1024 * 1024;

/** Keeps a connection open while the agent runs a command between two requests. */
const KEPT_OPEN = { keepAlive: true, timeout: 60_000 };
const AGENTS = { http: new http.Agent(KEPT_OPEN), https: new https.Agent(KEPT_OPEN) };

export interface Provider {
  apiKey: string;
  baseUrl: string;
  /** The operator's prices, which come before the published ones. */
  prices?: Prices;
  /** The operator allows web search, to a sandbox whose meter pays for it. */
  webSearch?: boolean;
}

export interface ModelRoute {
  api: ModelApi;
  provider: Provider;
  meter: Meter;
  log: Log;
}

export async function forward(exchange: Exchange, call: ModelCall, route: ModelRoute): Promise<void> {
  if (call.worstCase) await forwardMetered(exchange, call, call.worstCase, route);
  else await forwardFree(exchange, call, route);
  // The response ends only after settling, so that the agent's next request finds this one settled.
  exchange.response.end();
}

async function forwardFree(exchange: Exchange, call: ModelCall, route: ModelRoute): Promise<void> {
  const reply = await send(exchange, call, route);
  await (Number(reply.statusCode) >= 300 ? relayError : relay)(reply, exchange, route);
}

async function forwardMetered(
  exchange: Exchange,
  call: ModelCall,
  worst: Partial<Tokens>,
  route: ModelRoute,
): Promise<void> {
  const { api, provider, meter, log } = route;
  const price = priceOf(call.model, api.prices, provider.prices);
  if (!price) {
    throw new GatewayRefusal(400, `Armature has no price for the model ${call.model}. Give it one in ARMATURE_PRICES.`);
  }
  const budget = new RequestBudget(meter);
  await budget.open(costOf(worst, price), exchange.signal);

  let cost = (): number => 0;
  try {
    exchange.signal.throwIfAborted();
    const reply = await send(exchange, call, route).catch((error: unknown) => {
      if (exchange.signal.aborted || mayHaveWorked(call, error)) cost = () => budget.usd;
      throw error;
    });
    if (Number(reply.statusCode) >= 300) return await relayError(reply, exchange, route);

    const counter = api.startCounter(worst);
    const usage = new UsageReader(counter, `${reply.headers['content-type']}`.startsWith('text/event-stream'));
    cost = () => costOf(usage.tokens(), price);
    await relay(reply, exchange, route, async (chunk) => {
      usage.feed(chunk);
      await budget.raiseTo(costOf(counter.worstCase, price)).catch((error: unknown) => {
        // Hanging up ends the provider's search, so it can have cost no more than was already reserved.
        cost = () => budget.usd;
        throw error;
      });
    });
  } finally {
    const usd = cost();
    await budget.settle(usd).catch((error: unknown) => {
      log.error({ usd, reason: messageOf(error) }, 'The cost of a model request could not be settled');
    });
  }
}

/** Whether a request that got no headers may be billed. Only a stream sends its headers before the work is done. */
function mayHaveWorked({ streamed }: ModelCall, error: unknown): boolean {
  return error instanceof Silence || (!streamed && fieldOf(error, 'code') === 'ECONNRESET');
}

/** A redirect, which would take the key with it, is not followed. */
function send(exchange: Exchange, { path, body }: ModelCall, { api, provider }: ModelRoute): Promise<IncomingMessage> {
  const url = new URL(`${provider.baseUrl}${path}`);
  const headers = {
    ...onlyHeaders(api.requestHeaders, exchange.request.headers),
    'content-type': 'application/json',
    ...api.credentials(provider.apiKey),
  };
  const agent = url.protocol === 'https:' ? AGENTS.https : AGENTS.http;
  return sendRequest(url, { method: 'POST', headers, agent, timeout: SILENCE_MS, signal: exchange.signal }, body);
}

/** A monthly spend limit comes as a 429. An agent would take it for a rate limit, and its item would wait for weeks. */
async function relayError(reply: IncomingMessage, { response }: Exchange, route: ModelRoute): Promise<void> {
  const sent = secretsOf(route);
  const body = await scrubbedError(reply, sent);
  const status = route.api.isSpendLimit?.(jsonIn(body)) ? 400 : reply.statusCode;
  response.writeHead(status ?? 502, scrubbedHeaders(RESPONSE_HEADERS, reply, sent)).write(body);
}

async function relay(
  reply: IncomingMessage,
  { response, signal }: Exchange,
  route: ModelRoute,
  onChunk?: (chunk: Buffer) => Promise<void>,
): Promise<void> {
  const sent = secretsOf(route);
  response.writeHead(reply.statusCode ?? 502, scrubbedHeaders(RESPONSE_HEADERS, reply, sent)).flushHeaders();
  let size = 0;
  for await (const chunk of sent.scrubStream(reply)) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`The provider's reply is longer than ${MAX_REPLY_BYTES} bytes.`);
    await onChunk?.(chunk);
    if (!response.write(chunk)) await once(response, 'drain', { signal });
  }
}

function secretsOf({ provider }: ModelRoute): Secrets {
  return secretsSent(new URL(provider.baseUrl), [provider.apiKey]);
}
