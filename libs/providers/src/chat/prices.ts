import type { Price } from '#contracts';

export const PRICES_AS_OF = '2027-01-02';

/** List prices. DeepSeek's are those of its peak hours. */
const PRICES = new Map<string, Price>([
  ['gpt-6-luna', { input: 0.1, output: 0.5, cached: 0.01 }],
  ['gpt-6.1-terra', { input: 1, output: 5, cached: 0.05 }],
  ['gpt-6.1-sol', { input: 2, output: 10 }],
  ['gemini-3.8-flash', { input: 1.5, output: 7.5 }],
  ['gemini-3.5-flash-lite', { input: 0.3, output: 2.5 }],
  ['deepseek-flash', { input: 0.3, output: 1.2, cached: 0.006 }],
  ['deepseek-v4-pro', { input: 1.32, output: 3.96, cached: 0.044 }],
  ['sonar-deep-research', { input: 2, output: 8 }],
  ['claude-haiku-5-5', { input: 0.1, output: 0.5 }],
  ['claude-sonnet-5-5', { input: 2, output: 10 }],
  ['claude-opus-5-5', { input: 4, output: 20 }],
]);

export const FREE: Price = { input: 0, output: 0 };

/** OpenRouter's `vendor/model` ids are priced as the model itself. */
export function listedPrice(model: string): Price | undefined {
  return PRICES.get(model.slice(model.lastIndexOf('/') + 1));
}

export interface Usage {
  /** Includes the cached ones. */
  inputTokens: number;
  outputTokens: number;
  cachedTokens?: number;
}

export function costOf({ inputTokens, outputTokens, cachedTokens = 0 }: Usage, price: Price): number {
  const input = (inputTokens - cachedTokens) * price.input + cachedTokens * (price.cached ?? price.input);
  return (input + outputTokens * price.output) / 1e6;
}
