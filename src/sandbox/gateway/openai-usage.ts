import { z } from 'zod';
import type { Tally } from './model-api.js';
import type { Tokens } from './prices.js';

const count = z.number().nonnegative();
const billed = z.object({
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    input_tokens_details: z.object({ cached_tokens: count.nullish(), cache_write_tokens: count.nullish() }).nullish(),
  }),
});
const closingEvent = z.object({
  type: z.enum(['response.completed', 'response.incomplete', 'response.failed']),
  response: billed,
});
const failure = z.object({ type: z.enum(['response.failed', 'error']) });

/** The figures come once, at the end of the reply. */
export class OpenAiTally implements Tally {
  #tokens: Partial<Tokens> | undefined;

  read(event: unknown): void {
    const usage = (closingEvent.safeParse(event).data?.response ?? billed.safeParse(event).data)?.usage;
    if (usage) {
      // `input_tokens` counts the cache's share too, and `output_tokens` the reasoning.
      const cacheRead = usage.input_tokens_details?.cached_tokens ?? 0;
      const cacheWrite = usage.input_tokens_details?.cache_write_tokens ?? 0;
      const input = Math.max(0, usage.input_tokens - cacheRead - cacheWrite);
      this.#tokens = { input, output: usage.output_tokens, cacheRead, cacheWrite };
    } else if (failure.safeParse(event).success) {
      this.#tokens ??= {};
    }
  }

  tokens(worstCase: Partial<Tokens>): Partial<Tokens> {
    return this.#tokens ?? worstCase;
  }
}
