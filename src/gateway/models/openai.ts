// The Responses API.
import { callTo, type ModelApi, sanitize } from './model-api.js';
import { responsesRequest, worstCase } from './openai-request.js';
import { OpenAiUsageCounter } from './openai-usage.js';
import { OPENAI_PRICES } from './prices.js';

export const openai: ModelApi = {
  keyVariable: 'OPENAI_API_KEY',
  endpoints: {
    '/openai/v1/responses': (request) => {
      const allowed = sanitize(responsesRequest, request);
      // By OpenAI's convention a base URL ends with the version.
      const call = callTo('/responses', allowed);
      return { ...call, worstCase: worstCase(allowed, call.body) };
    },
  },
  // Not `x-codex-exclude`, which takes fields out of the reply, usage among them.
  requestHeaders:
    /^(user-agent|originator|(session|thread)-id|x-codex-(beta-features|turn-(metadata|state)|window-id)|x-openai-internal-codex-responses-lite)$/,
  prices: OPENAI_PRICES,
  credentials: (apiKey) => ({ authorization: `Bearer ${apiKey}` }),
  startCounter: (worst) => new OpenAiUsageCounter(worst),
  errorBody: (status, message) => ({
    error: { message, type: status < 500 ? 'invalid_request_error' : 'server_error', param: null, code: null },
  }),
};
