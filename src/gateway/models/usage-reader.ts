import { createParser } from 'eventsource-parser';
import { jsonIn } from '../../core/json.js';
import type { UsageCounter } from './model-api.js';
import type { Tokens } from './prices.js';

/** Feeds a reply to a `UsageCounter` as it passes, whether it is a stream of events or one JSON document. */
export class UsageReader {
  readonly #decoder = new TextDecoder();
  readonly #events = createParser({ onEvent: ({ data }) => this.#count(data) });
  #json = '';

  constructor(
    private readonly counter: UsageCounter,
    private readonly streamed: boolean,
  ) {}

  feed(chunk: Uint8Array): void {
    const text = this.#decoder.decode(chunk, { stream: true });
    if (this.streamed) this.#events.feed(text);
    else this.#json += text;
  }

  tokens(): Partial<Tokens> {
    if (!this.streamed) this.#count(this.#json);
    return this.counter.tokens();
  }

  #count(text: string): void {
    this.counter.read(jsonIn(text), text.length);
  }
}
