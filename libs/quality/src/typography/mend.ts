import type { UnitKind } from '#contracts';
import { aroundLiterals, looksLikeCode } from '../text/literals.js';

interface TypographyContext {
  source: string;
  from: string;
  to: string;
  kind?: UnitKind | undefined;
}

interface Rule {
  /** The target languages that it is for. All, if absent. */
  languages?: RegExp;
  /** A source that does the same shows that it is meant. */
  unlessSource?: RegExp;
  slip: RegExp;
  mend: (slip: string) => string;
}

const fullWidth = (mark: string) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0);
const ARABIC_MARKS: Record<string, string> = { ',': '،', ';': '؛', '?': '؟' };

const RULES: Rule[] = [
  { unlessSource: / {2}/, slip: / (?<=\S ) +(?=\S)/g, mend: () => ' ' },
  { unlessSource: / [,.]/, slip: / (?=,\s|\.$)(?<=\p{L} )/gu, mend: () => '' },
  { languages: /^zh/, slip: /[,;?!](?<=\p{sc=Han}.)(?: ?(?=\p{sc=Han})|$)/gu, mend: fullWidth },
  {
    languages: /^(?:ar|fa|ur)\b/,
    slip: /[,;?](?<=\p{sc=Arabic}.)(?=\s|$)/gu,
    mend: (mark) => ARABIC_MARKS[mark] ?? mark,
  },
  {
    languages: /^fr\b(?!.*-(?:CA|CH))/,
    slip: /[?!;](?<=\p{L}.)(?=[?!]*(?:\s|$))(?<!&\w{2,8};)/gu,
    mend: (mark) => `\u00a0${mark}`,
  },
  { languages: /^de-(?:CH|LI)/, unlessSource: /ß/, slip: /ß/g, mend: () => 'ss' },
];

/** Mends the slips of spacing and punctuation that need no judgement. Safe to repeat, and leaves placeholders alone. */
export function mendTypography(target: string, { source, to, kind }: TypographyContext): string {
  if (target === source || kind === 'verse') return target;
  let mended = target;
  for (const { languages, unlessSource, slip, mend } of RULES) {
    if (
      languages?.test(to) === false ||
      mended.search(slip) < 0 ||
      unlessSource?.test(source) ||
      looksLikeCode(source)
    )
      continue;
    mended = aroundLiterals(mended, (prose) => prose.replace(slip, mend));
  }
  return mended;
}
