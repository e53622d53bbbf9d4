import { baseLanguage } from '#contracts';

/** How a language may change a word. Patterns are over lower-case letters without accents. */
export interface Morphology {
  /** Each turns a dictionary form into a stem. */
  stems: [RegExp, string][];
  /** What may follow a stem. */
  ending: RegExp;
  /** What may be joined before it. */
  prefix?: RegExp;
  /** Whether a word may be part of a compound. */
  compounds?: boolean;
  /** Whether names inflect like other words. Elsewhere they take at most an s. */
  inflectsNames?: boolean;
}

const SLAVIC: Morphology = {
  // A vowel may drop (Павел, Павла) and a last consonant may soften (Praha, Praze).
  stems: [
    [/[aeiouyаеиіоуыьюяє]{1,2}$/, ''],
    [/i?[eео]([klcnцклнм])$/, '$1'],
    [/[kt]a$/, 'c'],
    [/[hg]a$/, 'z'],
    [/[gd]a$/, 'dz'],
    [/ra?$/, 'rz'],
    [/ка$/, 'ц'],
    [/га$/, 'з'],
    [/і(.)$/, 'о$1'],
  ],
  ending: /^[aeiouyjаеиіоуыьюяє]\p{L}{0,3}$/u,
  inflectsNames: true,
};
const SUFFIXING: Morphology = {
  stems: [[/(?:nen|[kpt]{1,2}[aeiouy]|[aeiouy]s?|k)$/, '']],
  ending: /^\p{L}{1,10}$/u,
  compounds: true,
  inflectsNames: true,
};
const GERMANIC: Morphology = {
  stems: [
    [/(?:en|[aefs])$/, ''],
    [/([aeou])\1(.)$/, '$1$2'],
  ],
  ending: /^(?:\p{L}?(?:e[nmrst]?|ern|ens|a|[aeo]r(?:n[ae])?|ene)|[nst]|te|t?jes?)$/u,
  compounds: true,
};
const ROMANCE: Morphology = {
  stems: [
    [/(?:[aei]re?|a[lo]|[aeiolm])$/, ''],
    [/z$/, 'c'],
  ],
  ending: /^(?:[aeio]?n?s|[aeio]n?|x|aux|oes|h[ei]|[aeio]is|[aei](?:d[oa]s?|ndo|nt|ba|mos|ron))$/,
};
const ARABIC: Morphology = {
  stems: [[/^ال|[ةى]$/g, '']],
  ending: /^[اةتىيونهمك]{1,4}$/,
  prefix: /^[وف]?[بكل]?(?:ال|ل)?$/,
  inflectsNames: true,
};
const HEBREW: Morphology = {
  stems: [[/[הת]$/, '']],
  ending: /^[היותמנכ]{1,4}$/,
  prefix: /^[ובלכמשה]{1,3}$/,
  inflectsNames: true,
};
const ENGLISH: Morphology = {
  stems: [
    [/e$/, ''],
    [/y$/, 'i'],
    [/fe?$/, 'v'],
  ],
  ending: /^(?:e?s|\p{L}?(?:ed|ing))$/u,
};
const OTHER: Morphology = {
  stems: [[/[ηοα]σ$|\p{L}\p{M}?$/u, '']],
  ending: /^[\p{L}\p{M}]{1,4}$/u,
  inflectsNames: true,
};

const FAMILIES: [languages: string, Morphology][] = [
  ['ru uk be bg mk sr hr bs sl cs sk pl', SLAVIC],
  ['fi et hu tr az kk eu lt lv is la ro', SUFFIXING],
  ['de nl af sv da no nb nn', GERMANIC],
  ['es pt fr it ca gl', ROMANCE],
  ['ar', ARABIC],
  ['he', HEBREW],
  ['en', ENGLISH],
];

export function morphologyOf(language: string): Morphology {
  return FAMILIES.find(([languages]) => languages.split(' ').includes(baseLanguage(language)))?.[1] ?? OTHER;
}
