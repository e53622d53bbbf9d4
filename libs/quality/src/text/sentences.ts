export type Ending = 'stop' | 'question' | 'exclamation' | 'pause' | 'open';

const CLOSERS = new Set(`"'”“’»«›‹」』)）]】*_♪ \n\t\u00a0\u202f\u200e\u200f\u202c`);
const ENDINGS: [Ending, string][] = [
  ['stop', '.。．।॥۔։።။។…'],
  ['question', '?？؟\u037e'],
  ['exclamation', '!！'],
  ['pause', ',;:，、；：،؛-–—'],
];

/** How a text ends, looking past closing quotes and brackets. */
export function endingOf(text: string): Ending {
  let at = text.length - 1;
  while (at > 0 && CLOSERS.has(text.charAt(at))) at--;
  return ENDINGS.find(([, marks]) => marks.includes(text[at] ?? ' '))?.[0] ?? 'open';
}

export function isFinished(ending: Ending): boolean {
  return ending !== 'open' && ending !== 'pause';
}

/** A full stop after an initial or a short capitalised word (Mr., St.) is taken for an abbreviation's. */
const BOUNDARY =
  /(?:\.(?<!(?:^|[\s.(])(?:\p{L}|\p{Lu}\p{Ll}{1,2})\.)|[!?؟…])["'”“’»)]{0,2}\s+(?=[^\p{Ll}\s])|[。！？।۔](?=["”」』\s]{0,3}[\p{L}\p{N}“「"])/gu;

export function countSentences(text: string): number {
  return 1 + (text.match(BOUNDARY)?.length ?? 0);
}
