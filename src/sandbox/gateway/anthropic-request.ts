// What a box may ask of the model. These are lists of what is allowed, because the provider keeps adding ways to
// fetch, call out or cost more: server tools, `mcp_servers`, `container`, URL sources, `speed`.
import { z } from 'zod';
import { Refusal } from './http.js';
import type { Tokens } from './prices.js';

/** Prose and code take three or four bytes a token. Text that packs tighter is still settled at its real cost. */
const BYTES_PER_TOKEN = 2;
/** The provider scales an image down, so that it costs no more than this however large its file. */
const TOKENS_PER_IMAGE = 5000;
const CONTEXT_WINDOW_TOKENS = 1_000_000;
const REMOVED = { type: 'text', text: "[Armature's gateway removed content that it does not pass to the model.]" };

const plainBlock = z.looseObject({ type: z.enum(['text', 'thinking', 'redacted_thinking', 'tool_use']) });
const inlineFile = z.looseObject({
  type: z.enum(['image', 'document']),
  source: z.looseObject({ type: z.enum(['base64', 'text']) }),
});
const toolResult = z.looseObject({
  type: z.literal('tool_result'),
  content: contentOf(z.union([plainBlock, inlineFile])).optional(),
});

function contentOf(block: z.ZodType<object>): z.ZodType<string | object[]> {
  return z.union([z.string(), z.array(block.catch(REMOVED))]);
}

function only(allowed: (type: string) => boolean): z.ZodType<object[]> {
  return z
    .array(z.looseObject({ type: z.string().nullish() }))
    .transform((entries) => entries.filter(({ type }) => allowed(type ?? 'custom')));
}

const passed = z.unknown().optional();

const messagesRequest = z.object({
  model: z.string(),
  max_tokens: z.int().positive().optional(),
  system: contentOf(plainBlock).optional(),
  messages: z.array(
    z.object({
      role: z.string(),
      content: contentOf(z.union([plainBlock, inlineFile, toolResult])),
      output_config: passed,
    }),
  ),
  tools: only((type) => type === 'custom').optional(),
  // Compaction by the provider is billed apart from the reply's usage figures.
  context_management: z.object({ edits: only((type) => type.startsWith('clear_')) }).optional(),
  cache_control: passed,
  metadata: passed,
  output_config: passed,
  stop_sequences: passed,
  stream: passed,
  temperature: passed,
  thinking: passed,
  tool_choice: passed,
  top_k: passed,
  top_p: passed,
});

export type MessagesRequest = z.infer<typeof messagesRequest>;

export function sanitize(body: Buffer): MessagesRequest {
  try {
    return messagesRequest.parse(JSON.parse(body.toString()));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : 'It is not JSON.';
    throw new Refusal(400, `Armature's gateway cannot read this request. ${reason}`);
  }
}

/** Nothing is found in the cache, the whole prompt is written to it, and the reply is as long as it may be. */
export function worstCase(request: MessagesRequest): Partial<Tokens> {
  let images = 0;
  let cacheWrite: keyof Tokens = 'cacheWrite5m';
  const text = JSON.stringify(request, (key, value) => {
    if (key === 'ttl' && value === '1h') cacheWrite = 'cacheWrite1h';
    if (key !== 'source' || value?.type !== 'base64' || !String(value.media_type).startsWith('image/')) return value;
    images += 1;
    return undefined;
  });
  const prompt = Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN) + images * TOKENS_PER_IMAGE;
  return { [cacheWrite]: Math.min(prompt, CONTEXT_WINDOW_TOKENS), output: request.max_tokens };
}
