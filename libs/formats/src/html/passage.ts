import { BadInput, type InlinePart, printInline } from '#contracts';
import type { Span, XmlElement, XmlNode } from '../xml/index.js';
import { core, hasWords, itemsOf, type Lone, type Pair } from './items.js';
import { collapse } from './vocabulary.js';
import { flatten, joinWords, takeDropCap } from './words.js';

const MOST_PLACEHOLDERS = 99_999;

/** A unit's text, with the stretch of source that its translation replaces. */
export interface Passage extends Span {
  text: string;
  shown: Record<number, string> | undefined;
  /** By placeholder number, from 1. */
  placeholders: Map<number, Lone | Pair>;
  /** White space at the ends of the stretch, which stays. */
  before: string;
  after: string;
  /** The elements that set the first letter large, outermost first. */
  dropCap: XmlElement[];
  /** The innermost inline element around it. */
  wrapper: XmlElement | undefined;
}

/** Undefined where these inline nodes hold nothing to translate. */
export function passageOf(nodes: readonly XmlNode[], source: string): Passage | undefined {
  let all = itemsOf(nodes, true);
  // A numbered link with no words around it is an entry in a list, not a note's marker.
  if (!all.some(hasWords)) all = itemsOf(nodes, false);
  if (!all.some(hasWords)) return undefined;
  const { items, wrapper } = core(all);
  let tokens = flatten(items);
  const dropCap = takeDropCap(tokens);
  if (tokens.length > 1) tokens = joinWords(tokens, source);

  const placeholders = new Map<number, Lone | Pair>();
  const open: number[] = [];
  let shown: Passage['shown'];
  const parts = tokens.flatMap((token, at): InlinePart | [] => {
    if (token.type === 'text') return token;
    if (token.type === 'close')
      return tokens[at - 1]?.type === 'open' ? [] : { type: 'close', id: open.pop() ?? 0 };
    const id = placeholders.size + 1;
    placeholders.set(id, token.type === 'lone' ? token : token.pair);
    // An element whose letters have joined the word before it is now empty.
    if (token.type === 'open' && tokens[at + 1]?.type === 'close') return { type: 'lone', id };
    if (token.type !== 'lone') open.push(id);
    else if (token.shown) (shown ??= {})[id] = token.shown;
    return { type: token.type, id };
  });
  if (placeholders.size > MOST_PLACEHOLDERS)
    throw new BadInput(
      `A paragraph holds over ${MOST_PLACEHOLDERS} pieces of markup; rebuild the file with --text-first.`,
    );
  const printed = printInline(parts);
  return {
    start: items[0]?.start ?? 0,
    end: items.at(-1)?.end ?? 0,
    text: collapse(printed.trim()),
    shown,
    placeholders,
    before: printed.slice(0, printed.length - printed.trimStart().length),
    after: printed.slice(printed.trimEnd().length),
    dropCap,
    wrapper,
  };
}
