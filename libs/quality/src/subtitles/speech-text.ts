import { oneLine, type Word } from '#contracts';
import { type Atom, atomsOf } from './atoms.js';
import type { Norms } from './norms.js';
import { UNSPACED_CHARACTER } from './phrasing.js';

/** An atom of a transcript, with when it is said and by whom. */
export interface SpokenAtom extends Atom {
  start: number;
  end: number;
  speaker: string | undefined;
  /** The words that begin in it. An engine's words in a script without spaces may be smaller or larger than atoms. */
  words: Word[];
}

interface TimedWord {
  word: Word;
  text: string;
  start: number;
  end: number;
}

/** About 15 characters a second. */
const CHARACTER_TIME = 65;
/** In scripts without spaces, a pause this long is shown as one. */
const AUDIBLE_PAUSE = 700;

/** Starts never go back. Words without times share the time up to the next word that has them. */
function timeWords(words: readonly Word[]): TimedWord[] {
  const timed: TimedWord[] = [];
  let [nextTimed, lastStart, lastEnd] = [0, 0, 0];
  words.forEach((word, index) => {
    while (nextTimed < words.length && (nextTimed <= index || words[nextTimed]?.start === undefined))
      nextTimed++;
    const text = oneLine(word.text);
    const start = Math.max(lastStart, word.start ?? lastEnd);
    const share = ((words[nextTimed]?.start ?? Infinity) - start) / (nextTimed - index);
    const end = Math.max(start, word.end ?? start + Math.min(share, (text.length + 1) * CHARACTER_TIME));
    [lastStart, lastEnd] = [start, end];
    if (text) timed.push({ word, text, start, end });
  });
  return timed;
}

function separator(before: TimedWord, after: TimedWord): string {
  if (/^[,.!?;:…]+$/.test(after.text)) return '';
  const unspaced =
    UNSPACED_CHARACTER.test(before.text.slice(-2)) || UNSPACED_CHARACTER.test(after.text.slice(0, 2));
  const apart = after.start - before.end >= AUDIBLE_PAUSE || after.word.speaker !== before.word.speaker;
  return unspaced && (!apart || /^\p{P}/u.test(after.text) || /\p{P}$/u.test(before.text)) ? '' : ' ';
}

/** The words as one running text, and its atoms. */
export function speechText(
  words: readonly Word[],
  language: string,
  norms: Norms,
): { text: string; atoms: SpokenAtom[] } {
  let text = '';
  const placed = timeWords(words).map((each, index, all) => {
    const before = all[index - 1];
    text += (before ? separator(before, each) : '') + each.text;
    return { ...each, from: text.length - each.text.length, to: text.length };
  });

  let next = 0;
  let speaker: string | undefined;
  const timeAt = (offset: number, { start, end, from, to }: (typeof placed)[number]) =>
    Math.round(start + ((end - start) * (offset - from)) / (to - from));
  const atoms = atomsOf(text, language, norms).flatMap((atom) => {
    const first = next;
    while ((placed[next]?.from ?? Infinity) < atom.to) next++;
    const [opening, closing] = [
      placed[(placed[first]?.from ?? Infinity) <= atom.from ? first : first - 1],
      placed[next - 1],
    ];
    if (!opening || !closing) return [];
    speaker = opening.word.speaker ?? speaker;
    const begun = placed.slice(first, next).map(({ word }) => word);
    return [
      { ...atom, start: timeAt(atom.from, opening), end: timeAt(atom.to, closing), speaker, words: begun },
    ];
  });
  return { text, atoms };
}
