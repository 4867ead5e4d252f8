// Builds the agents and the model providers that the operator chose.
import { ClaudeCodeAgent } from '../agents/claude-code/agent.js';
import { codexAgent } from '../agents/codex/agent.js';
import { CommandAgent } from '../agents/command.js';
import { loadPlugins } from '../agents/plugins.js';
import { AgentRegistry, type RegisteredAgent } from '../agents/registry.js';
import { scriptedAgent } from '../agents/scripted/agent.js';
import type { Agent } from '../core/ports.js';
import type { AgentName } from '../core/settings/agents.js';
import type { Provider } from '../gateway/models/metering.js';
import type { Providers } from '../gateway/models/routes.js';
import { NEEDS } from './config/agents.js';
import type { Config } from './config/config.js';

export async function openAgent(config: Config): Promise<Agent> {
  // It stands in for every agent, so that any repository's settings can be tried without a key.
  if (config.ARMATURE_AGENT === 'scripted') return scriptedAgent;
  const plugins = await loadPlugins(config.ARMATURE_PLUGINS);
  const entry = (name: AgentName, build: (needed: string) => Agent): RegisteredAgent => {
    const needed = config[NEEDS[name]];
    return needed ? build(needed) : { needs: NEEDS[name] };
  };
  const agents = {
    'claude-code': entry('claude-code', () => new ClaudeCodeAgent(plugins, config.ARMATURE_WEB_SEARCH)),
    codex: entry('codex', () => codexAgent),
    command: entry('command', (command) => new CommandAgent(command)),
  };
  return new AgentRegistry(agents, config.ARMATURE_AGENT);
}

export function providersOf(config: Config): Providers {
  const provider = (apiKey: string | undefined, baseUrl: string): Provider | undefined =>
    apiKey ? { apiKey, baseUrl, prices: config.ARMATURE_PRICES, webSearch: config.ARMATURE_WEB_SEARCH } : undefined;
  return {
    anthropic: provider(config.ANTHROPIC_API_KEY, config.ANTHROPIC_BASE_URL),
    openai: provider(config.OPENAI_API_KEY, config.OPENAI_BASE_URL),
  };
}
