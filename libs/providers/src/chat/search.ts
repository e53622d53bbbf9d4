import type { Price } from '#contracts';
import type { Dialect } from './dialects.js';
import { costOf, type Usage } from './prices.js';

const SEARCHES = 4;
const RESULTS_A_SEARCH = 5;
const EXCERPT_CHARACTERS = 2000;
/** A token a character, and room for the address and title. */
const RESULT_TOKENS = EXCERPT_CHARACTERS + 500;
/** The tool's description, which OpenRouter adds to the prompt. */
const TOOL_TOKENS = 1000;
const USD_A_SEARCH = 0.007;
/** For a model that searches by itself, which no parameter bounds. */
const ALLOWANCE_USD = 0.5;

/** Searching is built into Perplexity's models. */
const isCapped = (dialect: Dialect, model: string) => dialect.searchTool && !model.startsWith('perplexity/');

/** What asks a model to search the web. */
export function searchBody(dialect: Dialect, model: string): Record<string, unknown> {
  const type = dialect.searchTool;
  if (!isCapped(dialect, model)) return type ? { tools: [{ type }] } : {};
  const parameters = {
    // The default is the vendor's own search, which ignores these caps.
    engine: 'exa',
    max_uses: SEARCHES,
    max_results: RESULTS_A_SEARCH,
    max_characters: EXCERPT_CHARACTERS,
  };
  return {
    tools: [{ type, parameters }],
    // A search that is turned down still costs a turn.
    stop_server_tools_when: [{ type: 'step_count_is', step_count: SEARCHES }],
  };
}

/** US dollars to reserve for a call that searches. `turn` is the most that it would use with no search. */
export function worstSearchCost(dialect: Dialect, model: string, turn: Usage, price: Price): number {
  if (!isCapped(dialect, model)) return costOf(turn, price) + ALLOWANCE_USD;
  let usd = SEARCHES * USD_A_SEARCH;
  // Each turn is billed for all before it, and the first may ask for every search at once.
  for (let before = 0; before <= SEARCHES; before++) {
    const found = before > 0 ? SEARCHES * RESULTS_A_SEARCH * RESULT_TOKENS : 0;
    const inputTokens = turn.inputTokens + TOOL_TOKENS + found + before * turn.outputTokens;
    usd += costOf({ inputTokens, outputTokens: turn.outputTokens }, price);
  }
  return usd;
}
