// What a sandbox may ask of the model, as lists of what is allowed. Left out are the ways to fetch, call out, read
// what the account has stored or cost more: hosted tools, URLs, file ids, `previous_response_id`, `prompt`.
import { z } from 'zod';
import { fieldOf, type Inline, modelId, passed, promptTokens, REMOVED_NOTE } from './model-api.js';
import type { Tokens } from './prices.js';

/** Codex sets no bound on a reply, and without one a request has no worst case. */
const DEFAULT_MAX_OUTPUT_TOKENS = 32_000;
const REMOVED = { type: 'input_text', text: REMOVED_NOTE };

const dataUrl = z.string().startsWith('data:');
const inlineImage = z.object({ type: z.literal('input_image'), image_url: dataUrl, detail: passed });
const part: z.ZodType<object> = z.discriminatedUnion('type', [
  z.looseObject({ type: z.enum(['input_text', 'output_text', 'refusal']) }),
  inlineImage,
  z.object({ type: z.literal('input_file'), file_data: dataUrl, filename: passed }),
]);
const content = z.union([z.string(), z.array(part.catch(REMOVED))]);

function only(allowed: z.ZodType<object>): z.ZodType<object[]> {
  return z.array(z.unknown()).transform((entries) => entries.flatMap((entry) => allowed.safeParse(entry).data ?? []));
}

const ownTool = z.looseObject({ type: z.enum(['function', 'custom']) });
const tools = only(
  z.union([
    ownTool,
    z.looseObject({ type: z.literal('namespace'), tools: only(ownTool) }),
    z.looseObject({ type: z.literal('tool_search'), execution: z.literal('client') }),
  ]),
);

const item: z.ZodType<object> = z.discriminatedUnion('type', [
  z.looseObject({ type: z.literal('message').optional(), role: z.string(), content }),
  z.looseObject({ type: z.enum(['reasoning', 'function_call', 'custom_tool_call', 'tool_search_call']) }),
  z.looseObject({ type: z.enum(['function_call_output', 'custom_tool_call_output']), output: content }),
  // Tools can be declared in the conversation too, and for its newer models Codex declares them nowhere else.
  z.looseObject({ type: z.enum(['additional_tools', 'tool_search_output']), tools }),
]);

export const responsesRequest = z.object({
  model: modelId,
  max_output_tokens: z
    .int()
    .positive()
    .nullish()
    .transform((bound) => bound ?? DEFAULT_MAX_OUTPUT_TOKENS),
  instructions: z.string().nullish(),
  input: z.union([z.string(), z.array(item.catch({ type: 'message', role: 'user', content: [REMOVED] }))]),
  tools: tools.optional(),
  reasoning: z.object({ effort: passed, summary: passed, context: passed }).nullish(),
  // The provider's default is to keep every conversation.
  store: z.literal(false).catch(false),
  // Without one, a request gets the tier of the account's project, which can be a dearer one.
  service_tier: z.literal('default').catch('default'),
  client_metadata: passed,
  include: passed,
  metadata: passed,
  parallel_tool_calls: passed,
  prompt_cache_key: passed,
  stream: passed,
  stream_options: passed,
  temperature: passed,
  text: passed,
  tool_choice: passed,
  top_p: passed,
  truncation: passed,
});

function inlineIn(part: object): Inline | undefined {
  const [type, data] = [fieldOf(part, 'type'), fieldOf(part, 'image_url')];
  if (type === 'input_image' && typeof data === 'string') return { kind: 'image', data };
  return type === 'input_file' ? { kind: 'document' } : undefined;
}

/** The worst case: nothing is cached yet, the whole prompt is written to the cache, and the reply is full length. */
export function worstCase(request: z.infer<typeof responsesRequest>, body: Buffer): Partial<Tokens> {
  return { cacheWrite: promptTokens(body, request.input, inlineIn), output: request.max_output_tokens };
}
