import { baseLanguage, estimateTokens } from '#contracts';

const MOST_TERMS = 100;
const MOST_WORDS_IN_A_TERM = 6;
/** Services spell these languages as their older or wider code. */
const SERVICE_CODES: Record<string, string> = { fil: 'tl', jv: 'jw', nb: 'no' };

export function serviceLanguage(tag: string): string {
  const base = baseLanguage(tag);
  return SERVICE_CODES[base] ?? base;
}

/** The first terms that fit. Services refuse the whole request over one term too many. */
export function termsWithin(terms: readonly string[] = [], tokens = Infinity): string[] {
  const tidied = new Set(terms.map((term) => term.replace(/[\s\p{Cc}]+/gu, ' ').trim()));
  let used = 0;
  return [...tidied]
    .filter((term) => term && term.split(' ').length <= MOST_WORDS_IN_A_TERM)
    .slice(0, MOST_TERMS)
    .filter((term) => (used += 2 * estimateTokens(term) + 1) <= tokens); // Names take twice the tokens of prose.
}

/** Whisper has no key terms, but follows the spelling of a prompt of up to 224 tokens. */
export function whisperPrompt(terms: readonly string[] | undefined): string | undefined {
  const fitting = termsWithin(terms, 220);
  return fitting.length > 0 ? `${fitting.join(', ')}.` : undefined;
}
