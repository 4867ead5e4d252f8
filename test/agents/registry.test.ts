import { expect, test } from '@jest/globals';
import { AgentRegistry } from '../../src/agents/registry.js';
import type { Agent, Sandbox } from '../../src/core/ports.js';
import type { AgentName } from '../../src/core/settings/agents.js';
import { DEFAULT_CEILING, parseSettings } from '../../src/core/settings/parse.js';
import { requestWith, sessionOf } from './helpers.js';

/** Reports who it is and what it was given. */
const witness = (name: string): Agent => ({
  run: async ({ model, session }) => ({
    outcome: 'reported',
    report: { ran: `${name} ${model}`, earlier: session && Buffer.from(session).toString() } as never,
    session: Buffer.from(`memories of ${name}`),
  }),
});
const members = { 'claude-code': witness('claude'), codex: witness('codex'), command: witness('command') };
const ask = (roster: AgentRegistry, model: string, session?: Uint8Array) =>
  roster.run(requestWith({ model, session }), {} as Sandbox);

test.each<[AgentName, object, string]>([
  ['claude-code', {}, 'claude sonnet, claude sonnet, claude opus'],
  ['codex', {}, 'codex gpt-6.2-sol, codex gpt-6.2-sol, codex gpt-6.3-astra'],
  ['command', { models: { review: 'qwen3:32b' } }, 'command default, command qwen3:32b, command strong'],
  ['codex', { agent: ' Claude Code' }, 'claude sonnet, claude sonnet, claude opus'],
  ['claude-code', { agent: { review: 'Codex' } }, 'claude sonnet, codex gpt-6.2-sol, claude opus'],
  [
    'claude-code',
    { agent: 'codex', models: { implement: 'qwen3:32b', strong: 'claude-code:fable' } },
    'codex qwen3:32b, codex gpt-6.2-sol, claude fable',
  ],
])("with the operator's default %s, the settings %j run: %s", async (byDefault, file, expected) => {
  const { models } = parseSettings(JSON.stringify(file), DEFAULT_CEILING);
  const results = await Promise.all(
    Object.values(models).map((model) => ask(new AgentRegistry(members, byDefault), model)),
  );
  expect(results).toMatchObject(expected.split(', ').map((ran) => ({ report: { ran } })));
});

test.each([
  ['{"agent": "gemini"}', '`agent` must be `"claude-code"`, `"codex"` or `"command"`'],
  ['{"agent": "scripted"}', '`agent` must be'],
  ['{"agent": {"review": 4}}', 'must be `"claude-code"`'],
  ['{"agent": {"reviewer": "codex"}}', 'Did you mean `agent.review`?'],
])('%s is refused by name', (text, message) => {
  expect(() => parseSettings(text, DEFAULT_CEILING)).toThrow(message);
});

test('a session goes back to the agent that made it, and to no other', async () => {
  const roster = new AgentRegistry(members, 'claude-code');
  const session = sessionOf(await ask(roster, 'sonnet'));
  expect(await ask(roster, 'claude-code:opus', session)).toMatchObject({ report: { earlier: 'memories of claude' } });
  expect(await ask(roster, 'codex:gpt-6.2-sol', session)).toMatchObject({ report: { earlier: undefined } });
});

test('an agent that cannot run fails with the variable to set', async () => {
  const roster = new AgentRegistry({ ...members, codex: { needs: 'OPENAI_API_KEY' } }, 'claude-code');
  expect(await ask(roster, 'codex:gpt-6.2-sol')).toEqual({
    outcome: 'failed',
    detail: expect.stringContaining('needs OPENAI_API_KEY'),
  });
});
