import { BadInput, baseLanguage, plainText } from '#contracts';
import manifest from '#package.json' with { type: 'json' };
import type { Source } from '../format.js';
import { childElements, descendants, escapeAttribute, valueOf, type XmlElement } from '../xml/index.js';
import { tokensOf, withCodes, withPlaceholders } from './inline-codes.js';
import { DECLARATION, languageOf, rootOf, tagOf } from './xml-file.js';

interface TranslationPair {
  from: string;
  to: string;
  source: string;
  target: string;
}

function variantOf(language: string, text: string): string {
  const content = withCodes(text, {
    open: (id) => `<bpt i="${id}" x="${id}"/>`,
    close: (id) => `<ept i="${id}"/>`,
    lone: (id) => `<ph x="${id}"/>`,
  });
  return `   <tuv xml:lang="${escapeAttribute(language)}"><seg>${content}</seg></tuv>\n`;
}

/** TMX 1.4b, in UTF-8. */
export function writeTmx(pairs: readonly TranslationPair[]): Uint8Array {
  const [only = '*all*', another] = new Set(pairs.map(({ from }) => from));
  const units = pairs.map(
    ({ from, to, source, target }) =>
      `  <tu srclang="${escapeAttribute(from)}">\n${variantOf(from, source)}${variantOf(to, target)}  </tu>\n`,
  );
  return Buffer.from(`${DECLARATION}
<tmx version="1.4">
 <header creationtool="Dragoman" creationtoolversion="${manifest.version}" segtype="paragraph" o-tmf="Dragoman" adminlang="en" srclang="${another ? '*all*' : escapeAttribute(only)}" datatype="plaintext"/>
 <body>
${units.join('')} </body>
</tmx>
`);
}

function pairsOf(unit: XmlElement, named: string | undefined): TranslationPair[] {
  const variants = childElements(unit, 'tuv').flatMap((variant) => {
    const [language, [segment]] = [languageOf(variant), childElements(variant, 'seg')];
    return language && segment ? [{ language, tokens: tokensOf(segment, true) }] : [];
  });
  const original =
    variants.find(({ language }) => language === named) ??
    variants.find(({ language }) => baseLanguage(language) === baseLanguage(named ?? '')) ??
    variants[0];
  return variants.flatMap((variant) => {
    if (!original || variant.language === original.language) return [];
    const [source = '', target = ''] = withPlaceholders([original.tokens, variant.tokens]);
    const filled = plainText(source).trim() && plainText(target).trim();
    return filled
      ? [{ from: original.language, to: variant.language, source: source.trim(), target: target.trim() }]
      : [];
  });
}

/** One pair for each translation in each unit. Where any language may be the source, the unit's first is. */
export function readTmx(file: Source): TranslationPair[] {
  const root = rootOf(file, 'a TMX', ['tmx']);
  const [header] = childElements(root, 'header');
  const usual = tagOf(header && valueOf(header, 'srclang'));
  const units = descendants(root, 'tu');
  const pairs = units.flatMap((unit) => pairsOf(unit, tagOf(valueOf(unit, 'srclang')) ?? usual));
  if (pairs.length > 0 || units.length === 0) return pairs;
  throw new BadInput(
    `${file.name} has no unit with text in two known languages; export it again with its translations.`,
  );
}
