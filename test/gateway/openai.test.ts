import { describe, expect, test } from '@jest/globals';
import { API_KEY } from '../sandbox/helpers.js';
import { dollars, gatewayFor } from './model-gateway.js';

// This model costs $2 for a million tokens in, $10 out and $0.10 from the cache.
const QUESTION = {
  model: 'gpt-6.2-sol',
  max_output_tokens: 1000,
  store: false,
  service_tier: 'default',
  stream: true,
  input: 'Hi',
};
const start = gatewayFor('/openai/v1/responses', QUESTION);

describe('what reaches the provider', () => {
  test("is the request with the real key, and without the box's own credentials", async () => {
    const { ask, model } = await start();
    const headers = {
      authorization: 'Bearer mine',
      'openai-project': 'p',
      'x-codex-exclude': 'usage',
      originator: 'me',
    };
    expect((await ask({}, { headers })).text).toContain('That is all.');

    const [seen] = model.journal;
    expect([seen!.path, seen!.body]).toEqual(['/v1/responses', QUESTION]);
    expect(seen!.headers).toMatchObject({ authorization: `Bearer ${API_KEY}`, originator: 'me' });
    expect([seen!.headers['openai-project'], seen!.headers['x-codex-exclude']]).toEqual([undefined, undefined]);
  });

  test('has a bound on its reply and is not stored, whatever the box left out', async () => {
    const { ask, model, meter } = await start();
    await ask({ max_output_tokens: undefined, store: undefined, service_tier: undefined });
    expect(model.journal[0]!.body).toEqual({ ...QUESTION, max_output_tokens: 32_000 });
    expect(meter.reserved[0]).toBeGreaterThan((32_000 * 10) / 1e6);
  });

  test('has no provider-side tool, wherever it is declared', async () => {
    const { ask, model } = await start();
    const own = { type: 'function', name: 'read', parameters: {} };
    const search = { type: 'tool_search', execution: 'client' };
    const hosted = [{ type: 'web_search' }, { type: 'mcp', server_url: model.url }, { type: 'tool_search' }];
    const declaring = (extra: object[]) => {
      const tools = [own, search, ...extra, { type: 'namespace', name: 'more', tools: [own, ...extra] }];
      return { tools, input: ['additional_tools', 'tool_search_output'].map((type) => ({ type, tools })) };
    };
    await ask(declaring(hosted));
    expect(model.journal[0]!.body).toEqual({ ...QUESTION, ...declaring([]) });
  });

  test('has no option that reads what the account stored, or costs extra', async () => {
    const { ask, model } = await start();
    await ask({
      previous_response_id: 'resp_1',
      conversation: 'conv_1',
      prompt: { id: 'pmpt_1' },
      background: true,
      store: true,
      service_tier: 'priority',
      reasoning: { effort: 'low', mode: 'pro' },
    });
    expect(model.journal[0]!.body).toEqual({ ...QUESTION, reasoning: { effort: 'low' } });
  });

  test('has nothing for the provider to fetch, and keeps what is inline', async () => {
    const { ask, model } = await start();
    const inline = { type: 'input_image', image_url: 'data:image/png;base64,AAAA' };
    const parts = [
      { type: 'input_image', image_url: model.url },
      { type: 'input_file', file_url: model.url },
      { ...inline, file_id: 'file_1' },
    ];
    const holding = (content: object[]) => [
      { role: 'user', content },
      { type: 'function_call_output', call_id: 'a', output: content },
    ];
    await ask({ input: [...holding(parts), { type: 'item_reference', id: 'msg_1' }] });

    const note = { type: 'input_text', text: expect.stringContaining('gateway removed') };
    expect(model.journal[0]!.body.input).toEqual([
      ...holding([note, note, inline]),
      { type: 'message', role: 'user', content: [note] },
    ]);
  });
});

describe('the meter', () => {
  test.each([true, false])("settles from the provider's figures, the cache included (stream: %s)", async (stream) => {
    const input_tokens_details = { cached_tokens: 50_000, cache_write_tokens: 3000 };
    const { ask, meter } = await start({ usage: { input_tokens: 54_000, output_tokens: 200, input_tokens_details } });
    await ask({ stream });
    expect(meter.settled).toEqual([dollars(1000 * 2 + 200 * 10 + 50_000 * 0.1 + 3000 * 2.5)]);
  });

  test.each([
    [272_000, 272_000 * 2 + 20 * 10],
    [272_001, 272_001 * 4 + 20 * 15],
  ])('charges a prompt of %d tokens at the rate for its length', async (input_tokens, cost) => {
    const { ask, meter } = await start({ usage: { input_tokens } });
    await ask();
    expect(meter.settled).toEqual([dollars(cost)]);
  });

  test('sets an image aside at a fixed price, however large its file', async () => {
    const { ask, meter } = await start();
    const content = [{ type: 'input_image', image_url: `data:image/png;base64,${'A'.repeat(4e6)}` }];
    await ask({ input: [{ role: 'user', content }] });
    expect(meter.reserved).toEqual([expect.closeTo((5000 * 2.5 + 1000 * 10) / 1e6, 3)]);
  });

  test('keeps the whole reservation when a stream is cut, or ends without figures', async () => {
    const cut = await start({ interrupt: 'drop' });
    await expect(cut.ask()).rejects.toThrow();
    const silent = await start({ usage: { output_tokens: undefined } });
    await silent.ask();
    expect([...cut.meter.settled, ...silent.meter.settled]).toEqual([...cut.meter.reserved, ...silent.meter.reserved]);
  });

  test.each([{ fail: 500 }, { interrupt: 'error' as const }])('charges nothing for the failure %j', async (script) => {
    const { ask, meter } = await start(script);
    await ask();
    expect(meter.settled).toEqual([0]);
  });

  test.each([
    ['some-new-model', {}, 100 * 10 + 20 * 50],
    ['gpt-5.3-codex', {}, 100 * 10 + 20 * 50],
    ['gpt-oss-120b', {}, 100 * 10 + 20 * 50],
    ['gpt-6.2-sol-2026-11-03', {}, 100 * 2 + 20 * 10],
    ['gpt-5.5-pro', { 'gpt-5.5-pro': { input: 30, output: 180, cacheRead: 30 } }, 100 * 30 + 20 * 180],
    ['Qwen3:32b', { qwen3: { input: 1, output: 2, cacheRead: 0 } }, 100 * 1 + 20 * 2],
  ])("prices %s, given the operator's prices %j", async (model, prices, cost) => {
    const { ask, meter } = await start({}, { prices });
    await ask({ model });
    expect(meter.settled).toEqual([dollars(cost)]);
  });

  test('charges a long prompt more also for a model that is not listed', async () => {
    const { ask, meter } = await start({ usage: { input_tokens: 300_000 } });
    await ask({ model: 'gpt-5.5' });
    expect(meter.settled).toEqual([dollars(300_000 * 20 + 20 * 75)]);
  });

  test.each(['gpt-6.2-sol-pro', 'gpt-5.5-pro-2026-04-23', 'openai/o1-pro', 'o1', 'gpt-4', 'gpt-7-sol'])(
    'refuses %s, which may cost more than any price that it knows',
    async (name) => {
      const { ask, model } = await start({}, { prices: { 'gpt-5.5': { input: 5, output: 30, cacheRead: 0.5 } } });
      expect(await ask({ model: name })).toEqual({ status: 400, text: expect.stringContaining('ARMATURE_PRICES') });
      expect(model.journal).toEqual([]);
    },
  );
});

test.each([
  ['/openai/v1/responses', 400, "does not fit in Armature's budget"],
  ['/openai/v1/chat/completions', 403, 'it serves only POST /openai/v1/responses'],
  ['/anthropic/v1/messages', 403, 'ANTHROPIC_API_KEY is not set'],
])('with no budget left, %s is refused in a form that its clients read', async (path, status, why) => {
  const { ask, model } = await start({}, { budget: 0 });
  const reply = await ask({}, {}, path);
  expect([reply.status, JSON.parse(reply.text).error.message]).toEqual([status, expect.stringContaining(why)]);
  expect(model.journal).toEqual([]);
});
