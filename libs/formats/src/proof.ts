import { type Exclusion, parseInline, plainText, type Unit } from '#contracts';
import type { Source } from './format.js';
import { readSource } from './registry.js';

export const squeeze = (text: string) => text.replace(/[\s\p{Cc}\p{Cf}]/gu, '');

/** A text as a reader sees it, apart from how it is spaced and wrapped. */
export function seenText(text: string, { shown }: Pick<Unit, 'shown'> = {}): string {
  return squeeze(plainText(text, shown));
}

/** Marks and a list's numbering are a format's own: `_word_` in plain text is emphasis elsewhere, and 2 may be ₂. */
const wordsOf = (text: string) => text.normalize('NFKD').replace(/[^\p{L}\p{N}]+/gu, '');
const LIST_NUMBER = /^\s*\w{1,3}[.)]\s/;

/** The indexes of the texts that a file does not hold, for a file whose units are not the source's one for one. */
export async function absentTexts(file: Source, texts: readonly string[]): Promise<number[]> {
  const { units, exclusions, title = '' } = (await readSource(file)).document;
  const held = [
    ...units.map(({ text, shown }) => plainText(text, shown)),
    ...exclusions.map(({ text }) => text),
    title,
  ]
    .map(wordsOf)
    .join('');
  let at = 0;
  const holds = (piece: string) => {
    // Most texts follow the one before; notes and titles may stand anywhere.
    const next = held.indexOf(piece, at);
    const found = next < 0 ? held.indexOf(piece) : next;
    if (found >= 0) at = found + piece.length;
    return found >= 0;
  };
  return texts.flatMap((text, index) =>
    parseInline(text.replace(LIST_NUMBER, '')).every(
      (part) => part.type !== 'text' || holds(wordsOf(part.text)),
    )
      ? []
      : index,
  );
}

/** The units of running text that a file built from them does not hold. */
export async function lostUnits(built: Source, units: readonly Unit[]): Promise<Unit[]> {
  const running = units.filter(({ furniture, kind }) => !furniture && kind !== 'attribute');
  const texts = running.map(({ text }) => text);
  return (await absentTexts(built, texts)).map((index) => running[index]!);
}

export function exclusionsOf(units: readonly Unit[], reason: string): Exclusion[] {
  return units.map(({ text, shown }) => ({ reason, text: plainText(text, shown) }));
}
