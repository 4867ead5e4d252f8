// Builds the agent and the model providers that the operator chose.
import { ClaudeCodeAgent } from '../agents/claude-code.js';
import { scriptedAgent } from '../agents/scripted.js';
import type { Agent } from '../core/ports.js';
import type { Providers } from '../sandbox/gateway/models.js';
import type { Config } from './config/config.js';

export async function openAgent(config: Config): Promise<Agent> {
  return config.ARMATURE_AGENT === 'scripted' ? scriptedAgent : new ClaudeCodeAgent();
}

export function providersOf(config: Config): Providers {
  const { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseUrl } = config;
  return { anthropic: apiKey ? { baseUrl, apiKey } : undefined };
}
