// The Messages API.
import { messagesRequest, searchingRequest, worstCase } from './anthropic-request.js';
import { AnthropicTally } from './anthropic-usage.js';
import { Refusal } from './http.js';
import { type ModelApi, sanitize } from './model-api.js';
import { ANTHROPIC_PRICES } from './prices.js';

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  403: 'permission_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
};

export const anthropic: ModelApi = {
  keyVariable: 'ANTHROPIC_API_KEY',
  endpoints: {
    '/anthropic/v1/messages': (request, query, maySearch) => {
      const body = sanitize(maySearch ? searchingRequest : messagesRequest, request);
      if (!body.max_tokens) throw new Refusal(400, "Armature's gateway cannot price a request without max_tokens.");
      return { path: `/v1/messages${beta(query)}`, body, worstCase: worstCase(body) };
    },
    '/anthropic/v1/messages/count_tokens': (request, query) => ({
      path: `/v1/messages/count_tokens${beta(query)}`,
      body: sanitize(messagesRequest, request),
    }),
  },
  requestHeaders: /^(anthropic-version|anthropic-beta|user-agent)$/,
  prices: ANTHROPIC_PRICES,
  credentials: (apiKey) => ({ 'x-api-key': apiKey }),
  startTally: () => new AnthropicTally(),
  errorBody: (status, message) => ({ type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),
};

function beta(query: URLSearchParams): string {
  return query.get('beta') === 'true' ? '?beta=true' : '';
}
