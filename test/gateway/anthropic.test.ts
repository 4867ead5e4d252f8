import { describe, expect, jest, test } from '@jest/globals';
import { API_KEY, eventually } from '../sandbox/helpers.js';
import { dollars, gatewayFor } from './model-gateway.js';

// This model costs $5 for a million tokens in, $25 out and $0.50 from the cache.
const QUESTION = {
  model: 'claude-opus-5',
  max_tokens: 1000,
  stream: true,
  messages: [{ role: 'user', content: 'Hi' }],
};
const start = gatewayFor('/anthropic/v1/messages?beta=true', QUESTION);

describe('what reaches the provider', () => {
  test("is the request with the real key, and without the box's own credentials", async () => {
    const { ask, model } = await start();
    const headers = { 'x-api-key': 'dummy', authorization: 'Bearer mine', 'anthropic-version': '2023-06-01' };
    expect((await ask({}, { headers })).text).toContain('That is all.');

    const [seen] = model.journal;
    expect([seen!.path, seen!.body]).toEqual(['/v1/messages?beta=true', QUESTION]);
    expect(seen!.headers).toMatchObject({ 'x-api-key': API_KEY, 'anthropic-version': '2023-06-01' });
    expect(seen!.headers.authorization).toBeUndefined();
  });

  test('has no provider-side tool, and no option that calls out or costs extra', async () => {
    const { ask, model } = await start();
    const own = [
      { name: 'Bash', input_schema: {} },
      { type: 'custom', name: 'Read', input_schema: {} },
    ];
    await ask({
      tools: [...own, { type: 'web_search_20250305', name: 'web_search' }, { type: 'mcp_toolset' }],
      mcp_servers: [{ type: 'url', url: model.url }],
      container: 'container_1',
      speed: 'fast',
      context_management: { edits: [{ type: 'compact_20260112' }, { type: 'clear_thinking_20251015' }] },
    });
    const context_management = { edits: [{ type: 'clear_thinking_20251015' }] };
    expect(model.journal[0]!.body).toEqual({ ...QUESTION, tools: own, context_management });
  });

  test('has no source for the provider to fetch, however deep, and keeps what is inline', async () => {
    const { ask, model } = await start();
    const linked = { type: 'image', source: { type: 'url', url: model.url } };
    const inline = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
    const call = { type: 'tool_use', id: 'a', name: 'Note', input: linked };
    const stored = { type: 'document', source: { type: 'file', file_id: 'file_1' } };
    const nested = { type: 'document', source: { type: 'content', content: [linked] } };
    const result = (...content: object[]) => ({ type: 'tool_result', tool_use_id: 'a', content });
    await ask({ messages: [{ role: 'user', content: [linked, stored, nested, call, result(linked, inline)] }] });

    const note = { type: 'text', text: expect.stringContaining('gateway removed') };
    expect(model.journal[0]!.body.messages[0].content).toEqual([note, note, note, call, result(note, inline)]);
  });
});

describe('the meter', () => {
  const usage = {
    input_tokens: 1000,
    output_tokens: 200,
    cache_read_input_tokens: 50_000,
    cache_creation_input_tokens: 3000,
    cache_creation: { ephemeral_5m_input_tokens: 2000, ephemeral_1h_input_tokens: 1000 },
  };

  test.each([true, false])("settles from the provider's figures, the cache included (stream: %s)", async (stream) => {
    const { ask, meter } = await start({ usage });
    await ask({ stream });
    expect(meter.settled).toEqual([dollars(1000 * 5 + 200 * 25 + 50_000 * 0.5 + 2000 * 6.25 + 1000 * 10)]);
  });

  test('sets aside what a long conversation can cost, and leaves most of a $20 budget free', async () => {
    const { ask, meter } = await start();
    const text = { type: 'text', text: 'four'.repeat(150_000) };
    const screenshot = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'A'.repeat(4e6) } };
    await ask({ max_tokens: 32_000, messages: [{ role: 'user', content: [text, screenshot] }] });
    expect(meter.reserved[0]).toBeGreaterThan((155_000 * 6.25 + 32_000 * 25) / 1e6);
    expect(meter.reserved[0]).toBeLessThan(3.1);
  });

  test("sets aside the cost of text for a tool's input that is shaped like an image", async () => {
    const { ask, meter } = await start();
    const input = { type: 'base64', media_type: 'image/png', data: 'four'.repeat(150_000) };
    await ask({ messages: [{ role: 'user', content: [{ type: 'tool_use', id: 'a', name: 'Note', input }] }] });
    expect(meter.reserved[0]).toBeGreaterThan((150_000 * 6.25) / 1e6);
  });

  test('sets a whole context window aside for a PDF, however small its file', async () => {
    const { ask, meter } = await start();
    const pdf = { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: 'AAAA' } };
    await ask({ messages: [{ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: [pdf] }] }] });
    expect(meter.reserved[0]).toBeGreaterThan(6.25);
  });

  test.each([
    ['in the region that the account chose', 'claude-opus-5', { inference_geo: 'us' }, 1.1 * (100 * 5 + 20 * 25)],
    ['for a long prompt', 'claude-sonnet-4-5', { input_tokens: 200_001 }, 200_001 * 6 + 20 * 22.5],
  ])('charges the higher rate %s', async (_when, model, usage, cost) => {
    const { ask, meter } = await start({ usage });
    await ask({ model });
    expect(meter.settled).toEqual([dollars(cost)]);
  });

  test("holds a request back while others' reservations fill the budget, and then sends it", async () => {
    const { ask, model, crowd } = await start();
    crowd.present = true;
    const reply = ask();
    await eventually(() => expect(crowd.turnedAway).toBeGreaterThan(1));
    expect(model.journal).toEqual([]);
    crowd.present = false;
    expect((await reply).status).toBe(200);
  });

  test('tells of a rate limit when those reservations stay for long', async () => {
    const { ask, crowd } = await start();
    crowd.present = true;
    const reply = ask();
    await eventually(() => expect(crowd.turnedAway).toBeGreaterThan(0));
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 45_000);
    expect((await reply.finally(() => clock.mockRestore())).status).toBe(429);
  });

  test('charges a stream that the provider cuts for its input and the longest reply', async () => {
    const { ask, meter } = await start({ interrupt: 'drop' });
    await expect(ask()).rejects.toThrow();
    expect(meter.settled).toEqual([dollars(100 * 5 + 1000 * 25)]);
  });

  test('passes events on as they come, and charges a box that then hangs up', async () => {
    const { post, meter } = await start({ interrupt: 'hang' });
    const reader = (await post()).body!.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toContain('message_start');
    await reader.cancel();
    await eventually(() => expect(meter.settled).toEqual([dollars(100 * 5 + 1000 * 25)]));
  });

  test('keeps the whole reservation when a reply is cut before any figures', async () => {
    const { ask, meter } = await start({ interrupt: 'drop' });
    await expect(ask({ stream: false })).rejects.toThrow();
    expect(meter.settled).toEqual([meter.reserved[0]]);
  });

  test("charges only what was reported when the provider's own error ends a stream", async () => {
    const { ask, meter } = await start({ interrupt: 'error' });
    expect((await ask()).text).toContain('overloaded_error');
    expect(meter.settled).toEqual([dollars(100 * 5 + 25)]);
  });

  test('charges nothing when the provider refuses, cannot be reached, or only counts tokens', async () => {
    const refusing = await start({ fail: 529 });
    expect((await refusing.ask()).status).toBe(529);
    await refusing.model.close();
    expect((await refusing.ask()).status).toBe(502);
    expect(refusing.meter.settled).toEqual([0, 0]);

    const { ask, meter } = await start();
    expect((await ask({}, {}, '/anthropic/v1/messages/count_tokens')).text).toBe('{"input_tokens":100}');
    expect(meter.reserved).toEqual([]);
  });

  test.each([
    ['claude-opus-4-5-20251101', {}, 100 * 5 + 20 * 25],
    ['claude-opus-4-1', {}, 100 * 15 + 20 * 75],
    ['claude-opus-5-9', {}, 100 * 15 + 20 * 75],
    ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', {}, 100 * 15 + 20 * 75],
    ['some-new-model', {}, 100 * 15 + 20 * 75],
    ['claude-opus-5-5', { 'claude-opus': { input: 1, output: 2, cacheRead: 0 } }, 100 * 1 + 20 * 2],
  ])("prices %s, given the operator's prices %j", async (model, prices, cost) => {
    const { ask, meter } = await start({}, { prices });
    await ask({ model });
    expect(meter.settled).toEqual([dollars(cost)]);
  });
});

test.each([
  ['rate limit stays one', undefined, 429],
  ['monthly spend limit becomes an error that no agent waits out', 'enforced_spend_limit_reached', 400],
])("the provider's %s", async (_what, code, status) => {
  const { ask } = await start({ fail: 429, code });
  expect(await ask()).toEqual({ status, text: expect.stringContaining('A scripted failure.') });
});

describe('the gateway refuses', () => {
  test('a request that the budget has no room for, as the provider does when credit runs out', async () => {
    const { ask, model } = await start({}, { budget: 0.01 });
    const { status, text } = await ask();
    expect([status, model.journal]).toEqual([400, []]);
    expect(JSON.parse(text).error).toEqual({
      type: 'invalid_request_error',
      message: expect.stringContaining('credit balance is too low'),
    });
  });

  test('the model to a box without a meter', async () => {
    const { ask, model } = await start({}, { metered: false });
    expect(await ask()).toEqual({ status: 403, text: expect.stringContaining('may not use a model') });
    expect(model.journal).toEqual([]);
  });

  test.each(['/anthropic/v1/files', '/anthropic/v1/messages/batches', '/npm/left-pad'])('%s, by name', async (path) => {
    const { ask, model, log } = await start();
    expect(await ask({}, {}, path)).toEqual({ status: 403, text: expect.stringContaining(`POST ${path}`) });
    expect(log.entries).toMatchObject([{ path, message: 'The gateway refused a request' }]);
    expect(model.journal).toEqual([]);
  });

  test.each([
    ['is not JSON', 'hello', 400, 'not JSON'],
    ['has no bound on its reply', JSON.stringify({ ...QUESTION, max_tokens: undefined }), 400, 'max_tokens'],
    ['has a negative bound', JSON.stringify({ ...QUESTION, max_tokens: -1 }), 400, 'max_tokens'],
    [
      'is for a model that may cost more than any listed',
      JSON.stringify({ ...QUESTION, model: 'claude-mythos-preview' }),
      400,
      'ARMATURE_PRICES',
    ],
    ['is too large', ' '.repeat(33 * 2 ** 20), 413, 'more than 33554432 bytes'],
  ])('a request that %s', async (_what, body, status, reason) => {
    const { ask, meter } = await start();
    expect(await ask({}, { body })).toEqual({ status, text: expect.stringContaining(reason) });
    expect(meter.reserved).toEqual([]);
  });

  test('more than 16 requests at once', async () => {
    const { post } = await start({ interrupt: 'hang' });
    const replies = await Promise.all(Array.from({ length: 17 }, () => post()));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(16).fill(200), 429]);
  });
});

describe('web search', () => {
  const search = { type: 'web_search_20250305', name: 'web_search' };
  const tools = [
    { ...search, max_uses: 99 },
    { type: 'web_fetch_20250910', name: 'web_fetch' },
  ];
  const both = { searchAllowed: true, searchPaid: true };

  test.each([{ searchAllowed: true }, { searchPaid: true }])('is removed with only %j', async (options) => {
    const { ask, model } = await start({}, options);
    await ask({ tools });
    expect(model.journal[0]!.body.tools).toEqual([]);
  });

  test('reaches the provider with a limit when the operator and the step agree, and is paid for', async () => {
    const { ask, model, meter } = await start({ usage: { server_tool_use: { web_search_requests: 2 } } }, both);
    await ask({ tools });
    expect(model.journal[0]!.body.tools).toEqual([{ ...search, max_uses: 5 }]);
    expect(meter.settled).toEqual([dollars(100 * 5 + 20 * 25 + 2 * 10_000)]);
    expect(meter.reserved[0]).toBeGreaterThan(6.25);
  });

  test('sets more aside for each result that the model will read again', async () => {
    const { ask, meter } = await start({ found: [100_000, 100_000] }, both);
    await ask({ tools });
    const [, ...more] = meter.reserved;
    expect(more.reduce((sum, each) => sum + each, 0)).toBeGreaterThan(((50_000 + 100_000) * 6.25) / 1e6);
    expect(meter.settled.filter(Boolean)).toEqual([dollars(100 * 5 + 20 * 25)]);
  });

  test('is cut off before its results can carry it past the budget', async () => {
    const { ask, meter } = await start({ found: [2_200_000] }, { ...both, budget: 7 });
    await expect(ask({ tools })).rejects.toThrow();
    expect(meter.settled).toEqual([meter.reserved[0]]);
    expect(meter.settled[0]).toBeLessThanOrEqual(7);
  });

  test('is refused outside a stream, where nothing could cut it off', async () => {
    const { ask, model } = await start({}, both);
    expect([(await ask({ tools, stream: false })).status, model.journal]).toEqual([400, []]);
  });

  test('costs all that was set aside when the reply is cut', async () => {
    const { ask, meter } = await start({ interrupt: 'drop' }, both);
    await ask({ tools }).catch(() => {});
    await eventually(() => expect(meter.settled).toEqual([expect.closeTo(meter.reserved[0]!, 2)]));
  });
});
