// The Messages API.
import { z } from 'zod';
import { messagesRequest, searchingRequest, worstCase } from './anthropic-request.js';
import { AnthropicUsageCounter } from './anthropic-usage.js';
import { callTo, type ModelApi, sanitize } from './model-api.js';
import { ANTHROPIC_PRICES } from './prices.js';

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  403: 'permission_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
};

const spendLimit = z.object({
  error: z.object({ details: z.object({ error_code: z.literal('enforced_spend_limit_reached') }) }),
});

export const anthropic: ModelApi = {
  keyVariable: 'ANTHROPIC_API_KEY',
  endpoints: {
    '/anthropic/v1/messages': (request, query, maySearch) => {
      const allowed = sanitize(maySearch ? searchingRequest : messagesRequest, request);
      const call = callTo(`/v1/messages${beta(query)}`, allowed);
      return { ...call, worstCase: worstCase(allowed, call.body) };
    },
    '/anthropic/v1/messages/count_tokens': (request, query) =>
      callTo(`/v1/messages/count_tokens${beta(query)}`, sanitize(messagesRequest, request)),
  },
  requestHeaders: /^(anthropic-version|anthropic-beta|user-agent)$/,
  prices: ANTHROPIC_PRICES,
  credentials: (apiKey) => ({ 'x-api-key': apiKey }),
  startCounter: (worst) => new AnthropicUsageCounter(worst),
  isSpendLimit: (body) => spendLimit.safeParse(body).success,
  errorBody: (status, message) => ({ type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),
};

function beta(query: URLSearchParams): string {
  return query.get('beta') === 'true' ? '?beta=true' : '';
}
