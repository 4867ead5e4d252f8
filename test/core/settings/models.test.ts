import { expect, test } from '@jest/globals';
import { modelsUnder } from '../../../src/core/settings/agents.js';
import { DEFAULT_CEILING, parseSettings } from '../../../src/core/settings/parse.js';

test("where the operator's agent is not Claude Code, a run is given that agent's own models", () => {
  const settings = parseSettings('{ "agent": { "review": "claude-code" } }', DEFAULT_CEILING);
  expect(modelsUnder('codex', settings)).toEqual({
    implement: expect.stringMatching(/^codex:gpt/),
    review: 'claude-code:sonnet',
    strong: expect.stringMatching(/^codex:gpt/),
  });
});
