// What a sandbox may ask of the model. These are lists of what is allowed, because the provider keeps adding ways to
// fetch, call out or cost more: server tools, `mcp_servers`, `container`, URL sources, `speed`.
import { z } from 'zod';
import { GatewayRefusal } from '../http.js';
import {
  CONTEXT_WINDOW_TOKENS,
  fieldOf,
  type Inline,
  modelId,
  passed,
  promptTokens,
  REMOVED_NOTE,
  sanitize,
} from './model-api.js';
import type { Tokens } from './prices.js';

const REMOVED = { type: 'text', text: REMOVED_NOTE };

const plainBlock = z.looseObject({ type: z.enum(['text', 'thinking', 'redacted_thinking', 'tool_use']) });
const inlineFile = z.looseObject({
  type: z.enum(['image', 'document']),
  source: z.looseObject({ type: z.enum(['base64', 'text']) }),
});
const toolResult = z.looseObject({
  type: z.literal('tool_result'),
  content: contentOf(z.discriminatedUnion('type', [plainBlock, inlineFile])).optional(),
});

function contentOf(block: z.ZodType<object>): z.ZodType<string | object[]> {
  return z.union([z.string(), z.array(block.catch(REMOVED))]);
}

function only(allowed: (type: string) => boolean): z.ZodType<object[]> {
  return z
    .array(z.looseObject({ type: z.string().nullish() }))
    .transform((entries) => entries.filter(({ type }) => allowed(type ?? 'custom')));
}

export const messagesRequest = z.object({
  model: modelId,
  max_tokens: z.int().positive().optional(),
  system: contentOf(plainBlock).optional(),
  messages: z.array(
    z.object({
      role: z.string(),
      content: contentOf(z.discriminatedUnion('type', [plainBlock, inlineFile, toolResult])),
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

const SEARCH_TOOL = 'web_search_20250305';
const MAX_SEARCHES = 5;

const domains = z.array(z.string()).optional();
const searchTool = z
  .object({
    type: z.literal(SEARCH_TOOL),
    name: z.literal('web_search'),
    allowed_domains: domains,
    blocked_domains: domains,
  })
  .transform((tool) => ({ ...tool, max_uses: MAX_SEARCHES }));

/** For a sandbox that may search the web. Later versions of the tool also run code, and are left out. */
export const searchingRequest = messagesRequest.extend({
  tools: only((type) => type === 'custom' || type === SEARCH_TOOL)
    .transform((tools) => tools.map((tool) => (isSearch(tool) ? sanitize(searchTool, tool) : tool)))
    .optional(),
});

function isSearch(tool: object): boolean {
  return 'type' in tool && tool.type === SEARCH_TOOL;
}

function inlineIn(block: object): Inline | undefined {
  const [type, source] = [fieldOf(block, 'type'), fieldOf(block, 'source')];
  const data = fieldOf(source, 'data');
  if (fieldOf(source, 'type') !== 'base64' || typeof data !== 'string') return undefined;
  if (type === 'image') return { kind: 'image', data };
  return type === 'document' ? { kind: 'document' } : undefined;
}

/** The worst case: nothing is cached yet, the whole prompt is written to the cache, and the reply is full length. */
export function worstCase(request: z.infer<typeof messagesRequest>, body: Buffer): Partial<Tokens> {
  const output = request.max_tokens;
  if (!output) throw new GatewayRefusal(400, "Armature's gateway cannot price a request without max_tokens.");
  const written = body.includes('"ttl":"1h"') ? 'cacheWrite1h' : 'cacheWrite';
  const plain = { cacheWrite: 0, [written]: promptTokens(body, request.messages, inlineIn), output, regional: true };
  if (!request.tools?.some(isSearch)) return plain;
  if (request.stream !== true)
    throw new GatewayRefusal(400, "Armature's gateway can meter a web search only in a stream.");
  // The model reads what a search finds before the gateway sees it, so a full context is reserved ahead.
  return { ...plain, cacheWrite: plain.cacheWrite + CONTEXT_WINDOW_TOKENS, searches: MAX_SEARCHES };
}
