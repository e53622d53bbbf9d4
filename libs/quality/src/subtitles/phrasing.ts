import { baseLanguage } from '#contracts';
import table from './function-words.json' with { type: 'json' };

/** How two neighbouring words hang together, from the best place to part them to the worst. */
export type Joint = 'sentence' | 'clause' | 'phrase' | 'plain' | 'bound' | 'forbidden';

/** `opening` words (conjunctions, prepositions) start a phrase. They and `binding` words cling to the next word. */
const FUNCTION_WORDS = new Map(
  Object.entries(table).map(([language, { opening, binding }]) => [
    language,
    { opening: new Set(opening.split(' ')), clinging: new Set(`${opening} ${binding}`.split(' ')) },
  ]),
);

const CJK = String.raw`\p{sc=Han}\u3000-\u30ff\uff00-\uff9f`;
export const CJK_CHARACTER = new RegExp(`[${CJK}]`, 'u');
export const UNSPACED_CHARACTER = new RegExp(
  String.raw`[${CJK}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`,
  'u',
);

const SENTENCE_END = /[.!?…。！？؟।۔][\p{Pe}\p{Pf}"'“]{0,3}$/u;
const CLAUSE_END = /(?:[,;:，、；：،؛–—]|--)[\p{Pe}\p{Pf}"'“]{0,3}$/u;
const ABBREVIATION = /^(?:mrs?|ms|dr|prof|st|sra?|mme|dhr|vs|(?:\p{L}\.){0,3}\p{L})\.$/iu;
const NEVER_FIRST =
  /^(?:[\p{Pe}，、。！？；：・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョๆฯ]|[\p{Pf},.!?;:%…]+$)/u;
const NEVER_LAST = /(?:[\p{Ps}¿¡]|^[\p{Pi}$€£])$/u;
const LONE_DASH = /^[-‐–—]$/;
const CAPITALISED = /^\p{Lu}\p{Ll}+/u;
/** Japanese particles and endings, and Chinese ones, belong to the word before them. */
const PARTICLE = /^(?:(?![おご])\p{sc=Hiragana}|[的了着过吗呢吧们得地]$)/u;
const PHRASE_END = /[はがをにでともへて的了]$/;

export function jointBetween(before: string, after: string, language: string): Joint {
  if (NEVER_FIRST.test(after) || NEVER_LAST.test(before)) return 'forbidden';
  if (ABBREVIATION.test(before) && !UNSPACED_CHARACTER.test(before)) return 'bound';
  if (SENTENCE_END.test(before)) return 'sentence';
  if (CLAUSE_END.test(before)) return 'clause';
  if (LONE_DASH.test(before) || PARTICLE.test(after)) return 'bound';
  const words = FUNCTION_WORDS.get(baseLanguage(language));
  if (words?.clinging.has(before.toLowerCase().replace('’', "'"))) return 'bound';
  if (words?.opening.has(after.toLowerCase()) || PHRASE_END.test(before)) return 'phrase';
  const isName = CAPITALISED.test(before) && CAPITALISED.test(after);
  return isName || /\d$/.test(before) ? 'bound' : 'plain';
}
