import { isRightToLeft, knownTag, scriptOf } from '#contracts';
import type { Edit } from '../splice.js';
import { childElements, descendants, escapeXml, textOf, type XmlElement } from '../xml/index.js';
import { at, isOn, isWord, type Tag, tagFor, wordValue } from './elements.js';
import { coreProperty, type Package, type Part } from './package.js';
import { changeProperties, type Changes } from './properties.js';

const EAST_ASIAN = ['Hans', 'Hant', 'Jpan', 'Kore'];
const SIMPLE = ['Latn', 'Cyrl', 'Grek', 'Armn', 'Geor'];
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** Word keeps three languages, and three sets of bold, italic and size, for three kinds of script. */
type Slot = 'val' | 'eastAsia' | 'bidi';

export interface Target {
  language: string;
  slot: Slot;
  rightToLeft: boolean;
}

export function targetOf(language: string): Target {
  const script = scriptOf(language) ?? 'Latn';
  const slot = SIMPLE.includes(script) ? 'val' : EAST_ASIAN.includes(script) ? 'eastAsia' : 'bidi';
  return { language, slot, rightToLeft: isRightToLeft(language) };
}

function slotOf(text: string): Slot {
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(text)) return 'eastAsia';
  return /[\u0590-\u0fff]/.test(text) ? 'bidi' : 'val';
}

/** The language that most of the body's text is marked with. */
export function declaredLanguage(word: Package): string | undefined {
  const styles = word.styles ? childElements(word.styles.root, 'style') : [];
  const normal = styles.find(
    (style) => wordValue(style, 'type') === 'paragraph' && wordValue(style, 'default'),
  );
  const defaults = [
    at(normal, 'rPr', 'lang'),
    at(word.styles?.root, 'docDefaults', 'rPrDefault', 'rPr', 'lang'),
  ];
  const lengths = new Map<string | undefined, number>();
  for (const element of descendants(word.main.root, 't')) {
    const text = textOf(element);
    const slot = slotOf(text);
    const tag = [at(element.parent, 'rPr', 'lang'), ...defaults]
      .map((lang) => wordValue(lang, slot))
      .find(Boolean);
    lengths.set(tag, (lengths.get(tag) ?? 0) + text.length);
  }
  const [commonest] = [...lengths].sort((a, b) => b[1] - a[1])[0] ?? [];
  return knownTag(commonest ?? coreProperty(word, 'language') ?? '');
}

export function languageElement(tag: Tag, { language, slot }: Target): string {
  return tag('lang', { val: language, [slot]: language });
}

/** Names and numbers in a right-to-left sentence keep their own direction. */
export function runsRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text) || !/\p{L}/u.test(text);
}

/** What a run's properties need, to hold this text in the target language. */
export function runChanges(
  tag: Tag,
  properties: XmlElement | undefined,
  text: string,
  target: Target,
): Changes {
  const rightToLeft = target.rightToLeft && runsRightToLeft(text);
  const changes: Changes = { lang: languageElement(tag, target), rtl: rightToLeft ? tag('rtl') : '', cs: '' };
  for (const name of ['b', 'i', 'sz']) {
    const wasComplex = isOn(at(properties, 'rtl')) || isOn(at(properties, 'cs'));
    const [from, to] = wasComplex ? [`${name}Cs`, name] : [name, `${name}Cs`];
    const property = at(properties, from);
    if (property && (wasComplex || target.slot === 'bidi'))
      changes[to] = tag(to, { val: wordValue(property) });
  }
  return changes;
}

export function replacing({ start, end }: XmlElement, text: string): Edit {
  return { from: start, to: end, text };
}

/**
 * Below an element, but for its paragraphs: tables take the language's direction, and content controls
 * lose the bindings from which Word would fill in the untranslated words again.
 */
export function layoutEdits(part: Part, parent: XmlElement, target: Target): Edit[] {
  return childElements(parent).flatMap((element): Edit[] => {
    if (element.local === 'sdtPr') {
      const binding = at(element, 'dataBinding');
      const worded = !at(element, 'date') && /\p{L}/u.test(textOf(parent));
      return binding && worded ? [replacing(binding, '')] : [];
    }
    if (element.local !== 'tblPr') return isWord(element, 'p') ? [] : layoutEdits(part, element, target);
    if (!!isOn(at(element, 'bidiVisual')) === target.rightToLeft) return [];
    const tag = tagFor(part.root);
    const changes = { bidiVisual: target.rightToLeft ? tag('bidiVisual') : '' };
    return [
      replacing(element, tag('tblPr', {}, changeProperties('tblPr', changes, { text: part.text, element }))),
    ];
  });
}

/** The language of the styles and of the file's properties. */
export function defaultsEdits({ styles, core }: Package, target: Target): [Part, Edit[]][] {
  const edits: [Part, Edit[]][] = [];
  if (styles) {
    const lang = languageElement(tagFor(styles.root), target);
    edits.push([styles, descendants(styles.root, 'lang').map((element) => replacing(element, lang))]);
  }
  if (core) {
    const declared = descendants(core.root, 'language').filter((element) => textOf(element).trim());
    const text = escapeXml(target.language);
    edits.push([
      core,
      declared.map(({ contentStart, contentEnd }) => ({ from: contentStart, to: contentEnd, text })),
    ]);
  }
  return edits;
}
