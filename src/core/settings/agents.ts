// The keys of `.armature.json` that choose who does each role's work.
import { z } from 'zod';
import { sameName } from '../text/names.js';
import { type GroupInput, group, matching } from './values.js';

export const AGENT_NAMES = ['claude-code', 'codex', 'command'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

const ROLES = ['implement', 'review', 'strong'] as const;
type Role = (typeof ROLES)[number];

const DEFAULT_MODELS: Record<AgentName, Record<Role, string>> = {
  'claude-code': { implement: 'sonnet', review: 'sonnet', strong: 'opus' },
  codex: { implement: 'gpt-6.2-sol', review: 'gpt-6.2-sol', strong: 'gpt-6.3-astra' },
  // Only the command knows which models it can use.
  command: { implement: 'default', review: 'default', strong: 'strong' },
};
/** Where a repository names no agent, these model names mean the matching default of the operator's agent. */
const TIERS = DEFAULT_MODELS['claude-code'];

const AGENT_FORMS = '`"claude-code"`, `"codex"` or `"command"`';

const model = matching(/^\w[\w.:/@[\]-]*$/, 'the name of a model, such as `"sonnet"`');
const agent = z.preprocess(
  (written) => (typeof written === 'string' ? agentNamed(written) : written),
  z.enum(AGENT_NAMES, `must be ${AGENT_FORMS}`),
);

export const agentKeys = {
  agent: z
    .union(
      [
        agent,
        group({
          implement: agent.describe('Writes the change.'),
          review: agent.describe('Reviews the change.'),
          strong: agent.describe('Takes late fix rounds, rulings and the final review.'),
        }),
      ],
      `must be ${AGENT_FORMS}, or one of them for each role, as in \`{ "review": "codex" }\``,
    )
    .describe("The agent, for all roles or for each. Default: the operator's."),
  models: group({
    implement: model.describe("Writes the change. Default: the agent's middle tier."),
    review: model.describe("Reviews the change. Default: the agent's middle tier."),
    strong: model.describe("Takes late fix rounds, rulings and the final review. Default: the agent's strong tier."),
  }).describe('The model for each role.'),
};

export interface AgentSettings {
  /** Each is `agent:model`, or a model alone for the operator's agent. `readChoice` takes them apart. */
  models: Record<Role, string>;
}

export function agentSettings(file: GroupInput<typeof agentKeys>): AgentSettings {
  const choice = (role: Role): string => {
    const named = typeof file.agent === 'string' ? file.agent : file.agent?.[role];
    const written = file.models?.[role];
    if (!named || (written && qualified(written))) return written ?? TIERS[role];
    return `${named}:${written ?? DEFAULT_MODELS[named][role]}`;
  };
  return { models: { implement: choice('implement'), review: choice('review'), strong: choice('strong') } };
}

export interface Choice {
  agent: AgentName;
  model: string;
}

export function readChoice(choice: string, byDefault: AgentName): Choice {
  const tier = ROLES.find((role) => TIERS[role] === choice);
  return qualified(choice) ?? { agent: byDefault, model: tier ? DEFAULT_MODELS[byDefault][tier] : choice };
}

/** The models as the operator's agent will take them, so that a receipt names those that really ran. */
export function modelsUnder(byDefault: AgentName, { models }: AgentSettings): AgentSettings['models'] {
  const named = (choice: string): string => {
    const { agent, model } = readChoice(choice, byDefault);
    return byDefault === 'claude-code' ? choice : `${agent}:${model}`;
  };
  return { implement: named(models.implement), review: named(models.review), strong: named(models.strong) };
}

/** A model's own name can hold a colon too, as in `qwen3:32b`. */
function qualified(choice: string): Choice | undefined {
  const [, prefix = '', model] = /^([^:]+):(.+)$/.exec(choice) ?? [];
  const agent = agentNamed(prefix);
  return agent && model ? { agent, model } : undefined;
}

function agentNamed(written: string): AgentName | undefined {
  return AGENT_NAMES.find((name) => sameName(name, written));
}
