import { baseLanguage, hard, suspect, type Finding } from '#contracts';
import { cluesFor, cluesIn, isCommonWord, rankLanguages } from '../languages/identify.js';
import { countScripts } from '../languages/scripts.js';
import { looksLikeCode, withoutIdentifiers } from '../text/literals.js';
import type { Side } from '../text/side.js';
import { isCapitalised } from '../text/words.js';
import { eachUnit, type Settings } from './gate.js';

type Verdict = 'certain' | 'likely' | undefined;

/** A quotation or a song may be meant to stay as it is. */
const QUOTED_OR_SUNG = /^["“„«「'‘].*["”“»」'’]\.?$|[♪♫]/s;

function inAnotherLanguage({ words }: Side, language: string): boolean {
  const clues = cluesIn(words);
  const [rival] = rankLanguages(clues)[0] ?? [];
  return rival !== undefined && cluesFor(clues, rival, language) > 2 * cluesFor(clues, language, rival);
}

function judgeCaseless({ words }: Side, { from, to }: Settings): Verdict {
  let foreign = 0;
  let own = 0;
  for (const [script, letters] of countScripts(words)) {
    if (!from.scripts.includes(script)) continue;
    own += letters;
    if (!to.scripts.includes(script)) foreign += letters;
  }
  return foreign >= 12 ? 'certain' : foreign >= 2 || own >= 12 ? 'likely' : undefined;
}

function judgeWords(source: Side, { from, to }: Settings): Verdict {
  const { words } = source;
  const scripts = [...countScripts(words).keys()];
  if (from.scripts.length > 0 && !scripts.some((script) => from.scripts.includes(script))) return undefined;
  const shouted = source.size > 3 && source.prose === source.prose.toUpperCase();
  const small = words.filter((word) => !isCapitalised(word));
  const common = (shouted ? words : [...words.slice(0, 1), ...small]).filter(
    (word) => isCommonWord(word, from.traits) && !isCommonWord(word, to.traits),
  );
  if (
    from.traits &&
    inAnotherLanguage(source, from.traits) &&
    common.length < 2 &&
    (words.length < 6 || common.length === 0)
  )
    return undefined;
  if (small.length >= 6 && new Set(common).size >= 3) return 'certain';
  // The only small words of a name or a title are little ones: The Lord of the Rings.
  const titled =
    !shouted &&
    small.every((word) => word.length <= 3) &&
    words.length - small.length >= 2 &&
    isCapitalised(words.at(-1) ?? '');
  if (titled)
    return words.length >= 7 && words.some((word) => isCommonWord(word, from.traits)) ? 'likely' : undefined;
  const newScript = !scripts.some((script) => to.scripts.includes(script));
  if (newScript && words.length === 1 && source.size >= 14) return 'likely';
  return common.length > 0 || new Set(small).size >= (newScript ? 1 : 3) ? 'likely' : undefined;
}

/** Names, titles, code, identifiers and words in a third language may come back unchanged. Prose may not. */
export const untranslated = eachUnit(({ pair, source, target }, passage): Finding | undefined => {
  if (!passage.translating || source.words.length !== target.words.length) return undefined;
  if (source.words.join(' ').toLowerCase() !== target.words.join(' ').toLowerCase()) return undefined;
  if (pair.language !== undefined && baseLanguage(pair.language) !== passage.from.base) return undefined;
  if (!/\p{L}/u.test(withoutIdentifiers(source.prose))) return undefined;
  const cased = /^(?:Latn|Cyrl|Grek|Armn)$/.test(passage.from.writing ?? 'Latn');
  const verdict = (cased ? judgeWords : judgeCaseless)(source, passage);
  const code = looksLikeCode(source.prose) || /^<\w.*>$/s.test(source.plain);
  if (!verdict || (code && verdict === 'likely' && source.words.length < 12)) return undefined;
  const certain =
    verdict === 'certain' && !code && !QUOTED_OR_SUNG.test(source.plain) && pair.kind !== 'heading';
  return (certain ? hard : suspect)(
    'language',
    'untranslated',
    `The text is unchanged; translate it into ${passage.to.name}.`,
  );
});
