// The variables that choose the agent, its model provider and its sandbox.
import { z } from 'zod';
import { httpUrl, oneOf } from './values.js';

export const workshopVariables = {
  ANTHROPIC_API_KEY: z.string().optional().describe('a key for the model provider'),
  ANTHROPIC_BASE_URL: httpUrl.default('https://api.anthropic.com').describe("the model provider's URL"),
  ARMATURE_AGENT: oneOf('claude-code', 'scripted').default('claude-code').describe('claude-code or scripted'),
  ARMATURE_SANDBOX: oneOf('docker', 'process').default('docker').describe('docker or process'),
  ARMATURE_BASE_IMAGE: z.string().optional().describe('the image that the agent image is built from'),
};

/** Keys that the other choices make necessary. */
export function missingWorkshopKeys(given: Record<string, string | undefined>): string[] {
  return !given.ANTHROPIC_API_KEY && given.ARMATURE_AGENT?.toLowerCase() !== 'scripted' ? ['ANTHROPIC_API_KEY'] : [];
}
