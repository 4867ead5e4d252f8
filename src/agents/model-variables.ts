// The variables that point each provider's clients at a box's gateway.
import type { Box } from '../core/ports.js';

/** The gateway puts the real key in its place. */
const PLACEHOLDER_KEY = 'added-by-the-gateway';

export function anthropicVariables({ gatewayUrl }: Box): Record<string, string> {
  return { ANTHROPIC_BASE_URL: `${gatewayUrl}/anthropic`, ANTHROPIC_API_KEY: PLACEHOLDER_KEY };
}

export function openAiUrl({ gatewayUrl }: Box): string {
  return `${gatewayUrl}/openai/v1`;
}

export function modelVariables(box: Box): Record<string, string> {
  return { ...anthropicVariables(box), OPENAI_BASE_URL: openAiUrl(box), OPENAI_API_KEY: PLACEHOLDER_KEY };
}
