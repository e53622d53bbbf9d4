import { plainText, type Proposal } from '#contracts';
import { sha256, type Remembered } from '#runtime';

const FEWEST_TIMES = 2;
const LONGEST_CHANGE = 4;

const wordsOf = (text: string): string[] =>
  plainText(text).match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}'’-]+/gu) ?? [];
const phrase = (words: string[]) => words.join(' ').replace(/(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])/g, '');

/** The few words that a correction replaced, and what it put in their place. */
function changeIn(was: string, now: string): [string, string] | undefined {
  const [before, after] = [wordsOf(was), wordsOf(now)];
  while (before.length > 0 && before[0] === after[0]) [before, after].forEach((words) => words.shift());
  while (before.length > 0 && before.at(-1) === after.at(-1)) [before, after].forEach((words) => words.pop());
  return [before, after].every(({ length }) => length > 0 && length <= LONGEST_CHANGE)
    ? [phrase(before), phrase(after)]
    : undefined;
}

/** Changes that people keep making. One to a name that the source has in each case belongs in the glossary. */
export function recurringCorrections(
  corrections: readonly Remembered[],
  pair: string,
): Omit<Proposal, 'from' | 'to' | 'status'>[] {
  const sources = new Map<string, string[]>();
  for (const { source, target, was = '' } of corrections) {
    const change = changeIn(was, target)?.join('\n');
    if (change) sources.set(change, [...(sources.get(change) ?? []), source]);
  }
  return [...sources]
    .filter(([, { length }]) => length >= FEWEST_TIMES)
    .map(([change, own]) => {
      const [old, target] = change.split('\n') as [string, string];
      const names = wordsOf(own[0]!).filter(
        (word) => /^\p{Lu}\p{L}{2}/u.test(word) && own.every((source) => wordsOf(source).includes(word)),
      );
      const name = /^\p{Ll}/u.test(target)
        ? undefined
        : (names.find((each) => each === old) ?? (names.length === 1 ? names[0] : undefined));
      const rule = name
        ? `Render "${name}" as "${target}".`
        : `Write "${target}" where you would write "${old}".`;
      return {
        id: sha256(pair + change).slice(0, 8),
        times: own.length,
        rule,
        term: name ? { source: name, target } : undefined,
      };
    });
}
