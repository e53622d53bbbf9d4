import { collapseSpaces } from '#contracts';

/** Scripts that are written without spaces, with their punctuation. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\u3000-\u303f\u30fb\u30fc\uff00-\uff65]/u;
export const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
export const SENTENCE_END = /[.!?:…。！？：؟।]["'’”“»«)\]」』）]{0,3}$/u;
export const LOWER_CASE_START = /^[("'‘“„«]?\p{Ll}/u;
export const BULLET = /^(?:[•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖◆]\s*|-\s+)/u;
/** `1.`, `(a)`, `iv)`, `[12]` and the like. */
export const ENUMERATOR = /^(?:\d{1,3}\.|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5})\)|[a-z]\.|\[\d{1,3}\])(?:\s+|$)/;

const ACCENTS: Record<string, string> = {
  '¨': '\u0308',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  '˘': '\u0306',
  '˚': '\u030a',
  ˇ: '\u030c',
  '¸': '\u0327',
};
const LOOSE_ACCENT = new RegExp(`([${Object.keys(ACCENTS).join('')}]) ?([a-zA-Zı])`, 'g');

/** Undoes what typesetting did to characters: ligatures, presentation forms, accents drawn apart. */
export function plainCharacters(text: string): string {
  const unshaped = text.replace(
    /[\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc\u2f00-\u2fd5]/g,
    (form) => form.normalize('NFKC'),
  );
  return collapseSpaces(unshaped)
    .replace(/[\p{Cc}\p{Cs}\u200b\ufffe\uffff]/gu, '')
    .replace(/^[\uf0a7\uf0b7](?= )/, '•') // Word's bullets
    .replace(LOOSE_ACCENT, (whole, accent: string, letter: string) =>
      // An acute accent before these letters is a typist's apostrophe.
      /´ ?[stdmlrv]/.test(whole) ? whole : letter.replace('ı', 'i') + (ACCENTS[accent] ?? ''),
    )
    .normalize('NFC');
}

const SCRIPTS = {
  raised: ['0123456789+-−=()ni,*∗†‡′ ', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ,**†‡′ '],
  lowered: ['0123456789+-−=()aeijkmnx, ', '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢⱼₖₘₙₓ, '],
} as const;

/** Text in Unicode's raised or lowered characters, if it has them all. */
export function inScript(text: string, script: keyof typeof SCRIPTS): string | undefined {
  const [plain, shifted] = SCRIPTS[script];
  const characters = [...text].map((character) => shifted[plain.indexOf(character)]);
  return characters.includes(undefined) ? undefined : characters.join('');
}

/** In right-to-left text a bracket is drawn as its mirror image, and many PDFs report the shape. */
export function unmirrorBrackets(text: string): string {
  if (!RIGHT_TO_LEFT.test(text)) return text;
  return text.replace(/(?<=^|\s)[)\]](?=[\p{L}\d])|(?<=[\p{L}\p{M}\d.])[([](?=[\s\p{Po}]|$)/gu, (bracket) =>
    ')(]['.charAt('()[]'.indexOf(bracket)),
  );
}
