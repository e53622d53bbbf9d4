import type { Word } from '#contracts';
import type { Composed } from './compose.js';
import { shareOfTime, type Token } from './tokens.js';
import type { Verdict } from './vote.js';

/** The length given to a word that no engine timed, where its neighbours leave room. */
const TYPICAL_WORD_MS = 300;

function timedToken({ column, winner }: Verdict, order: number[]): Token | undefined {
  const timed = order.flatMap((engine) => column[engine] ?? []).filter(({ start }) => start !== undefined);
  return timed.find(({ key }) => key === winner?.key) ?? timed[0];
}

/** Spreads each run of untimed words over the pause after the word before it. */
function fillGaps(words: Word[]): void {
  for (let from = 0, to = 1; from < words.length; from = to++) {
    if (words[from]?.start !== undefined) continue;
    while (to < words.length && words[to]?.start === undefined) to++;
    const wanted = (to - from) * TYPICAL_WORD_MS;
    const next = words[to]?.start ?? Infinity;
    const start = words[from - 1]?.end ?? Math.max(0, next - wanted);
    const gap = { start, end: Math.min(next, start + wanted) };
    words.slice(from, to).forEach((word, i) => Object.assign(word, shareOfTime(gap, i, to - from)));
  }
}

/** Gives each word the times of the most trusted engine that heard it, in order and without overlap. */
export function addTimes(composed: Composed[], verdicts: Verdict[], order: number[]): void {
  const words = composed.map(({ word }) => word);
  for (const { word, from, to } of composed) {
    const timed = verdicts.slice(from, to).flatMap((verdict) => timedToken(verdict, order) ?? []);
    if (timed.length > 0) Object.assign(word, { start: timed[0]?.start, end: timed.at(-1)?.end });
  }
  if (words.every(({ start }) => start === undefined)) return;
  fillGaps(words);
  let earliest = 0;
  words.forEach((word, i) => {
    word.start = Math.max(earliest, Math.round(word.start ?? 0));
    const next = words[i + 1]?.start ?? Infinity;
    const end = word.end ?? 0;
    word.end = earliest = Math.max(word.start, Math.round(next > word.start ? Math.min(end, next) : end));
  });
}

/** Engines name speakers differently, so all labels come from the most trusted engine that has any. */
export function addSpeakers(words: Composed[], verdicts: Verdict[], order: number[]): void {
  const speakerAt = (at: number, engine: number) => verdicts[at]?.column[engine]?.written.speaker;
  for (const engine of order) {
    const labels = words.map(({ from }) => speakerAt(from, engine));
    let current = labels.find((label) => label !== undefined);
    if (current === undefined) continue;
    words.forEach(({ word }, i) => (word.speaker = current = labels[i] ?? current));
    return;
  }
}
