import { type InlinePart, parseInline } from '#contracts';
import { type Beat, type CueText, tidyLines } from './cue-text.js';
import type { Dialect } from './dialect.js';

const RIGHT_TO_LEFT_LETTER =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10d00}-\u{10d3f}\u{1e900}-\u{1e95f}]/u;
const DIRECTION_CONTROL = /[\u202a-\u202e\u2066-\u2069]/;

/** Most players lay every line out from the left, which puts its punctuation at the wrong end. An embedding overrules them. */
function embedRightToLeft(line: string): string {
  return RIGHT_TO_LEFT_LETTER.test(line) && !DIRECTION_CONTROL.test(line) ? `\u202b${line}\u202c` : line;
}

/** Lines that are not blank and hold no control characters, in the direction of their language. */
export function displayLines(text: string, dialect: Dialect, rightToLeft: boolean): string {
  const lines = tidyLines(text.replace(/(?![\s\x85])[\p{Cc}\ufffe\uffff]/gu, ''));
  return rightToLeft && !dialect.logicalText ? lines.split('\n').map(embedRightToLeft).join('\n') : lines;
}

export function directionTag(dialect: Dialect, rightToLeft: boolean, hasMarkup: boolean): string {
  return (rightToLeft && hasMarkup && dialect.rightToLeftTag) || '';
}

/** Where a beat may stand: before a word, or before any character of a script without spaces. */
const BEAT_PLACE = /(?<=\s)\S|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** Escapes the texts of a body in turn, and puts each beat as far through them as it was through its source. */
function beatSpreader(parts: readonly InlinePart[], beats: readonly Beat[], dialect: Dialect) {
  const length = parts.reduce((sum, part) => sum + (part.type === 'text' ? part.text.length : 0), 0);
  let written = 0;
  let next = 0;
  const take = (position: number) => {
    let due = '';
    for (let beat = beats[next]; beat && beat.position <= position; beat = beats[++next]) due += beat.raw;
    return due;
  };
  const write = (text: string) => {
    let result = '';
    let at = 0;
    for (const { index } of beats.length > 0 ? text.matchAll(BEAT_PLACE) : []) {
      const due = take((written + index) / length);
      if (!due) continue;
      result += dialect.escape(text.slice(at, index)) + due;
      at = index;
    }
    written += text.length;
    return result + dialect.escape(text.slice(at));
  };
  return { write, rest: () => take(Infinity) };
}

/** Widens the outermost pairs of placeholders until no text is outside them. */
function encloseText(source: readonly InlinePart[]): InlinePart[] {
  const parts: InlinePart[] = [];
  let depth = 0;
  let waiting: InlinePart | undefined;
  for (const part of source) {
    if (part.type === 'open' && depth++ === 0) {
      if (waiting) parts.push(waiting, part);
      else parts.unshift(part);
    } else if (part.type === 'close' && --depth === 0) waiting = part;
    else parts.push(part);
  }
  return waiting ? [...parts, waiting] : parts;
}

/** A cue's body with another text in it. */
export function bodyWith(
  text: string,
  source: CueText,
  dialect: Dialect,
  {
    rightToLeft,
    bilingual,
    timedByTags,
  }: { rightToLeft: boolean; bilingual?: boolean; timedByTags?: boolean },
): string {
  const given = parseInline(displayLines(text, dialect, rightToLeft));
  const parts = timedByTags ? encloseText(given) : given;
  const spreader = beatSpreader(parts, bilingual ? [] : source.beats, dialect);
  const pieces = parts.map((part) => {
    if (part.type === 'text') return spreader.write(part.text);
    const token = source.placeholders[part.id - 1]?.[part.type === 'close' ? 'close' : 'first'];
    if (!token) throw new Error(`A cue's text has placeholder ${part.id}, which its source lacks.`);
    return bilingual ? (token.copy ?? token.raw) : token.raw;
  });
  const original = bilingual ? source.inner + (dialect.bilingualBreak ?? dialect.escape('\n')) : '';
  const direction = directionTag(dialect, rightToLeft, source.placeholders.length + source.beats.length > 0);
  return source.lead + direction + original + pieces.join('') + spreader.rest() + source.tail;
}
