import type { Word } from '#contracts';

/** How far ahead in the text a word is looked for. */
const REACH = 60;
/** Whisper splits "well-known" and "3.5" at these. */
const INSIDE_A_WORD = /^[-.,:'’/&]$/;

/** Gives bare timed words the punctuation that they have in the running text. Text with no timed word is kept, untimed. */
export function withPunctuation(bare: readonly Word[], text: string): Word[] {
  const words: Word[] = [];
  const addBetween = (between: string) => {
    const [closing = '', ...rest] = between.split(/\s+/);
    const last = words.at(-1);
    if (last) last.text += closing;
    for (const piece of last ? rest : [closing, ...rest]) if (piece) words.push({ text: piece });
  };
  let cursor = 0;
  for (const word of bare) {
    const distance = text.slice(cursor, cursor + REACH + word.text.length).indexOf(word.text);
    const between = text.slice(cursor, cursor + Math.max(0, distance));
    const last = words.at(-1);
    if (last && INSIDE_A_WORD.test(between)) {
      Object.assign(last, { text: last.text + between + word.text, end: word.end });
    } else {
      const opening = (last ? /(?<=\s)\S*$|[\p{Ps}\p{Pi}]*$/u : /\S*$/).exec(between)?.[0] ?? '';
      addBetween(between.slice(0, between.length - opening.length));
      words.push({ ...word, text: opening + word.text });
    }
    if (distance >= 0) cursor += distance + word.text.length;
  }
  addBetween(text.slice(cursor));
  return words;
}
