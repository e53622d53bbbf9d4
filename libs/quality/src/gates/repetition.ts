import { suspect } from '#contracts';
import { eachUnit, quote } from './gate.js';

const PROBE = 6;
const LONGEST_PHRASE = 300;

/** The longest stretch that is one phrase at least `times` times over. Looks from a few places, since a loop is long. */
function longestLoop(text: string, times: number): { phrase: string; length: number } {
  let loop = { phrase: '', length: 0 };
  for (let at = 0; at + 2 * PROBE < text.length; at += 2 * PROBE) {
    const probe = text.slice(at, at + PROBE);
    const ahead = text.slice(at, at + LONGEST_PHRASE);
    let reach = 0;
    for (
      let period = ahead.indexOf(probe, 1), tries = 0;
      period > 0 && tries < 4;
      period = ahead.indexOf(probe, period + 1), tries++
    ) {
      let [start, end] = [at, at + period];
      while (end < text.length && text[end] === text[end - period]) end++;
      while (start > at - LONGEST_PHRASE && start > 0 && text[start - 1] === text[start - 1 + period])
        start--;
      if (end - start < times * period - 1) continue;
      if (end - start > loop.length)
        loop = { phrase: text.slice(start, start + period), length: end - start };
      reach = Math.max(reach, end - PROBE);
    }
    at = Math.max(at, reach);
  }
  return loop;
}

export const repetition = eachUnit(({ source, target, deviation }) => {
  // Saying a thing twice is a loop only if it also makes the text too long.
  const times = deviation > 2.5 ? 2 : 4;
  const { phrase, length } = longestLoop(target.plain, times);
  if (length < 40 || longestLoop(source.plain.toLowerCase(), Math.min(times, 3)).length > length / 4)
    return undefined;
  return suspect(
    'hygiene',
    'repetition',
    `The translation repeats ${quote(phrase)}, which the source does not.`,
  );
});
