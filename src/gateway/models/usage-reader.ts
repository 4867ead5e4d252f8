import { createParser } from 'eventsource-parser';
import { jsonIn } from '../../core/json.js';
import type { UsageCounter } from './model-api.js';
import type { Tokens } from './prices.js';

/** Shows a tally the reply as it passes, whether that is events or one JSON document. */
export class UsageReader {
  readonly #decoder = new TextDecoder();
  readonly #events = createParser({ onEvent: ({ data }) => this.#show(data) });
  #json = '';

  constructor(
    private readonly tally: UsageCounter,
    private readonly streamed: boolean,
  ) {}

  feed(chunk: Uint8Array): void {
    const text = this.#decoder.decode(chunk, { stream: true });
    if (this.streamed) this.#events.feed(text);
    else this.#json += text;
  }

  tokens(): Partial<Tokens> {
    if (!this.streamed) this.#show(this.#json);
    return this.tally.tokens();
  }

  #show(text: string): void {
    this.tally.read(jsonIn(text), text.length);
  }
}
