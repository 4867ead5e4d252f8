// The variables that choose the agents and their model providers.
import { z } from 'zod';
import { AGENT_NAMES, type AgentName } from '../../core/settings/agents.js';
import { httpUrl, oneOf, parsedBy } from './values.js';

const rate = z.number('each price is a number of dollars, without quotes').nonnegative();
const prices = z.record(
  z.string().min(1),
  z
    .strictObject({ input: rate, output: rate, cacheRead: rate.optional() })
    .transform((price) => ({ ...price, cacheRead: price.cacheRead ?? price.input })),
);

export const agentVariables = {
  ANTHROPIC_API_KEY: z.string().optional().describe('a key for Anthropic, or choose another ARMATURE_AGENT'),
  ANTHROPIC_BASE_URL: httpUrl
    .default('https://api.anthropic.com')
    .describe('a server of the Messages API, without /v1'),
  OPENAI_API_KEY: z.string().optional().describe('a key for OpenAI, or choose another ARMATURE_AGENT'),
  OPENAI_BASE_URL: httpUrl.default('https://api.openai.com/v1').describe('a server of the Responses API, with /v1'),
  ARMATURE_AGENT: oneOf(...AGENT_NAMES, 'scripted')
    .default('claude-code')
    .describe('claude-code, codex, command or scripted'),
  ARMATURE_AGENT_COMMAND: z
    .string()
    .transform((script) => script.replaceAll('\r\n', '\n'))
    .optional()
    .describe('the shell command that runs your agent'),
  ARMATURE_PLUGINS: z
    .string()
    .transform((list) => list.split(',').flatMap((path) => path.trim() || []))
    .default([])
    .describe('directories of Claude Code plugins, with commas between them'),
  ARMATURE_WEB_SEARCH: z.stringbool().default(false).describe("1, to let the researcher use Anthropic's web search"),
  ARMATURE_PRICES: parsedBy<unknown>(JSON.parse)
    .pipe(prices)
    .optional()
    .describe('dollars for a million tokens, such as {"qwen3": {"input": 0.3, "output": 1.2, "cacheRead": 0.03}}'),
};

/** The variable without which each agent cannot run. */
export const NEEDS = {
  'claude-code': 'ANTHROPIC_API_KEY',
  codex: 'OPENAI_API_KEY',
  command: 'ARMATURE_AGENT_COMMAND',
} as const satisfies Record<AgentName, keyof typeof agentVariables>;

/** Keys that the other choices make necessary. Only the default agent has to be able to run. */
export function missingAgentKeys(given: Record<string, string | undefined>): string[] {
  const agent = agentVariables.ARMATURE_AGENT.safeParse(given.ARMATURE_AGENT).data;
  return agent && agent !== 'scripted' && !given[NEEDS[agent]] ? [NEEDS[agent]] : [];
}
