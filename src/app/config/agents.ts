// The variables that choose the agent and its model provider.
import { z } from 'zod';
import { httpUrl, oneOf } from './values.js';

export const agentVariables = {
  ANTHROPIC_API_KEY: z.string().optional().describe('a key for the model provider'),
  ANTHROPIC_BASE_URL: httpUrl.default('https://api.anthropic.com').describe("the model provider's URL"),
  ARMATURE_AGENT: oneOf('claude-code', 'scripted').default('claude-code').describe('claude-code or scripted'),
};

/** Keys that the other choices make necessary. */
export function missingAgentKeys(given: Record<string, string | undefined>): string[] {
  return !given.ANTHROPIC_API_KEY && given.ARMATURE_AGENT?.toLowerCase() !== 'scripted' ? ['ANTHROPIC_API_KEY'] : [];
}
