// One request to a model: set its worst cost aside, send it with the key, pass the reply on, and settle.
import { once } from 'node:events';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { messageOf } from '../../core/errors.js';
import { jsonIn } from '../../core/json.js';
import type { Log, Meter } from '../../core/ports.js';
import { type Exchange, Refusal } from './http.js';
import type { ModelApi, ModelCall, Tally } from './model-api.js';
import { costOf, type Prices, priceOf, type Tokens } from './prices.js';

const RESPONSE_HEADERS = /^(content-type|(x-)?request-id|retry-after(-ms)?|x-should-retry|x-codex-turn-state)$/;
/** No agent retries a 400, and Claude Code knows this wording for a spent account. */
const OVER_BUDGET = "Your credit balance is too low: this request does not fit in Armature's budget.";
const gaveUpWaiting = z.object({ cause: z.object({ code: z.literal('UND_ERR_HEADERS_TIMEOUT') }) });

export interface Provider {
  apiKey: string;
  baseUrl: string;
  /** The operator's prices, which come before the published ones. */
  prices?: Prices;
  /** The operator allows web search, to a box whose meter pays for it. */
  webSearch?: boolean;
}

export interface Route {
  api: ModelApi;
  provider: Provider;
  meter: Meter;
  log: Log;
}

export async function forward(exchange: Exchange, call: ModelCall, route: Route): Promise<void> {
  if (call.worstCase) await forwardMetered(exchange, call, call.worstCase, route);
  else await relay(await send(exchange, call, route), exchange);
  // Only now, so that the agent's next request finds this one settled.
  exchange.response.end();
}

async function forwardMetered(
  exchange: Exchange,
  call: ModelCall,
  worst: Partial<Tokens>,
  route: Route,
): Promise<void> {
  const { api, provider, meter, log } = route;
  const price = priceOf(call.body.model, api.prices, provider.prices);
  const reservation = await meter.reserve(costOf(worst, price));
  if (!reservation) throw new Refusal(400, OVER_BUDGET);

  let billed = (): Partial<Tokens> => ({});
  try {
    exchange.signal.throwIfAborted();
    const reply = await send(exchange, call, route).catch((error: unknown) => {
      // A provider that cannot be reached bills nothing. One that we hang up on may well finish the work.
      if (exchange.signal.aborted || gaveUpWaiting.safeParse(error).success) billed = () => worst;
      throw error;
    });
    const usage = new UsageReader(reply, api.startTally());
    if (reply.ok) billed = () => usage.tokens(worst);
    await relay(reply, exchange, (chunk) => usage.feed(chunk));
  } finally {
    const usd = costOf(billed(), price);
    await reservation.settle(usd).catch((error: unknown) => {
      log.error({ usd, reason: messageOf(error) }, 'The cost of a model request could not be settled');
    });
  }
}

function send({ request, signal }: Exchange, { path, body }: ModelCall, { api, provider }: Route): Promise<Response> {
  const headers = Object.entries(request.headers).filter(([name]) => api.requestHeaders.test(name));
  return fetch(`${provider.baseUrl}${path}`, {
    method: 'POST',
    headers: {
      ...Object.fromEntries(headers),
      'content-type': 'application/json',
      ...api.credentials(provider.apiKey),
    },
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

/** Shows a tally the reply as it passes, whether that is events or one JSON document. */
class UsageReader {
  readonly #decoder = new TextDecoder();
  readonly #events = createParser({ onEvent: ({ data }) => this.tally.read(jsonIn(data)) });
  readonly #streamed: boolean;
  #json = '';

  constructor(
    reply: Response,
    private readonly tally: Tally,
  ) {
    this.#streamed = reply.headers.get('content-type')?.startsWith('text/event-stream') ?? false;
  }

  feed(chunk: Uint8Array): void {
    const text = this.#decoder.decode(chunk, { stream: true });
    if (this.#streamed) this.#events.feed(text);
    else this.#json += text;
  }

  tokens(worstCase: Partial<Tokens>): Partial<Tokens> {
    if (!this.#streamed) this.tally.read(jsonIn(this.#json));
    return this.tally.tokens(worstCase);
  }
}
