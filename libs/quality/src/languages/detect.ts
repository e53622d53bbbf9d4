import { knownTag } from '#contracts';
import { withoutIdentifiers, withoutLiterals } from '../text/literals.js';
import { isCapitalised, wordsOf } from '../text/words.js';
import { countHanForms } from './han.js';
import { cluesFor, cluesIn, rankLanguages, traitsKey } from './identify.js';
import { countScripts, scriptsOf } from './scripts.js';

const SAMPLED_TEXTS = 300;
const SAMPLED_CHARACTERS = 200;

/** Scripts that one language has nearly to itself. */
const SOLE_LANGUAGE: Record<string, string> = {
  Grek: 'el',
  Hebr: 'he',
  Hang: 'ko',
  Hira: 'ja',
  Kana: 'ja',
  Thai: 'th',
  Laoo: 'lo',
  Khmr: 'km',
  Mymr: 'my',
  Tibt: 'bo',
  Beng: 'bn',
  Guru: 'pa',
  Gujr: 'gu',
  Orya: 'or',
  Taml: 'ta',
  Telu: 'te',
  Knda: 'kn',
  Mlym: 'ml',
  Sinh: 'si',
  Armn: 'hy',
  Geor: 'ka',
  Ethi: 'am',
  Thaa: 'dv',
};

/** Evenly from the whole, so that a foreign preface or licence does not decide. */
function sampleOf(texts: readonly string[]): string {
  const step = Math.ceil(texts.length / SAMPLED_TEXTS);
  const picked = texts.filter((_, index) => index % step === 0);
  const room = Math.floor((SAMPLED_TEXTS * SAMPLED_CHARACTERS) / picked.length);
  return picked.map((text) => text.slice(0, room)).join('\n');
}

function chineseOrJapanese(sample: string, scripts: Map<string, number>): string {
  const kana = (scripts.get('Hira') ?? 0) + (scripts.get('Kana') ?? 0);
  if (kana > (scripts.get('Hani') ?? 0) / 10) return 'ja';
  const { Hans, Hant } = countHanForms(sample);
  return Hant > Hans ? 'zh-Hant' : 'zh';
}

function byCommonWords(words: readonly string[]): string | undefined {
  const clues = cluesIn(words);
  const [best, ...others] = rankLanguages(clues);
  if (!best) return undefined;
  const [language] = best;
  const common = clues.filter((clue) => clue.common && clue.languages.includes(language)).length;
  const clear = others.slice(0, 3).every(([rival]) => {
    const lead = cluesFor(clues, language, rival);
    return lead >= 2 && lead >= 1.5 * cluesFor(clues, rival, language);
  });
  return clear && common >= Math.max(2, words.length / 8) ? language : undefined;
}

/** Each word counts once, or a list that repeats one label would decide. */
const rankByDistinct = (words: readonly string[]) => rankLanguages(cluesIn([...new Set(words)]));

/** The n-gram model is sure of itself on one odd spelling, as in a list of names, so the words must bear it out. */
function bearOut(words: readonly string[], language: string): boolean {
  const traits = traitsKey(language);
  if (!traits)
    return new Set(words.filter((word) => !isCapitalised(word))).size > Math.max(5, words.length / 4);
  const ranking = rankByDistinct(words);
  return ranking.some(([each, clues]) => each === traits && clues >= 0.6 * ranking[0]![1]);
}

/** The n-gram model takes a while to load, so it is asked only when common words do not settle the matter. */
async function byNgrams(words: readonly string[], script: string): Promise<string | undefined> {
  const { detectAll } = await import('tinyld');
  const [best, next] = detectAll(words.join(' ').slice(0, 4000));
  const language = best && best.accuracy >= 2 * (next?.accuracy ?? 0) ? knownTag(best.lang) : undefined;
  return language && scriptsOf(language).includes(script) && bearOut(words, language) ? language : undefined;
}

/** A few words settle it only if they point one way, and are not strays among many. */
function byFewWords(words: readonly string[]): string | undefined {
  const [best, next] = rankByDistinct(words);
  const needed = Math.max(2, new Set(words).size / 25);
  return best && best[1] >= needed && best[1] > (next?.[1] ?? 0) ? best[0] : undefined;
}

/** The language of a document, from its units' plain texts. Undefined when there is too little to go by. */
export async function detectLanguage(texts: readonly string[]): Promise<string | undefined> {
  const sample = withoutIdentifiers(withoutLiterals(sampleOf(texts).normalize()));
  const words = wordsOf(sample);
  const scripts = countScripts(words);
  const weight = ([script, letters]: [string, number]) =>
    letters * (/Hani|Hira|Kana|Hang/.test(script) ? 3 : 1);
  const script = [...scripts].sort((a, b) => weight(b) - weight(a))[0]?.[0];
  if (!script) return undefined;
  if (script === 'Hani') return chineseOrJapanese(sample, scripts);
  return (
    SOLE_LANGUAGE[script] ??
    byCommonWords(words) ??
    (words.length >= 8 ? await byNgrams(words, script) : undefined) ??
    byFewWords(words)
  );
}
