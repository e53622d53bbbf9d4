import { descendants, textOf, valueOf, type XmlElement } from '../xml/index.js';
import type { Item, Lone, Pair } from './items.js';
import { anchorsOf, isHeading, purposeOf, wordedAttributes } from './vocabulary.js';

type Token = { type: 'text'; text: string } | { type: 'open' | 'close'; pair: Pair } | Lone;

const STYLING = new Set(['span', 'font', 'b', 'strong', 'i', 'em', 'u', 'small', 'big']);
const INITIAL = /^\s*\p{P}{0,2}\p{Lu}\p{M}*['’]?$/u;
const DROP_CAP_CLASS = /drop|initial|first|lettrine|\bcap|letra/i;
const OWN_LINE = /\s(?:sub-?title|sub-?head\w*|line|verse|block|i\d)(?!\S)|display\s*:\s*block/i;
const MOST_TAGS_IN_A_WORD = 12;
const WORD_START = /^[\p{LC}\p{M}]+/u;
const WORD_END = /(?<![\p{LC}\p{M}])[\p{LC}\p{M}]+$/u;

export function flatten(items: readonly Item[], tokens: Token[] = []): Token[] {
  for (const item of items) {
    const last = tokens.at(-1);
    if (item.type === 'lone') tokens.push(item);
    else if (item.type === 'pair') {
      tokens.push({ type: 'open', pair: item });
      flatten(item.items, tokens).push({ type: 'close', pair: item });
    } else if (last?.type === 'text') last.text += item.text;
    else tokens.push({ type: 'text', text: item.text });
  }
  return tokens;
}

function isStyling(element: XmlElement): boolean {
  return STYLING.has(element.local) && wordedAttributes(element).length === 0;
}

/** Takes the elements around a drop cap out of the tokens, outermost first, and leaves its letter. */
export function takeDropCap(tokens: Token[]): XmlElement[] {
  const at = tokens.findIndex(({ type }) => type !== 'open');
  const letter = tokens[at];
  if (letter?.type !== 'text' || !INITIAL.test(letter.text)) return [];
  const elements: XmlElement[] = [];
  for (let token = tokens[at + 1]; token?.type === 'close'; token = tokens[at + 1 + elements.length]) {
    if (!isStyling(token.pair.node)) break;
    elements.unshift(token.pair.node);
  }
  const next = tokens.slice(at + 1).find((token) => token.type === 'text');
  const midWord = WORD_START.test(next?.text ?? '');
  if (!midWord && !elements.some((element) => DROP_CAP_CLASS.test(purposeOf(element)))) return [];
  tokens.splice(at - elements.length, 2 * elements.length + 1, letter);
  return elements;
}

/** Whether markup that falls inside a word can move to its edge and mean the same. */
function mayMove(token: Token): boolean {
  if (token.type === 'text') return false;
  if (token.type !== 'lone') return STYLING.has(token.pair.node.local);
  const { node } = token;
  if (node.type !== 'element') return node.type === 'comment';
  return ['a', 'span', 'wbr'].includes(node.local) && !textOf(node) && descendants(node).length === 0;
}

/** A subtitle or a line that a style sets on its own often has no space before it. */
function setsApart(token: Token): boolean {
  if (token.type !== 'open') return false;
  const { node } = token.pair;
  const inHeading =
    node.local === 'small' && !!node.parent && isHeading(node.parent) && /^\p{Ll}/u.test(textOf(node));
  return inHeading || OWN_LINE.test(`${purposeOf(node)} ${valueOf(node, 'style') ?? ''}`);
}

/** Editors cut a word into two elements that are just alike. */
function isNeedlessCut([close, open, ...more]: Token[], source: string): boolean {
  if (close?.type !== 'close' || open?.type !== 'open' || more.length > 0) return false;
  const [first, second] = [close.pair.node, open.pair.node];
  const tagOf = ({ start, contentStart }: XmlElement) => source.slice(start, contentStart);
  const plain = (element: XmlElement) => element.children.every(({ type }) => type === 'text');
  return (
    tagOf(first) === tagOf(second) && isStyling(second) && anchorsOf(second).length === 0 && plain(second)
  );
}

/** Moves markup out of the middle of words, so that each reaches the translator whole. */
export function joinWords(tokens: readonly Token[], source: string): Token[] {
  const joined: Token[] = [];
  const mergedInto = new Map<Pair, Pair>();
  let before = { type: 'text' as const, text: '' };
  let between: Token[] = [];
  joined.push(before);
  for (const token of tokens) {
    if (token.type !== 'text') {
      between.push(
        token.type === 'close' ? { ...token, pair: mergedInto.get(token.pair) ?? token.pair } : token,
      );
      continue;
    }
    let { text } = token;
    const head = WORD_END.exec(before.text.slice(-60))?.[0];
    const tail = WORD_START.exec(text)?.[0];
    // A capital after a small letter starts a new word, as where styles set spans as lines.
    const midWord = head && tail && !/^\p{Ll}\p{Lu}/u.test(head.slice(-1) + tail);
    if (
      midWord &&
      !between.some(setsApart) &&
      between.length <= MOST_TAGS_IN_A_WORD &&
      between.every(mayMove)
    ) {
      const [close, open] = between;
      if (close?.type === 'close' && open?.type === 'open' && isNeedlessCut(between, source)) {
        mergedInto.set(open.pair, close.pair);
        between = [];
      } else if (between.every(({ type }) => type === 'open')) {
        before.text = before.text.slice(0, -head.length);
        text = head + text;
      } else {
        before.text += tail;
        text = text.slice(tail.length);
      }
    }
    if (between.length === 0 || !text) before.text += text;
    else {
      for (const each of between.splice(0)) joined.push(each);
      joined.push((before = { type: 'text', text }));
    }
  }
  return joined.concat(between);
}
