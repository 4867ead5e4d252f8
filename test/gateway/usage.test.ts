import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { anthropic } from '../../src/gateway/models/anthropic.js';
import { openai } from '../../src/gateway/models/openai.js';
import { costOf } from '../../src/gateway/models/prices.js';
import { UsageReader } from '../../src/gateway/models/usage-reader.js';
import { chunksOf, cuts, junk } from '../support/streams.js';

const RUNS = { seed: 8, numRuns: 300 };
const PRICE = { input: 5, output: 25, cacheRead: 0.5 };
const WORST = { cacheWrite: 3000, output: 1000 };
const ERROR = { type: 'error', error: { type: 'overloaded_error' } };

const count = fc.integer({ min: 1, max: 1000 });
const uses = fc.record({ input: count, output: count, cacheRead: count, cacheWrite: count });
type Use = typeof uses extends fc.Arbitrary<infer Value> ? Value : never;

function messagesEvents({ input, output, cacheRead, cacheWrite }: Use): object[] {
  const usage = { input_tokens: input, cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite };
  return [
    { type: 'message_start', message: { usage: { ...usage, output_tokens: 1 } } },
    { type: 'content_block_start', content_block: { type: 'text' } },
    { type: 'content_block_delta', delta: { text: 'Café 👩‍💻\n\ndata: {"type":"error"}\n\n' } },
    { type: 'message_delta', delta: { stop_reason: null }, usage: { output_tokens: Math.ceil(output / 2) } },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { input_tokens: null, output_tokens: output } },
    { type: 'message_stop' },
  ];
}

function responsesEvents({ input, output, cacheRead, cacheWrite }: Use): object[] {
  const input_tokens_details = { cached_tokens: cacheRead, cache_write_tokens: cacheWrite };
  const usage = { input_tokens: input + cacheRead + cacheWrite, output_tokens: output, input_tokens_details };
  return [
    { type: 'response.created', response: { usage: null } },
    { type: 'response.output_item.added', item: { type: 'message' } },
    { type: 'response.output_text.delta', delta: 'Café 👩‍💻\n\ndata: {"type":"error"}\n\n' },
    { type: 'response.completed', response: { usage } },
  ];
}

const streamOf = (events: object[], end = '\n') =>
  Buffer.from(events.map((event) => `data: ${JSON.stringify(event)}${end}${end}`).join(''));

describe.each([
  ['Messages', anthropic, messagesEvents],
  ['Responses', openai, responsesEvents],
])('a stream of the %s API', (_name, api, eventsOf) => {
  function charged(chunks: Buffer[]) {
    const reader = new UsageReader(api.startCounter(WORST), true);
    for (const chunk of chunks) reader.feed(chunk);
    return costOf(reader.tokens(), PRICE);
  }

  test('costs what it reports, in any chunks and with either line ending', () => {
    fc.assert(
      fc.property(uses, cuts, fc.constantFrom('\n', '\r\n'), (use, at, end) => {
        expect(charged(chunksOf(streamOf(eventsOf(use), end), at))).toBe(costOf(use, PRICE));
      }),
      RUNS,
    );
  });

  test('never costs less when it is cut short, or has junk put in or a part taken out', () => {
    fc.assert(
      fc.property(uses, cuts, junk, (use, [one = 0, other = 0], noise) => {
        const [before, between, after] = chunksOf(streamOf(eventsOf(use)), [one, other]) as [Buffer, Buffer, Buffer];
        // Damage to a figure or its name cannot be told from another figure, so these keep to whole lines.
        const lines = (part: Buffer) => Buffer.from(part.toString().replace(/^[^\n]*|[^\n]*$/g, '\n'));
        const whole = Buffer.from(before.toString().replace(/[^\n]*$/, ''));
        for (const damaged of [[before], [whole, noise, lines(between), lines(after)], [whole, lines(after)]]) {
          expect(charged(damaged)).toBeGreaterThanOrEqual(costOf(use, PRICE));
        }
      }),
      RUNS,
    );
  });

  test('that ends in an error after the model has begun is charged like one that was cut', () => {
    const use = { input: 100, output: 900, cacheRead: 1, cacheWrite: 1 };
    const begun = eventsOf(use).slice(0, 3);
    expect(charged([streamOf([...begun, ERROR])])).toBe(charged([streamOf(begun)]));
  });
});
