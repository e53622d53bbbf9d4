import { baseLanguage, parseInline, printInline, scriptOf } from '#contracts';
import { LEXICON, NO_LANGUAGE } from './lexicon.js';
import { seededRandom } from './random.js';

const UNSPACED = ['Hans', 'Hant', 'Jpan', 'Thai'];
const SPACELESS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/gu;
const LINK_OR_NUMBER =
  /(?:https?:\/\/|www\.)\S+|\S+@\S+|\b[\w-]+\.(?:com|org|net|gov|edu)\S*|[\p{Ll}\p{Lu}]*\d[\p{Ll}\p{Lu}\d]*/u;
// A Latin word ends where a script with no spaces begins.
const TOKEN = new RegExp(
  `(${LINK_OR_NUMBER.source})|\\p{sc=Latin}+(?=${SPACELESS.source})|[\\p{L}\\p{M}]+(?:['’]\\p{L}+)?`,
  'gu',
);
const LATIN_MARKS = {
  '。': '. ',
  '、': ', ',
  '，': ', ',
  '！': '! ',
  '？': '? ',
  '「': ' "',
  '」': '" ',
  '؟': '?',
  '،': ',',
};

/** Length in Latin letters: what a text in a denser script would take in English. */
function weight(text) {
  const count = (pattern) => text.match(pattern)?.length ?? 0;
  const kana = count(/[\p{sc=Hiragana}\p{sc=Katakana}ー]/gu);
  const abjad = count(/[\p{sc=Hebrew}\p{sc=Arabic}]/gu);
  return (
    text.length + kana * 0.6 + (count(SPACELESS) - kana) * 2.2 + count(/\p{sc=Hangul}/gu) * 1.3 + abjad * 0.2
  );
}

/** Deterministic text in the target language, of plausible length, that keeps placeholders, numbers and names. */
export function inventText(source, from, to) {
  const words = (LEXICON[scriptOf(to) === 'Hant' ? 'zh-Hant' : baseLanguage(to)] ?? NO_LANGUAGE).split(' ');
  const space = UNSPACED.includes(scriptOf(to)) ? '' : ' ';
  const random = seededRandom(source);
  const shouts = source === source.toUpperCase();
  let owed = 0;
  let previous;

  function wordsFor(original) {
    owed += weight(original) + 1;
    const made = [];
    do {
      const options = [0, 1, 2, 3]
        .map(() => words[Math.floor(random() * words.length)])
        .filter((word) => word !== previous);
      previous =
        options.sort((a, b) => Math.abs(weight(a) + 1 - owed) - Math.abs(weight(b) + 1 - owed))[0] ??
        words[0];
      made.push(previous);
      owed -= weight(previous) + (space ? 1 : 0.4);
    } while (owed > 4);
    const text = made.join(space);
    return /^\p{Lu}/u.test(original) ? text[0].toUpperCase() + text.slice(1) : text;
  }

  function rewrite(text) {
    const rewritten = text.replace(TOKEN, (token, kept, at) => {
      const startsSentence = /(^|[.!?…:"“‘\n–—-])[\s"“‘(]*$/.test(text.slice(Math.max(0, at - 4), at));
      const capitalised = /^\p{Lu}\p{L}/u.test(token) && !shouts && baseLanguage(from) !== 'de';
      const isName =
        capitalised &&
        (!startsSentence || /^ \p{Lu}\p{Ll}/u.test(text.slice(at + token.length, at + token.length + 3)));
      return kept || isName ? token : wordsFor(token);
    });
    if (space) return rewritten.replace(/[。、，！？「」؟،]/g, (mark) => LATIN_MARKS[mark]);
    return rewritten.replace(/(?<=[^\p{ASCII}]) (?=[^\p{ASCII}])/gu, '');
  }

  const parts = parseInline(source).map((part) =>
    part.type === 'text' ? { ...part, text: rewrite(part.text) } : part,
  );
  return printInline(parts).trim();
}
