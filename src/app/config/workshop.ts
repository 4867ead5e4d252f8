// The variables that choose the agent and its sandbox.
import { z } from 'zod';
import { agentVariables } from './agents.js';
import { oneOf } from './values.js';

export { missingAgentKeys as missingWorkshopKeys } from './agents.js';

export const workshopVariables = {
  ...agentVariables,
  ARMATURE_SANDBOX: oneOf('docker', 'process').default('docker').describe('docker or process'),
  ARMATURE_BASE_IMAGE: z.string().optional().describe('the image that the agent image is built from'),
};
