// The keys of `.armature.json` that choose who does each role's work.
import { group, matching, type Written } from './values.js';

const DEFAULT_MODELS = { implement: 'sonnet', review: 'sonnet', strong: 'opus' };

const model = matching(/^\w[\w.:/@[\]-]*$/, 'the name of a model, such as `"sonnet"`');

export const agentKeys = {
  models: group({
    implement: model.describe('Writes the change. Default: sonnet.'),
    review: model.describe('Reviews the change. Default: sonnet.'),
    strong: model.describe('Takes late fix rounds, rulings and the final review. Default: opus.'),
  }).describe('The model for each role.'),
};

export interface AgentSettings {
  models: { implement: string; review: string; strong: string };
}

export function agentSettings(file: Written<typeof agentKeys>): AgentSettings {
  return { models: { ...DEFAULT_MODELS, ...file.models } };
}
