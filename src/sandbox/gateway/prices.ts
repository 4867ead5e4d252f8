/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  /** With a prompt of more tokens than this, all input costs double and all output half as much again. */
  longPrompt?: number;
}

/** By the start of a model's id. The longest match wins. */
export type Prices = Record<string, Price>;

export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  /** For the provider's default time. */
  cacheWrite: number;
  cacheWrite1h: number;
  /** Not tokens: the provider's web searches, which it bills one by one. */
  searches: number;
}

const USD_PER_SEARCH = 0.01;

// https://platform.claude.com/docs/en/about-claude/pricing, and for the newest models the rates in Claude Code itself.
export const ANTHROPIC_PRICES: Prices = {
  'claude-fable-5': { input: 10, output: 50, cacheRead: 1 },
  'claude-fable-5-1': { input: 10, output: 50, cacheRead: 0.25 },
  'claude-fable-5-2': { input: 8, output: 40, cacheRead: 0.2 },
  'claude-opus-4': { input: 15, output: 75, cacheRead: 1.5 },
  'claude-opus-4-5': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-4-6': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-4-7': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-4-8': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-5': { input: 5, output: 25, cacheRead: 0.5 },
  'claude-opus-5-5': { input: 4, output: 20, cacheRead: 0.2 },
  'claude-opus-5-6': { input: 4, output: 20, cacheRead: 0.2 },
  'claude-sonnet-4': { input: 3, output: 15, cacheRead: 0.3 },
  'claude-sonnet-5': { input: 2, output: 10, cacheRead: 0.2 },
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

/** A model that neither table knows is charged at the dearest rate in them. */
export function priceOf(model: string, published: Prices, overrides: Prices = {}): Price {
  const all = Object.values({ ...published, ...overrides });
  const dearest = (kind: 'input' | 'output' | 'cacheRead'): number => Math.max(...all.map((price) => price[kind]));
  return (
    lookUp(model, overrides) ??
    lookUp(model, published) ?? { input: dearest('input'), output: dearest('output'), cacheRead: dearest('cacheRead') }
  );
}

export function costOf(tokens: Partial<Tokens>, price: Price): number {
  const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0, cacheWrite1h = 0, searches = 0 } = tokens;
  const forInput = (input + 1.25 * cacheWrite + 2 * cacheWrite1h) * price.input + cacheRead * price.cacheRead;
  const forOutput = output * price.output;
  const isLong = input + cacheRead + cacheWrite + cacheWrite1h > (price.longPrompt ?? Number.POSITIVE_INFINITY);
  return (isLong ? 2 * forInput + 1.5 * forOutput : forInput + forOutput) / 1e6 + searches * USD_PER_SEARCH;
}

function lookUp(model: string, prices: Prices): Price | undefined {
  const matches = Object.entries(prices).filter(([family]) => model.toLowerCase().startsWith(family.toLowerCase()));
  return matches.sort(([a], [b]) => b.length - a.length)[0]?.[1];
}
