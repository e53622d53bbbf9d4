import { isRightToLeft, knownTag, oneLine } from '#contracts';
import type { WriteOptions } from '../format.js';
import { splicedSpan, type Edit } from '../splice.js';
import { withSoundLogic } from '../templates.js';
import { joinTexts } from '../text/phrase.js';
import { startRightToLeft } from '../text/words.js';
import type { Span } from '../xml/tree.js';
import { type Field, LANGUAGE_KEYS } from './front-matter.js';
import { opensCallout } from './inlines.js';
import { type Attribute, attributesOf, hasRole, type Inline } from './marks.js';
import type { Passage } from './outline.js';
import { printHtml, printMarkdown } from './print.js';

interface Writing extends WriteOptions {
  text: string;
  lineEnd: string;
}

interface Translation {
  /** Undefined where the text stays as it is. */
  text: string | undefined;
  /** In the order of `attributesOf`. */
  attributes: (string | undefined)[];
  anchor: string | undefined;
}

function inWorkingOrder(pieces: Inline[], text: string): Inline[] {
  return withSoundLogic(pieces, (piece) => {
    if (piece.type !== 'lone') return undefined;
    const { start, end } = piece.mark.open;
    return { start, text: text.slice(start, end) };
  });
}

function attributeEdit(attribute: Attribute, translation: string, { text, bilingual }: Writing): Edit {
  const { phrase, escape, start, end, before = '', after = '' } = attribute;
  const print = (words: string, templates: boolean) =>
    inWorkingOrder(phrase.fill(oneLine(words)), text).map((piece) => {
      if (piece.type === 'text') return escape(piece.text);
      return templates ? text.slice(piece.mark.open.start, piece.mark.open.end) : '';
    });
  const parts = bilingual
    ? [...print(phrase.text, true), ' / ', ...print(translation, false)]
    : print(translation, true);
  return { from: start, to: end, text: before + parts.join('') + after };
}

/** What starts a further line inside the quotes, list items and note that a block is in. */
function newLineIn({ block }: Passage, { text, lineEnd }: Writing): string {
  let start = block.start;
  while (start > 0 && !/[\r\n]/.test(text.charAt(start - 1))) start--;
  const prefix = text.slice(start, block.start).replace(/\[\^[^\]]*\]:\s*/, '    ');
  return lineEnd + prefix.replace(/[^>\t]/g, ' ');
}

/** A translation that follows its source repeats no figure, note call, id, title or template logic. */
function echoOf(pieces: readonly Inline[]): Inline[] {
  const repeats = (piece: Inline) => piece.type !== 'lone' || (!!piece.shown && !hasRole(piece, 'note'));
  return joinTexts(pieces.filter(repeats));
}

function bareMarkup(markup: string): string {
  if (markup.startsWith('<')) return markup.replace(/\s(?:id|name|title)=(?:"[^"]*"|'[^']*')/g, '');
  return markup.startsWith('](') ? markup.replace(/\s"[^]*"\)$/, ')') : markup;
}

function bilingualEdit(passage: Passage, printed: string, newLine: string): Edit {
  const blankLine = newLine.replace(/[ \t]+$/, '');
  const lead = {
    paragraph: blankLine + newLine,
    heading: `${blankLine}${newLine}${'#'.repeat(passage.level ?? 1)} `,
    line: `  ${newLine}`,
    cell: '<br>',
    html: '<br>',
  }[passage.setting];
  const at = passage.setting === 'heading' ? passage.block.end : passage.end;
  return { from: at, to: at, text: lead + printed };
}

export function passageEdits(passage: Passage, translation: Translation, writing: Writing): Edit[] {
  const { text, bilingual, language } = writing;
  const directed = (words: string) => (language && isRightToLeft(language) ? startRightToLeft(words) : words);
  const filled =
    translation.text === undefined ? undefined : passage.phrase?.fill(directed(translation.text));
  const edits = attributesOf(filled && !bilingual ? filled : passage.pieces).flatMap((attribute, at) => {
    const words = translation.attributes[at];
    return words === undefined ? [] : [attributeEdit(attribute, words, writing)];
  });
  if (!filled) return edits;

  const copy = (span: Span) =>
    bilingual ? bareMarkup(text.slice(span.start, span.end)) : splicedSpan(text, span, edits);
  const { setting } = passage;
  const newLine = setting === 'cell' || setting === 'html' ? '' : newLineIn(passage, writing);
  const pieces = bilingual ? echoOf(filled) : inWorkingOrder(filled, text);
  const printed =
    setting === 'html'
      ? printHtml(pieces, copy)
      : printMarkdown(pieces, {
          copy,
          newLine:
            setting === 'cell' || setting === 'heading' || opensCallout(text, passage) ? undefined : newLine,
        });
  if (bilingual) return [...edits, bilingualEdit(passage, printed, newLine)];
  const anchor = translation.anchor ? `<a id="${translation.anchor}"></a>` : '';
  return [{ from: passage.start, to: passage.end, text: printed + anchor }];
}

/** Front matter that declares a language or a direction gets the new ones, quoted as the old were. */
export function languageEdits(fields: readonly Field[], { text, language, bilingual }: Writing): Edit[] {
  if (!language || bilingual) return [];
  return fields.flatMap(({ key, value, start, end }) => {
    const direction =
      key === 'dir' && /^(?:ltr|rtl)$/.test(value) && (isRightToLeft(language) ? 'rtl' : 'ltr');
    const wanted = LANGUAGE_KEYS.includes(key) && knownTag(value) ? language : direction;
    // Unquoted, Norwegian's tag is YAML 1.1 for false.
    const quoted = /["']/.test(text.charAt(start)) || wanted === 'no';
    return wanted ? [{ from: start, to: end, text: quoted ? `"${wanted}"` : wanted }] : [];
  });
}
