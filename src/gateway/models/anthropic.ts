// The Messages API.

import { z } from 'zod';
import { messagesRequest, searchingRequest, worstCase } from './anthropic-request.js';
import { BYTES_PER_TOKEN, callTo, fieldOf, type ModelApi, sanitize, type UsageCounter } from './model-api.js';
import { ANTHROPIC_PRICES, type Tokens } from './prices.js';

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  403: 'permission_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
};

const spendLimit = z.object({
  error: z.object({ details: z.object({ error_code: z.literal('enforced_spend_limit_reached') }) }),
});

export const anthropic: ModelApi = {
  keyVariable: 'ANTHROPIC_API_KEY',
  endpoints: {
    '/anthropic/v1/messages': (request, query, maySearch) => {
      const allowed = sanitize(maySearch ? searchingRequest : messagesRequest, request);
      const call = callTo(`/v1/messages${beta(query)}`, allowed);
      return { ...call, worstCase: worstCase(allowed, call.body) };
    },
    '/anthropic/v1/messages/count_tokens': (request, query) =>
      callTo(`/v1/messages/count_tokens${beta(query)}`, sanitize(messagesRequest, request)),
  },
  requestHeaders: /^(anthropic-version|anthropic-beta|user-agent)$/,
  prices: ANTHROPIC_PRICES,
  credentials: (apiKey) => ({ 'x-api-key': apiKey }),
  startCounter: (worst) => new AnthropicUsageCounter(worst),
  isSpendLimit: (body) => spendLimit.safeParse(body).success,
  errorBody: (status, message) => ({ type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),
};

function beta(query: URLSearchParams): string {
  return query.get('beta') === 'true' ? '?beta=true' : '';
}

const count = z.number().nonnegative();
const usage = z.object({
  input_tokens: count.nullish(),
  output_tokens: count,
  cache_read_input_tokens: count.nullish(),
  cache_creation_input_tokens: count.nullish(),
  cache_creation: z.object({ ephemeral_1h_input_tokens: count.nullish() }).nullish(),
  server_tool_use: z.object({ web_search_requests: count.nullish() }).nullish(),
  inference_geo: z.string().nullish(),
});

/** The input's figures come at the start of the reply, and the output's at its end. */
export class AnthropicUsageCounter implements UsageCounter {
  worstCase: Partial<Tokens>;
  readonly #figures = { input: 0, output: 0, cacheRead: 0, written: 0, cacheWrite1h: 0, searches: 0 };
  readonly #longestReply: number;
  #regional = false;
  #length = 0;
  #stopped = false;
  #failed = false;
  #worked = false;

  constructor(worstCase: Partial<Tokens>) {
    this.worstCase = worstCase;
    this.#longestReply = worstCase.output ?? 0;
  }

  read(event: unknown, length: number): void {
    const type = fieldOf(event, 'type');
    this.#length += length;
    this.#failed ||= type === 'error';
    this.#worked ||= type !== 'message_start' && type !== 'ping' && type !== 'error';
    if (type === 'message_start') {
      this.#count(fieldOf(event, 'message'));
    } else if (type === 'message' || type === 'message_delta') {
      // There can be several deltas, and the last says why the model stopped.
      const isLast = type === 'message' || Boolean(fieldOf(fieldOf(event, 'delta'), 'stop_reason'));
      this.#stopped = this.#count(event) && isLast;
    } else if (fieldOf(fieldOf(event, 'content_block'), 'type') === 'web_search_tool_result') {
      this.#expectAnotherReading();
    }
  }

  tokens(): Partial<Tokens> {
    const { written, ...figures } = this.#figures;
    const reported = { ...figures, cacheWrite: Math.max(0, written - figures.cacheWrite1h), regional: this.#regional };
    if (this.#failed && !this.#worked) return reported;
    if (this.#prompt === 0) return this.worstCase;
    if (this.#stopped) return reported;
    // What searches find is read as input, after the first figures have been sent.
    return this.worstCase.searches ? this.worstCase : { ...reported, output: this.worstCase.output };
  }

  get #prompt(): number {
    return this.#figures.input + this.#figures.cacheRead + this.#figures.written;
  }

  /** Returns whether there were figures. They are running totals, and a later event may leave some out. */
  #count(holder: unknown): boolean {
    const found = usage.safeParse(fieldOf(holder, 'usage')).data;
    if (!found) return false;
    const figures = this.#figures;
    const raise = (kind: keyof typeof figures, to?: number | null): void => {
      figures[kind] = Math.max(figures[kind], to ?? 0);
    };
    raise('input', found.input_tokens);
    raise('output', found.output_tokens);
    raise('cacheRead', found.cache_read_input_tokens);
    raise('written', found.cache_creation_input_tokens);
    raise('cacheWrite1h', found.cache_creation?.ephemeral_1h_input_tokens);
    raise('searches', found.server_tool_use?.web_search_requests);
    this.#regional ||= found.inference_geo === 'us';
    return true;
  }

  /** After each search the model reads the prompt again, with all that it has said and found, and replies anew. */
  #expectAnotherReading(): void {
    const { cacheWrite = 0, output = 0 } = this.worstCase;
    const reading = this.#prompt + Math.ceil(this.#length / BYTES_PER_TOKEN);
    this.worstCase = { ...this.worstCase, cacheWrite: cacheWrite + reading, output: output + this.#longestReply };
  }
}
