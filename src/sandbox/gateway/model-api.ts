// What differs between one provider's API and another's. Everything else about a model request is in `metering.ts`.
import { z } from 'zod';
import { jsonIn } from '../../core/json.js';
import { Refusal } from './http.js';
import type { Prices, Tokens } from './prices.js';

/** Prose and code take three or four bytes a token. Text that packs tighter is still settled at its real cost. */
const BYTES_PER_TOKEN = 2;
/** Providers scale an image down, so that what it costs does not follow the size of its file. */
const TOKENS_PER_IMAGE = 5000;
const CONTEXT_WINDOW_TOKENS = 1_000_000;

export const REMOVED_NOTE = "[Armature's gateway removed content that it does not pass to the model.]";

export interface ModelApi {
  /** The variable that holds the operator's key. */
  keyVariable: string;
  /** For each path that a box may POST to, how to read its request. */
  endpoints: Record<string, (body: unknown, query: URLSearchParams, maySearch: boolean) => ModelCall>;
  /** Which of the box's headers reach the provider. */
  requestHeaders: RegExp;
  prices: Prices;
  credentials(apiKey: string): Record<string, string>;
  startTally(): Tally;
  errorBody(status: number, message: string): object;
}

/** A request as the provider will get it. */
export interface ModelCall {
  /** From the provider's base URL. */
  path: string;
  body: { model: string };
  /** The most that it can use. A call that costs nothing has none. */
  worstCase?: Partial<Tokens>;
}

/** Collects the provider's usage figures from one reply. */
export interface Tally {
  /** Takes each event of a stream, or the whole of a reply that is not one. */
  read(event: unknown): void;
  /** The worst case stands in for figures that never came: thinking is billed unseen, so a cut reply bounds nothing. */
  tokens(worstCase: Partial<Tokens>): Partial<Tokens>;
}

export const passed = z.unknown().optional();

export function requestIn(body: Buffer): unknown {
  const request = jsonIn(body.toString());
  if (request === undefined) throw unreadable('It is not JSON.');
  return request;
}

/** Keeps what `schema` allows. */
export function sanitize<Request>(schema: z.ZodType<Request>, request: unknown): Request {
  const parsed = schema.safeParse(request);
  if (!parsed.success) throw unreadable(z.prettifyError(parsed.error));
  return parsed.data;
}

/** A generous count of a request's input. */
export function promptTokens(request: object, conversation: unknown, image: z.ZodType): number {
  const images = new Set(imagesIn(conversation, image));
  const text = JSON.stringify(request, (_key, value) => (images.has(value) ? undefined : value));
  const tokens = Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN) + images.size * TOKENS_PER_IMAGE;
  return Math.min(tokens, CONTEXT_WINDOW_TOKENS);
}

/** Elsewhere, as in a tool's input or schema, what looks like an image is read and billed as text. */
function imagesIn(value: unknown, image: z.ZodType): unknown[] {
  if (Array.isArray(value)) return value.flatMap((each) => imagesIn(each, image));
  if (typeof value !== 'object' || value === null) return [];
  if (image.safeParse(value).success) return [value];
  return ['content', 'output', 'source'].flatMap((key) => imagesIn(Reflect.get(value, key), image));
}

function unreadable(reason: string): Refusal {
  return new Refusal(400, `Armature's gateway cannot read this request. ${reason}`);
}
