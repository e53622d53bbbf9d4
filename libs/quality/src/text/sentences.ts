import { perCharacter } from './remember.js';

export type Ending = 'stop' | 'question' | 'exclamation' | 'pause' | 'open';

/** Quotes, brackets, emoji and direction marks may follow the mark that ends a sentence. */
const isTrailer = perCharacter((character) =>
  /["'*_\s\p{Pi}\p{Pf}\p{Pe}\p{So}\p{Cs}\p{Cf}]|\ufe0f/u.test(character),
);
const ENDINGS: [Ending, string][] = [
  ['stop', '.。．।॥۔։።။។…'],
  ['question', '?？؟\u037e'],
  ['exclamation', '!！'],
  ['pause', ',;:，、；：،؛-–—'],
];

/** How a text ends. */
export function endingOf(text: string): Ending {
  let at = text.length - 1;
  while (at > 0 && isTrailer(text.charCodeAt(at))) at--;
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
