// What differs between one provider's API and another's. Everything else about a model request is in `metering.ts`.
import { z } from 'zod';
import { jsonIn } from '../../core/json.js';
import { GatewayRefusal } from '../http.js';
import type { Prices, Tokens } from './prices.js';

/** Prose and code take three or four bytes a token. Text that packs tighter is still settled at its real cost. */
export const BYTES_PER_TOKEN = 2;
/** Providers scale an image down, so that what it costs does not follow the size of its file. */
const TOKENS_PER_IMAGE = 5000;
export const CONTEXT_WINDOW_TOKENS = 1_000_000;

export const REMOVED_NOTE = "[Armature's gateway removed content that it does not pass to the model.]";

export interface ModelApi {
  /** The variable that holds the operator's key. */
  keyVariable: string;
  /** For each path that a sandbox may POST to, how to read its request. */
  endpoints: Record<string, (body: unknown, query: URLSearchParams, maySearch: boolean) => ModelCall>;
  /** Which of the sandbox's headers reach the provider. */
  requestHeaders: RegExp;
  prices: Prices;
  credentials(apiKey: string): Record<string, string>;
  startCounter(worstCase: Partial<Tokens>): UsageCounter;
  /** Whether the body of a 429 is about the account's money, where the provider's own agent cannot tell. */
  isSpendLimit?(body: unknown): boolean;
  errorBody(status: number, message: string): object;
}

/** A request as the provider will get it. */
export interface ModelCall {
  /** Relative to the provider's base URL. */
  path: string;
  model: string;
  streamed: boolean;
  body: Buffer;
  /** The most tokens that it can use. Unset for a call that costs nothing. */
  worstCase?: Partial<Tokens>;
}

/** Collects the provider's usage figures from one reply. */
export interface UsageCounter {
  /** Takes each event of a stream, or the whole of a reply that is not one, and the length of its text. */
  read(event: unknown, length: number): void;
  /** The most that the request can use, by what has been read. It grows only while the provider searches. */
  readonly worstCase: Partial<Tokens>;
  /** Uses the worst case for figures that never came, because hidden thinking is billed even if the reply is cut. */
  tokens(): Partial<Tokens>;
}

/** What a part of a conversation holds inline. Such a file's cost does not follow its size. */
export type Inline = { kind: 'image'; data: string } | { kind: 'document' };

export const passed = z.unknown().optional();
export const modelId = z.string().max(200);

export function requestIn(body: Buffer): unknown {
  const request = jsonIn(body.toString());
  if (request === undefined) throw unreadable('It is not JSON.');
  return request;
}

/** Returns the request with only the fields that `schema` allows. */
export function sanitize<Request>(schema: z.ZodType<Request>, request: unknown): Request {
  const parsed = schema.safeParse(request);
  if (!parsed.success) throw unreadable(z.prettifyError(parsed.error));
  return parsed.data;
}

export function callTo(path: string, request: { model: string; stream?: unknown }): ModelCall {
  return { path, model: request.model, streamed: request.stream === true, body: Buffer.from(JSON.stringify(request)) };
}

/** A generous count of a request's input. */
export function promptTokens(
  body: Buffer,
  conversation: unknown,
  inline: (part: object) => Inline | undefined,
): number {
  let tokens = body.length / BYTES_PER_TOKEN;
  // Elsewhere, as in a tool's input or schema, what looks like a file is read and billed as text.
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    const file = inline(value);
    // A small PDF can have hundreds of pages.
    if (file)
      tokens += file.kind === 'image' ? TOKENS_PER_IMAGE - file.data.length / BYTES_PER_TOKEN : CONTEXT_WINDOW_TOKENS;
    else (Array.isArray(value) ? value : [fieldOf(value, 'content'), fieldOf(value, 'output')]).forEach(visit);
  };
  visit(conversation);
  return Math.min(Math.ceil(tokens), CONTEXT_WINDOW_TOKENS);
}

/** Reads a field without zod, which is too slow for the thousands of events and parts in one request. */
export function fieldOf(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, name) : undefined;
}

function unreadable(reason: string): GatewayRefusal {
  return new GatewayRefusal(400, `Armature's gateway cannot read this request. ${reason}`);
}
