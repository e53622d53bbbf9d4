import { type Dialect, type Emphasis, JOINER, type MarkupToken, type Token } from './dialect.js';
import { LINE_END } from './lines.js';

/** Cuts a body at each match of `markup`, a global pattern. */
export function tokenize(
  body: string,
  markup: RegExp,
  tokenOf: (raw: string) => Token,
  unescape = (raw: string) => raw,
): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const addText = (to: number) => {
    const raw = body.slice(at, to);
    if (raw)
      tokens.push({ type: 'text', raw, text: unescape(raw.replace(LINE_END, '\n')).replaceAll(JOINER, '') });
  };
  for (const { 0: raw, index } of body.matchAll(markup)) {
    addText(index);
    tokens.push(tokenOf(raw));
    at = index + raw.length;
  }
  addText(body.length);
  return tokens;
}

/** A part of a ruby other than its base text. It adds nothing to the cue's text, and goes when that is replaced. */
export function rubyPart(raw: string, reading = ''): Token {
  return { type: 'text', raw, text: '', reading };
}

export function rawOf(tokens: readonly Token[]): string {
  return tokens.map((token) => token.raw).join('');
}

const EMPHASIS_BY_LETTER = new Map<string, keyof Emphasis>([
  ['i', 'italic'],
  ['b', 'bold'],
  ['u', 'underline'],
]);

export const HTML_EMPHASIS: Dialect['emphasisTags'] = {
  italic: ['<i>', '</i>'],
  bold: ['<b>', '</b>'],
  underline: ['<u>', '</u>'],
};

/** A tag in angle brackets, as in SRT and WebVTT. */
export function angleTag(raw: string): MarkupToken {
  const name = /[a-z]+/i.exec(raw)?.[0].toLowerCase() ?? '';
  const opens = raw[1] !== '/';
  const emphasis = EMPHASIS_BY_LETTER.get(name);
  return { type: opens ? 'open' : 'close', raw, name, emphasis: emphasis && { [emphasis]: opens } };
}

/** A block of ASS override tags, which SRT and WebVTT files borrow. */
export function overrideBlock(raw: string): MarkupToken {
  const emphasis: Emphasis = {};
  const resets = raw.includes('\\r');
  for (const [, letter = '', value] of raw.matchAll(/\\([ibu])(\d*)(?=[\\}\s])/g)) {
    emphasis[EMPHASIS_BY_LETTER.get(letter) ?? 'italic'] = Number(value) === 1 || Number(value) > 400;
  }
  if (/\\(?:k[fot]?|K)\d/.test(raw)) return { type: 'beat', raw, emphasis, resets };
  const [, name, on] = /^\{(\\[ibus])(?:(1)|0?)\}$/.exec(raw) ?? [];
  return { type: name ? (on ? 'open' : 'close') : 'lone', raw, name, emphasis, resets };
}
