import { counted, hard, plainText, warning, type Document, type Finding } from '#contracts';
import { quote } from '../gates/gate.js';

/** UTF-8 read as Windows-1252, or bytes that no decoder could read. */
const MOJIBAKE = /[ÃÐÑ][\u0080-\u009f¡-ª¬-º¼-¿ƒ‚„†‡ˆ‰‹Œ˜™œŸ]|Â[\u00a0-©°-·«»¿]|â€|ï»¿|\ufffd/;
/** Words of which no letter could be read, so that their paragraph seems to have none. */
const LOST_WORDS = /\ufffd{2} \ufffd{2}/;
/** Signs and glyph codes in the middle of words, as text recognition and broken fonts leave them. */
const GARBLED_WORD = /\p{L}[~^¬¦§■□•|¤]+\p{L}|\p{Ll}[015]\p{Ll}{2}|\(cid:\d+\)|\p{Co}{2}/gu;

const TOKEN = /[\p{L}\p{M}\p{N}]+/gu;
const wordsOf = (text: string): string[] =>
  text.normalize('NFKC').toLowerCase().replaceAll('ς', 'σ').match(TOKEN) ?? [];

function tally(items: Iterable<string>, counts = new Map<string, number>(), step = 1): Map<string, number> {
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + step);
  return counts;
}

/**
 * The words of `visible` that `held` lacks. Words that both have cancel out; the rest are compared letter by
 * letter, since the two readings may break words in different places.
 */
function missingWords(visible: string, held: readonly string[]): string[] {
  const words = new Map<string, number>();
  for (const text of held) tally(wordsOf(text), words);
  const take = (counts: Map<string, number>, item: string) =>
    (counts.get(item) ?? 0) > 0 && tally([item], counts, -1);
  const unmatched = visible.split('\n').flatMap((line) => wordsOf(line).filter((word) => !take(words, word)));
  const spareLetters = new Map<string, number>();
  for (const [word, count] of words) tally(word, spareLetters, count);
  return unmatched.filter((word) => [...word].filter((letter) => !take(spareLetters, letter)).length > 0);
}

/** Gate 1: all the text that a reader of the source sees is in a unit or in a listed exclusion. */
export function checkExtraction(document: Document, visibleText: string): Finding[] {
  const texts = document.units.map(({ text, shown }) => plainText(text, shown));
  const held = [
    ...texts,
    ...document.exclusions.map(({ text }) => text),
    ...document.mends.map(({ before }) => before),
  ];
  const findings: Finding[] = [];

  const missing = missingWords(visibleText, held);
  if (missing.length > 0) {
    const message = `Some of the source's text is in no unit and no exclusion: ${quote(missing.slice(0, 20).join(' '))}.`;
    findings.push(hard('extraction', 'text-lost', message));
  }

  const unread = document.exclusions.filter(
    ({ reason, text }) => reason === 'no words' && LOST_WORDS.test(text),
  );
  if (document.encoding && unread.length > 0) {
    const message = `Read as ${document.encoding}, the file loses every letter of ${counted(unread.length, 'passage')}; name its encoding, as in --encoding windows-1251.`;
    findings.push(hard('extraction', 'text-lost', message));
  }

  const misread = texts.filter((text) => MOJIBAKE.test(text));
  if (misread[0] !== undefined) {
    const example = quote(misread[0].slice(Math.max(0, misread[0].search(MOJIBAKE) - 20)));
    findings.push(
      warning(
        'extraction',
        'mojibake',
        `Characters look wrongly decoded in ${misread.length} of the units, as in ${example}; check the file's encoding.`,
      ),
    );
  }

  const garbled = texts.filter(
    (text) => (text.match(GARBLED_WORD)?.length ?? 0) >= Math.max(3, text.length / 100),
  );
  if (garbled[0] !== undefined) {
    findings.push(
      warning(
        'extraction',
        'scan-garbage',
        `The text looks badly scanned in ${garbled.length} of the units, as in ${quote(garbled[0])}.`,
      ),
    );
  }
  return findings;
}
