import { parseInline } from '#contracts';
import { anchorsOf, namesIn, type Anchors } from '../alignment/anchors.js';
import { figuresIn, type Figure } from '../entities/figures.js';
import type { Language } from '../languages/language.js';
import { sizeOf } from '../languages/lengths.js';
import { withoutLiterals } from './literals.js';
import { countSentences, endingOf, type Ending } from './sentences.js';
import { wordsOf } from './words.js';

/** A source or a translation, measured once for all the gates. */
export interface Side {
  /** Without placeholders. */
  plain: string;
  /** Also without addresses, handles and code. */
  prose: string;
  words: string[];
  names: string[];
  figures: Figure[];
  /** Numbers, handles and punctuation marks. */
  signs: Anchors;
  /** Words and names. Worked out when first asked for, as they cost more than all the rest. */
  anchors: () => Anchors;
  size: number;
  sentences: number;
  ending: Ending;
  /** Whether it opens with a capital. Undefined in a script without case. */
  capital: boolean | undefined;
}

/** Marks that a translation usually keeps, whatever shape its language gives them. */
const MARKS = Object.entries({
  quote: /["“”„«»「『]/,
  question: /[?？؟]/,
  exclamation: /[!！]/,
  bracket: /[([（【]/,
  colon: /[:：](?!\d)/,
});

/** Normalising is slow, and few texts have loose accents, jamo or voicing marks. */
const composed = (text: string) =>
  /[\u0300-\u036f]|[\u1100-\u11ff]|\u3099|\u309a/.test(text) ? text.normalize() : text;

function withoutPlaceholders(text: string): string {
  if (!text.includes('<')) return text;
  return parseInline(text)
    .map((part) => (part.type === 'text' ? part.text : part.type === 'lone' ? ' ' : ''))
    .join('');
}

function signsOf(plain: string, prose: string, figures: readonly Figure[]): Anchors {
  const signs: Anchors = new Map();
  for (const { key, written } of figures) signs.set(key, written.length > 1 ? 'number' : 'word');
  for (const handle of plain.match(/[@#]\w{3,}/g) ?? []) signs.set(handle, 'number');
  for (const [name, mark] of MARKS) if (mark.test(prose)) signs.set(name, 'mark');
  return signs;
}

export function measure(text: string, own: Language, other: Language): Side {
  const plain = composed(withoutPlaceholders(text)).trim();
  const prose = withoutLiterals(plain).replace(/[Ａ-Ｚａ-ｚ]+/g, (wide) => wide.normalize('NFKC'));
  const words = wordsOf(prose);
  const names = namesIn(prose, words, own);
  const figures = figuresIn(prose);
  const signs = signsOf(plain, prose, figures);
  let anchors: Anchors | undefined;
  const initial = words[0]?.charAt(0) ?? '';
  return {
    plain,
    prose,
    words,
    names,
    figures,
    signs,
    anchors: () => (anchors ??= anchorsOf(words, names, own, other)),
    size: sizeOf(plain),
    sentences: countSentences(prose),
    ending: endingOf(plain),
    capital: initial.toLowerCase() === initial.toUpperCase() ? undefined : initial !== initial.toLowerCase(),
  };
}
