import type { Box } from '../core/ports.js';
import { PLACEHOLDER_KEY } from './agent-home.js';

/** Points both providers' clients at the box's gateway. */
export function modelVariables({ gatewayUrl }: Box): Record<string, string> {
  return {
    ANTHROPIC_BASE_URL: `${gatewayUrl}/anthropic`,
    ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
    OPENAI_BASE_URL: `${gatewayUrl}/openai/v1`,
    OPENAI_API_KEY: PLACEHOLDER_KEY,
  };
}
