import { type InlinePart, printInline } from '#contracts';
import type { MarkupToken, Token } from './dialect.js';
import { rawOf } from './tokens.js';

/** Markup that is no placeholder, with how far through the text it stands, from 0 to 1. */
export interface Beat {
  raw: string;
  position: number;
}

/** A cue's body, parted into what is translated and what stays. */
export interface CueText {
  lead: string;
  inner: string;
  tail: string;
  /** `inner` as a unit's text. */
  text: string;
  /** The tokens of placeholder 1, 2 and so on. */
  placeholders: { first: MarkupToken; close?: MarkupToken }[];
  beats: Beat[];
}

const LINE_BREAK = /[\n\r\v\f\x85\u2028\u2029]/;

/** Trims each line and drops the blank ones. */
export function tidyLines(text: string): string {
  return text
    .split(LINE_BREAK)
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

function textOf(token: Token | undefined): string {
  return token?.type === 'text' ? token.text : '';
}

function isReplaced(token: Token): boolean {
  return token.type === 'text' && (token.text.trim() !== '' || token.reading !== undefined);
}

/** The index of each paired token's partner. Tags that do not nest have none. */
function pairUp(tokens: readonly Token[]): Map<number, number> {
  const partners = new Map<number, number>();
  const open: { index: number; name: string | undefined }[] = [];
  tokens.forEach((token, index) => {
    if (token.type === 'open') open.push({ index, name: token.name });
    const last = open.at(-1);
    if (token.type !== 'close' || !last || last.name !== token.name) return;
    open.pop();
    partners.set(index, last.index).set(last.index, index);
  });
  return partners;
}

/** Makes one span of a tag that closes at a line's end and opens again on the next, since lines are wrapped anew. */
function joinAcrossLines(source: readonly Token[]): Token[] {
  const tokens = [...source];
  const partners = pairUp(source);
  for (let from = 0, to = 0; from < source.length; from = ++to) {
    while (source[to]?.type === 'text' && !textOf(source[to]).trim()) to++;
    if (!source.slice(from, to).some((token) => textOf(token).includes('\n'))) continue;
    for (let close = from - 1, open = to; source[close]?.type === 'close'; close--, open++) {
      const [closing, opening, earlier] = [source[close], source[open], source[partners.get(close) ?? -1]];
      if (!closing || !opening || opening.raw !== earlier?.raw || !partners.has(open)) break;
      tokens[close] = { type: 'text', raw: closing.raw, text: '' };
      tokens[open] = { type: 'text', raw: opening.raw, text: '' };
    }
  }
  return tokens;
}

/** The first and last token of the text, widened to take in the tags that wrap only a part of it. */
function innerRange(tokens: readonly Token[], partners: ReadonlyMap<number, number>): [number, number] {
  const [firstText, lastText] = [tokens.findIndex(isReplaced), tokens.findLastIndex(isReplaced)];
  let [first, last] = [firstText, lastText];
  for (const [index, partner] of partners) {
    if (index < firstText || index > lastText) continue;
    first = Math.min(first, partner);
    last = Math.max(last, partner);
  }
  return [first, last];
}

const ENDS_IN_WORD = /\p{LC}$/u;
const STARTS_IN_WORD = /^\p{LC}/u;

/** Karaoke and letter-by-letter effects cut words into pieces that no engine could translate. */
function isRhythmic(tokens: readonly Token[], partners: ReadonlyMap<number, number>): boolean {
  return tokens.some(
    (token, index) =>
      token.type === 'beat' ||
      (token.type !== 'text' &&
        !partners.has(index) &&
        ENDS_IN_WORD.test(textOf(tokens[index - 1]).slice(-2)) &&
        STARTS_IN_WORD.test(textOf(tokens[index + 1]))),
  );
}

/** Trims lines and drops blank ones, looking through the placeholders at their ends. */
export function tidyParts(source: readonly InlinePart[]): InlinePart[] {
  const parts = source.map((part) => ({ ...part }));
  const texts = parts.filter((part) => part.type === 'text');
  let atEdge = true;
  for (const part of texts) {
    // The brackets shield the spaces at a part's ends, which may be in mid-line.
    part.text = tidyLines(`[${part.text}]`).slice(1, -1);
    if (atEdge) part.text = part.text.trimStart();
    if (part.text) atEdge = part.text.endsWith('\n');
  }
  atEdge = true;
  for (const part of texts.reverse()) {
    if (atEdge) part.text = part.text.trimEnd();
    if (part.text) atEdge = part.text.startsWith('\n');
  }
  return parts;
}

/** Undefined for a cue with nothing to read. */
export function cueTextOf(source: readonly Token[]): CueText | undefined {
  const whole = source.map(textOf).join('');
  if (!/[^\s\p{Cf}\p{Cc}]/u.test(whole)) return undefined;
  const tokens = joinAcrossLines(source);
  const partners = pairUp(tokens);
  const [first, last] = innerRange(tokens, partners);
  const rhythmic = isRhythmic(tokens, partners);
  const inner = tokens.slice(first, last + 1);
  const length = inner.reduce((sum, token) => sum + textOf(token).length, 0);

  const parts: InlinePart[] = [];
  const placeholders: CueText['placeholders'] = [];
  const beats: Beat[] = [];
  const ids = new Map<number, number>();
  let read = 0;
  inner.forEach((token, offset) => {
    const partner = partners.get(first + offset);
    if (token.type === 'text') {
      parts.push(token);
      read += token.text.length;
    } else if (partner === undefined) {
      if (rhythmic) beats.push({ raw: token.raw, position: read / length });
      else parts.push({ type: 'lone', id: placeholders.push({ first: token }) });
    } else if (token.type === 'open') {
      const id = placeholders.push({ first: token, close: tokens[partner] as MarkupToken });
      ids.set(partner, id);
      parts.push({ type: 'open', id });
    } else parts.push({ type: 'close', id: ids.get(first + offset) ?? 0 });
  });

  const raw = rawOf(inner);
  return {
    lead: rawOf(tokens.slice(0, first)) + raw.slice(0, raw.length - raw.trimStart().length),
    inner: raw.trim(),
    tail: raw.slice(raw.trimEnd().length) + rawOf(tokens.slice(last + 1)),
    text: printInline(tidyParts(parts)),
    placeholders,
    beats,
  };
}
