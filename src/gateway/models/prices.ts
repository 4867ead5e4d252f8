/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  /** With a prompt of more tokens than this, all input costs double and all output half as much again. */
  longPrompt?: number;
}

/** Keyed by model id. */
export type Prices = Record<string, Price>;

export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  /** Tokens written to the cache for the provider's default duration. */
  cacheWrite: number;
  cacheWrite1h: number;
  /** Not tokens: the provider's web searches, which it bills one by one. */
  searches: number;
  /** Not tokens: the request ran in a region that the account chose, for a tenth more. */
  regional: boolean;
}

const USD_PER_SEARCH = 0.01;
const SNAPSHOT_DATE = /-(\d{8}|\d{4}-\d\d-\d\d)$/;
/** A model of Anthropic's or OpenAI's, also as a reseller names it. */
const THEIR_MODEL = /(^|[/.])(claude-|gpt-\d|o\d)/;
/** The models among those that are known to cost no more than the dearest in the tables. */
const USUAL_LINE =
  /(claude-(3[\d.-]*(haiku|sonnet|opus)|(haiku|sonnet|opus|fable)-[45])|gpt-(4o|4\.1|[56][\d.]*)(-(mini|nano|codex|max|chat|luna|terra|sol|astra))*|o[34](-mini)?)(-latest|-v\d|[^a-z])*$/;

// https://platform.claude.com/docs/en/about-claude/pricing, and for the newest models the rates in Claude Code itself.
export const ANTHROPIC_PRICES: Prices = {
  'claude-fable-5': { input: 10, output: 50, cacheRead: 1 },
  'claude-fable-5-1': { input: 10, output: 50, cacheRead: 0.25 },
  'claude-fable-5-2': { input: 8, output: 40, cacheRead: 0.2 },
  'claude-opus-4': { input: 15, output: 75, cacheRead: 1.5 },
  'claude-opus-4-1': { input: 15, output: 75, cacheRead: 1.5 },
  'claude-opus-4-5': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-4-6': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-4-7': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-4-8': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-5': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-5-5': { input: 4, output: 20, cacheRead: 0.2 },
  'claude-opus-5-6': { input: 4, output: 20, cacheRead: 0.2 },
  'claude-sonnet-4': { input: 3, output: 15, cacheRead: 0.3, longPrompt: 200_000 },
  'claude-sonnet-4-0': { input: 3, output: 15, cacheRead: 0.3, longPrompt: 200_000 },
  'claude-sonnet-4-5': { input: 3, output: 15, cacheRead: 0.3, longPrompt: 200_000 },
  'claude-sonnet-4-6': { input: 3, output: 15, cacheRead: 0.3 },
  'claude-sonnet-5': { input: 2, output: 10, cacheRead: 0.2 },
  'claude-sonnet-5-5': { input: 2, output: 10, cacheRead: 0.2 },
  'claude-sonnet-5-6': { input: 2, output: 10, cacheRead: 0.1 },
  'claude-haiku-4-5': { input: 1, output: 5, cacheRead: 0.1 },
  // The rate for prompts of over 100,000 tokens. Shorter ones cost a fifth of it.
  'claude-haiku-5-5': { input: 0.5, output: 2.5, cacheRead: 0.05 },
};

const longPrompt = 272_000;

// The standard tier of https://developers.openai.com/api/docs/pricing.
export const OPENAI_PRICES: Prices = {
  'gpt-6.3-astra': { input: 8, output: 40, cacheRead: 0.4, longPrompt },
  'gpt-6.2-astra': { input: 8, output: 40, cacheRead: 0.4, longPrompt },
  'gpt-6.2-sol': { input: 2, output: 10, cacheRead: 0.1, longPrompt },
  'gpt-6.1-sol': { input: 2, output: 10, cacheRead: 0.1, longPrompt },
  'gpt-6.1-terra': { input: 1, output: 5, cacheRead: 0.05, longPrompt },
  'gpt-6-astra': { input: 10, output: 50, cacheRead: 1, longPrompt },
  'gpt-6-sol': { input: 2, output: 10, cacheRead: 0.2, longPrompt },
  'gpt-6-luna': { input: 0.1, output: 0.5, cacheRead: 0.01, longPrompt },
};

/**
 * A model that neither table knows is charged at the dearest rates in them. Where that could be too little, as for a
 * `-pro` model, it has no price.
 */
export function priceOf(model: string, published: Prices, overrides: Prices = {}): Price | undefined {
  const id = model.toLowerCase();
  const listed = operatorsPrice(id, overrides) ?? new Map(Object.entries(published)).get(id.replace(SNAPSHOT_DATE, ''));
  if (listed || (THEIR_MODEL.test(id) && !USUAL_LINE.test(id))) return listed;
  const all = Object.values({ ...published, ...overrides });
  const dearest = (kind: 'input' | 'output' | 'cacheRead'): number => Math.max(...all.map((price) => price[kind]));
  const { longPrompt } = all.find(({ input }) => input === dearest('input')) ?? {};
  return { input: dearest('input'), output: dearest('output'), cacheRead: dearest('cacheRead'), longPrompt };
}

export function costOf(tokens: Partial<Tokens>, price: Price): number {
  const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0, cacheWrite1h = 0, searches = 0, regional } = tokens;
  const forInput = (input + 1.25 * cacheWrite + 2 * cacheWrite1h) * price.input + cacheRead * price.cacheRead;
  const forOutput = output * price.output;
  const isLong = input + cacheRead + cacheWrite + cacheWrite1h > (price.longPrompt ?? Number.POSITIVE_INFINITY);
  const forTokens = isLong ? 2 * forInput + 1.5 * forOutput : forInput + forOutput;
  return (forTokens * (regional ? 1.1 : 1)) / 1e6 + searches * USD_PER_SEARCH;
}

/** Each key is the start of an id, and the longest wins. A model's price says nothing of its `-pro` model's. */
function operatorsPrice(id: string, prices: Prices): Price | undefined {
  const covers = (start: string): boolean =>
    id.startsWith(start.toLowerCase()) && !(THEIR_MODEL.test(id) && id.includes('-pro', start.length - 1));
  const matches = Object.entries(prices).filter(([start]) => covers(start));
  return matches.sort(([a], [b]) => b.length - a.length)[0]?.[1];
}
