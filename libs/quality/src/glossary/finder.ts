import { UNSPACED } from '../languages/scripts.js';
import { isCapitalised } from '../text/words.js';

export interface Term {
  source: string;
  target: string;
  /** Other ways in which the source writes it. */
  aliases?: readonly string[] | undefined;
}

interface Node<T> {
  next?: Map<string, Node<T>>;
  ends?: { term: T; tokens: string[] }[];
}

/** A word, or one character of a script whose words are not spaced or take particles. */
const SINGLE = `${UNSPACED.source}|\\p{sc=Hang}`;
const TOKEN = new RegExp(`${SINGLE}|(?:(?!${SINGLE})[\\p{L}\\p{M}\\p{N}])+|[^\\s\\-‐]`, 'gu');

const tokensOf = (text: string) => text.normalize().replaceAll('’', "'").match(TOKEN) ?? [];

/** A capital in the term must be in the text too: Will is not will. Text in capitals matches all the same. */
function caseAgrees(term: readonly string[], text: readonly string[], at: number): boolean {
  return term.every((token, index) => {
    const found = text[at + index];
    return !isCapitalised(token) || found === token || found === token.toUpperCase();
  });
}

/** Gives a function that lists the terms in a text, each once. Where terms overlap, the longest wins. */
export function termFinder<T extends Term>(terms: readonly T[]): (text: string) => T[] {
  const root: Node<T> = {};
  for (const term of terms) {
    for (const tokens of [term.source, ...(term.aliases ?? [])].map(tokensOf)) {
      let node = root;
      for (const token of tokens) {
        const next = (node.next ??= new Map<string, Node<T>>());
        node = next.get(token.toLowerCase()) ?? {};
        next.set(token.toLowerCase(), node);
      }
      // A name comes before a common word of the same spelling.
      (node.ends ??= [])[tokens.some(isCapitalised) ? 'unshift' : 'push']({ term, tokens });
    }
  }

  return (text) => {
    if (!root.next) return [];
    const tokens = tokensOf(text);
    const matches: { term: T; at: number; length: number }[] = [];
    for (let at = 0; at < tokens.length; at++) {
      let node: Node<T> | undefined = root;
      for (let length = 1; (node = node.next?.get(tokens[at + length - 1]?.toLowerCase() ?? '')); length++) {
        const term = node.ends?.find((end) => caseAgrees(end.tokens, tokens, at))?.term;
        if (term) matches.push({ term, at, length });
      }
    }
    const taken = new Uint8Array(tokens.length);
    const winners = matches
      .sort((a, b) => b.length - a.length)
      .filter(
        ({ at, length }) => !taken.subarray(at, at + length).includes(1) && taken.fill(1, at, at + length),
      );
    return [...new Set(winners.sort((a, b) => a.at - b.at).map(({ term }) => term))];
  };
}
