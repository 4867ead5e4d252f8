import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import type { Tokens } from './prices.js';

const count = z.number().nonnegative().nullish();
const usage = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  cache_creation: z.object({ ephemeral_1h_input_tokens: count }).nullish(),
});
const billingEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message_start'), message: z.object({ usage }) }),
  z.object({ type: z.enum(['message_delta', 'message']), usage }),
  z.object({ type: z.literal('error') }),
]);

/** Reads the provider's usage figures from a reply as it passes, whether events or one JSON message. */
export class UsageReader {
  readonly #decoder = new TextDecoder();
  readonly #events = createParser({ onEvent: ({ data }) => this.#read(data) });
  #json = '';
  #usage: z.infer<typeof usage> | undefined;
  #final = false;

  constructor(private readonly streamed: boolean) {}

  feed(chunk: Uint8Array): void {
    const text = this.#decoder.decode(chunk, { stream: true });
    if (this.streamed) this.#events.feed(text);
    else this.#json += text;
  }

  /** The worst case stands in for figures that never came: thinking is billed unseen, so a cut reply bounds nothing. */
  tokens(worstCase: Partial<Tokens>): Partial<Tokens> {
    if (!this.streamed) this.#read(this.#json);
    const figures = this.#usage;
    if (!figures) return this.#final ? {} : worstCase;
    const cacheWrite1h = figures.cache_creation?.ephemeral_1h_input_tokens ?? 0;
    return {
      input: figures.input_tokens ?? 0,
      output: this.#final ? (figures.output_tokens ?? 0) : worstCase.output,
      cacheRead: figures.cache_read_input_tokens ?? 0,
      cacheWrite5m: Math.max(0, (figures.cache_creation_input_tokens ?? 0) - cacheWrite1h),
      cacheWrite1h,
    };
  }

  #read(json: string): void {
    const event = parse(json);
    if (!event) return;
    this.#final = event.type !== 'message_start';
    if (event.type === 'error') return;
    // Figures are running totals, and a later event may leave some out.
    const figures = Object.entries(event.type === 'message_start' ? event.message.usage : event.usage);
    this.#usage = { ...this.#usage, ...Object.fromEntries(figures.filter(([, value]) => value !== null)) };
  }
}

function parse(json: string): z.infer<typeof billingEvent> | undefined {
  try {
    return billingEvent.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}
