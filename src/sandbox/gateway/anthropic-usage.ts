import { z } from 'zod';
import type { Tally } from './model-api.js';
import type { Tokens } from './prices.js';

const count = z.number().nonnegative().nullish();
const usage = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  cache_creation: z.object({ ephemeral_1h_input_tokens: count }).nullish(),
  server_tool_use: z.object({ web_search_requests: count }).nullish(),
});
const billingEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message_start'), message: z.object({ usage }) }),
  z.object({ type: z.enum(['message_delta', 'message']), usage }),
  z.object({ type: z.literal('error') }),
]);

/** The input's figures come at the start of the reply, and the output's at its end. */
export class AnthropicTally implements Tally {
  #usage: z.infer<typeof usage> | undefined;
  #final = false;

  read(received: unknown): void {
    const event = billingEvent.safeParse(received).data;
    if (!event) return;
    this.#final = event.type !== 'message_start';
    if (event.type === 'error') return;
    // Figures are running totals, and a later event may leave some out.
    const figures = Object.entries(event.type === 'message_start' ? event.message.usage : event.usage);
    this.#usage = { ...this.#usage, ...Object.fromEntries(figures.filter(([, value]) => value !== null)) };
  }

  tokens(worstCase: Partial<Tokens>): Partial<Tokens> {
    const figures = this.#usage;
    if (!figures) return this.#final ? {} : worstCase;
    const cacheWrite1h = figures.cache_creation?.ephemeral_1h_input_tokens ?? 0;
    return {
      // What searches find is read as input, after the first figures have been sent.
      input: (figures.input_tokens ?? 0) + (this.#final ? 0 : (worstCase.input ?? 0)),
      output: this.#final ? (figures.output_tokens ?? 0) : worstCase.output,
      cacheRead: figures.cache_read_input_tokens ?? 0,
      cacheWrite: Math.max(0, (figures.cache_creation_input_tokens ?? 0) - cacheWrite1h),
      cacheWrite1h,
      searches: this.#final ? (figures.server_tool_use?.web_search_requests ?? 0) : worstCase.searches,
    };
  }
}
