import { plainText } from '#contracts';
import type { WriteOptions } from '../format.js';
import { editsStartingIn, type Edit } from '../splice.js';
import { withSoundLogic } from '../templates.js';
import { escapeAttribute, escapeXml, type XmlNode } from '../xml/index.js';
import { directionOf, languageEdits, languageTags, layoutEdits, type Setting } from './language.js';
import { isBreak, lengthOf, LONG_STANZA } from './lines.js';
import { type Mark, printMark } from './marks.js';
import type { Page } from './parse.js';
import { type Cutter, cutterOf, render } from './render.js';
import { escapeBraces } from './templates.js';
import { TEXT_ONLY, TRANSLATION_CLASS } from './vocabulary.js';
import { type AttributeSlot, declarerOf, type Slot, type TextSlot } from './walk.js';

/** Parts a source from its translation where both must share a line. */
const SEPARATOR = ' / ';

function attributeEdit(slot: AttributeSlot, translation: string, { bilingual }: WriteOptions): Edit {
  const { attribute, templated } = slot;
  const escape = (text: string) => escapeBraces(escapeAttribute(text));
  const print = (text: string) =>
    templated
      ? withSoundLogic(templated.phrase.fill(text), (piece) => ('mark' in piece ? piece.mark : undefined))
          .map((piece) => (piece.type === 'text' ? escape(piece.text) : piece.mark.text))
          .join('')
      : escape(plainText(text));
  const source = templated ? print(slot.text) : escape(attribute.value);
  const value = (bilingual ? source + SEPARATOR : '') + print(translation);
  const quote = templated?.quote ?? '"';
  return { from: attribute.start, to: attribute.end, text: `${attribute.name}=${quote}${value}${quote}` };
}

/** The source's numbers of the line's attributes in their new order, if that is another. */
function orderOf({ attributes, passage }: TextSlot, used: XmlNode[]): Mark['order'] {
  if (attributes.length < 2) return undefined;
  const places = new Map(used.map((node, at) => [node, at]));
  const placeOf = ({ element, attribute }: AttributeSlot) => {
    if (attribute.start < passage.start) return -1;
    if (attribute.start >= passage.end) return used.length;
    while (element.parent && !places.has(element)) element = element.parent;
    return places.get(element) ?? 0;
  };
  const order = attributes
    .map((slot, number) => ({ number, place: placeOf(slot), start: slot.attribute.start }))
    .sort((a, b) => a.place - b.place || a.start - b.start)
    .map(({ number }) => number);
  return order.some((number, at) => number !== at) ? order : undefined;
}

function replacement(slot: TextSlot, translation: string, cut: Cutter): Edit[] {
  const { passage, line, mark } = slot;
  const { markup, used } = render(passage, translation, cut, false);
  const mayGrowLong =
    (line.nodes.some(isBreak) || used.some(isBreak)) &&
    plainText(translation, passage.shown).length > LONG_STANZA;
  const wasHeldTogether = mark.end > mark.start && lengthOf(line.nodes) > LONG_STANZA;
  const lines = line.apart ? 'apart' : mayGrowLong || wasHeldTogether ? 'together' : undefined;
  return [
    { from: passage.start, to: passage.end, text: passage.before + markup + passage.after },
    { from: mark.start, to: mark.end, text: printMark({ lines, order: orderOf(slot, used) }) },
  ];
}

function addition(slot: TextSlot, translation: string, cut: Cutter, tags: string): Edit {
  const { passage, block } = slot;
  const { markup } = render(passage, translation, cut, true);
  const hasElements = [...passage.placeholders.values()].some(({ node }) => node.type !== 'text');
  const text = TEXT_ONLY.has(block.local)
    ? SEPARATOR + (hasElements ? escapeXml(plainText(translation, passage.shown)) : markup)
    : slot.inContents
      ? `${SEPARATOR}<span${tags}>${markup}</span>`
      : `<span class="${TRANSLATION_CLASS}"${tags} style="display:block;margin:0.4em 0">${markup}</span>`;
  return { from: passage.end, to: passage.end, text };
}

/** The edits that put one text in each of a page's slots. */
export function editsFor(
  page: Page,
  slots: readonly Slot[],
  texts: readonly string[],
  setting: Setting,
  options: WriteOptions,
): Edit[] {
  const { language, bilingual } = options;
  const changed = slots
    .map((slot, at) => ({ slot, text: texts[at] ?? slot.text }))
    .filter(({ slot, text }) => text !== slot.text);
  const translated = new Set(
    changed.flatMap(({ slot }) =>
      'passage' in slot ? [slot.element, declarerOf(slot.element) ?? slot.element] : [],
    ),
  );
  const inTags = changed
    .flatMap(({ slot, text }) => ('attribute' in slot ? attributeEdit(slot, text, options) : []))
    .concat(language && !bilingual ? languageEdits(page, setting, language, translated) : [])
    .concat(language ? layoutEdits(page, setting, language) : [])
    .sort((a, b) => a.from - b.from);

  const cut = cutterOf(page.text, inTags);
  const tags = language
    ? `${languageTags(setting.languageAttributes, language)} dir="${directionOf(language)}"`
    : '';
  const absorbed = new Set<Edit>();
  const inText = changed.flatMap(({ slot, text }) => {
    if (!('passage' in slot)) return [];
    if (bilingual) return addition(slot, text, cut, tags);
    const { start, end } = slot.passage;
    for (const edit of editsStartingIn(inTags, start + 1, end)) absorbed.add(edit);
    return replacement(slot, text, cut);
  });
  return inTags.filter((edit) => !absorbed.has(edit)).concat(inText);
}
