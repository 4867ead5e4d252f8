// The variables that point each provider's clients at a sandbox's gateway.
import type { Sandbox } from '../core/ports.js';

/** The gateway puts the real key in its place. */
const PLACEHOLDER_KEY = 'added-by-the-gateway';

export function anthropicVariables({ gatewayUrl }: Sandbox): Record<string, string> {
  return { ANTHROPIC_BASE_URL: `${gatewayUrl}/anthropic`, ANTHROPIC_API_KEY: PLACEHOLDER_KEY };
}

export function openAiUrl({ gatewayUrl }: Sandbox): string {
  return `${gatewayUrl}/openai/v1`;
}

export function modelVariables(sandbox: Sandbox): Record<string, string> {
  return { ...anthropicVariables(sandbox), OPENAI_BASE_URL: openAiUrl(sandbox), OPENAI_API_KEY: PLACEHOLDER_KEY };
}
