// The Responses API.
import { z } from 'zod';
import { callTo, fieldOf, type ModelApi, sanitize, type UsageCounter } from './model-api.js';
import { responsesRequest, worstCase } from './openai-request.js';
import { OPENAI_PRICES, type Tokens } from './prices.js';

export const openai: ModelApi = {
  keyVariable: 'OPENAI_API_KEY',
  endpoints: {
    '/openai/v1/responses': (request) => {
      const allowed = sanitize(responsesRequest, request);
      // By OpenAI's convention a base URL ends with the version.
      const call = callTo('/responses', allowed);
      return { ...call, worstCase: worstCase(allowed, call.body) };
    },
  },
  // Not `x-codex-exclude`, which takes fields out of the reply, usage among them.
  requestHeaders:
    /^(user-agent|originator|(session|thread)-id|x-codex-(beta-features|turn-(metadata|state)|window-id)|x-openai-internal-codex-responses-lite)$/,
  prices: OPENAI_PRICES,
  credentials: (apiKey) => ({ authorization: `Bearer ${apiKey}` }),
  startCounter: (worst) => new OpenAiUsageCounter(worst),
  errorBody: (status, message) => ({
    error: { message, type: status < 500 ? 'invalid_request_error' : 'server_error', param: null, code: null },
  }),
};

const count = z.number().nonnegative();
const billed = z.object({
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    input_tokens_details: z.object({ cached_tokens: count.nullish(), cache_write_tokens: count.nullish() }).nullish(),
  }),
});
const CLOSING: unknown[] = ['response.completed', 'response.incomplete', 'response.failed', 'error'];
const FAILURES: unknown[] = ['response.failed', 'error'];
const BEFORE_WORK: unknown[] = ['response.queued', 'response.created', 'response.in_progress', 'keepalive'];

/** The figures come once, at the end of the reply. */
export class OpenAiUsageCounter implements UsageCounter {
  #tokens: Partial<Tokens> | undefined;
  #failed = false;
  #worked = false;

  constructor(readonly worstCase: Partial<Tokens>) {}

  read(event: unknown): void {
    const type = fieldOf(event, 'type');
    this.#failed ||= FAILURES.includes(type);
    this.#worked ||= !FAILURES.includes(type) && !BEFORE_WORK.includes(type);
    // A reply that is not a stream has no type.
    if (type !== undefined && !CLOSING.includes(type)) return;
    const usage = billed.safeParse(type ? fieldOf(event, 'response') : event).data?.usage;
    if (!usage?.input_tokens) return;
    // `input_tokens` counts the cache's share too, and `output_tokens` the reasoning.
    const cacheRead = usage.input_tokens_details?.cached_tokens ?? 0;
    const cacheWrite = usage.input_tokens_details?.cache_write_tokens ?? 0;
    const input = Math.max(0, usage.input_tokens - cacheRead - cacheWrite);
    this.#tokens = { input, output: usage.output_tokens, cacheRead, cacheWrite };
  }

  tokens(): Partial<Tokens> {
    return this.#tokens ?? (this.#failed && !this.#worked ? {} : this.worstCase);
  }
}
