import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { scriptedAgent } from '../../src/agents/scripted/agent.js';
import { openAgent, providersOf } from '../../src/app/agents.js';
import { readConfig } from '../../src/app/config/config.js';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const PRIVATE_KEY = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
const configWith = (variables: object) =>
  readConfig({ APP_ID: '7', PRIVATE_KEY, WEBHOOK_SECRET: 'hush', ...variables });

test("only the default agent's provider needs a key, and it gets the operator's address and prices", () => {
  const config = configWith({
    ARMATURE_AGENT: 'Codex',
    OPENAI_API_KEY: 'dummy',
    OPENAI_BASE_URL: 'http://127.0.0.1:1/v1/',
    ARMATURE_PRICES: '{"qwen3": {"input": 0.3, "output": 1.2}}',
  });
  const prices = { qwen3: { input: 0.3, output: 1.2, cacheRead: 0.3 } };
  expect(providersOf(config)).toEqual({
    openai: { apiKey: 'dummy', baseUrl: 'http://127.0.0.1:1/v1', prices, webSearch: false },
  });
});

test('the scripted agent takes every role, and needs no key', async () => {
  expect(await openAgent(configWith({ ARMATURE_AGENT: 'scripted' }))).toBe(scriptedAgent);
});

test('a list of plugins may have spaces and a comma too many', () => {
  const config = configWith({ ANTHROPIC_API_KEY: 'dummy', ARMATURE_PLUGINS: '/my plugins/a , /b,' });
  expect(config.ARMATURE_PLUGINS).toEqual(['/my plugins/a', '/b']);
});

test.each([
  [{ ARMATURE_AGENT: 'codex' }, /OPENAI_API_KEY is not set/],
  [{ ARMATURE_AGENT: 'command' }, /ARMATURE_AGENT_COMMAND is not set/],
  [{ ARMATURE_AGENT: 'gemini' }, /Set it to claude-code, codex, command or scripted/],
  [{ ARMATURE_PRICES: 'qwen3=1' }, /ARMATURE_PRICES is not valid.*such as {"qwen3"/],
  [{ ARMATURE_PRICES: '{"a": {"input": "$1", "output": 2}}' }, /a number of dollars/],
  [{ ARMATURE_PRICES: '{"a": {"input": 1, "output": 2, "cached": 0}}' }, /ARMATURE_PRICES is not valid.*cached/],
])('%j is refused with the key and the fix', (variables, message) => {
  expect(() => configWith({ ANTHROPIC_API_KEY: 'dummy', ...variables })).toThrow(message);
});
