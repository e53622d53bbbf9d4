import type { UnitKind } from '#contracts';
import { type Phrase, phraseOf, seenIn } from '../text/phrase.js';
import type { UnitList } from '../text/unit-list.js';
import { childElements, descendants, textOf, valueOf, type XmlElement } from '../xml/index.js';
import { at, isWord, wordValue } from './elements.js';
import { type ParagraphReader, REMOVED } from './paragraph.js';
import { type Mark, piecesOf } from './pieces.js';

/** A paragraph, or an attribute that holds words. */
export interface Passage {
  element: XmlElement;
  attribute?: string;
  kind: UnitKind;
  level?: number;
  phrase: Phrase<Mark> | undefined;
  /** The texts of the framed paragraph before it that holds its first letter. */
  dropCap?: XmlElement[];
  /** Text boxes and picture descriptions in it. */
  nested: Passage[];
  /** The passage that this is a second copy of. */
  twin?: Passage;
  excluded: [reason: string, text: string][];
  unit?: number;
}

const FIGURES = new Set(['drawing', 'pict', 'object', 'AlternateContent']);
const DESCRIPTIONS = ['descr', 'title', 'alt', 'string'];

/** The outermost elements below this one that pass the test, outside deleted text. */
export function outermost(element: XmlElement, test: (element: XmlElement) => boolean): XmlElement[] {
  return childElements(element).flatMap((child) =>
    test(child)
      ? [child]
      : REMOVED.has(child.local) || child.local.endsWith('Pr')
        ? []
        : outermost(child, test),
  );
}

export function figuresIn(paragraph: XmlElement): XmlElement[] {
  return outermost(paragraph, ({ local }) => FIGURES.has(local));
}

/** Says which figure this is, whatever its words and its place in the sentence. */
function identityOf(element: XmlElement): string {
  if (element.local === 'txbxContent') return '';
  const values = element.attributes
    .filter(({ name }) => !DESCRIPTIONS.includes(name))
    .map(({ value }) => value);
  return values.join() + childElements(element).map(identityOf).join();
}

function describedBy(element: XmlElement): string[] {
  if (element.local === 'docPr') return ['title', 'descr'];
  if (element.uri !== 'urn:schemas-microsoft-com:vml') return [];
  return element.local === 'textpath' ? ['string'] : ['alt'];
}

function descriptionsOf(element: XmlElement): Passage[] {
  return describedBy(element).flatMap((attribute) => {
    const text = valueOf(element, attribute) ?? '';
    // Word fills in a picture's file name where nobody described it.
    const isFileName =
      /^(?:[A-Za-z]:\\|\S+$).*/.test(text) && /\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|svg)$/i.test(text);
    const phrase = isFileName ? undefined : phraseOf<Mark>([{ type: 'text', text }]);
    return phrase ? [{ element, attribute, kind: 'attribute', phrase, nested: [], excluded: [] }] : [];
  });
}

function flatten(passages: Passage[]): Passage[] {
  return passages.flatMap((passage) => [passage, ...flatten(passage.nested)]);
}

/** A text box is stored once for new programs and once for old ones. */
function linkTwins([first = [], ...others]: Passage[][]): void {
  const sorts = [
    (each: Passage) => each.phrase && each.attribute,
    (each: Passage) => each.phrase && !each.attribute,
  ];
  for (const other of others)
    for (const isOfSort of sorts) {
      const [originals, copies] = [flatten(first).filter(isOfSort), flatten(other).filter(isOfSort)];
      if (originals.length === copies.length) copies.forEach((copy, index) => (copy.twin = originals[index]));
    }
}

export function isDropCap(element: XmlElement | undefined): boolean {
  return /drop|margin/.test(wordValue(at(element, 'pPr', 'framePr'), 'dropCap') ?? '');
}

function paragraphOf(
  reader: ParagraphReader,
  element: XmlElement,
  kind: UnitKind,
  capital?: XmlElement,
): Passage {
  const { styles } = reader;
  const pieces = piecesOf(reader.read(element));
  const dropCap = capital && descendants(capital, 't');
  if (dropCap) pieces.splice(1, 0, { type: 'text', text: dropCap.map(textOf).join('') });
  const isCode = styles.isCode(element);
  const phrase = isCode ? undefined : phraseOf(pieces);
  const excluded = outermost(
    element,
    ({ local }) => REMOVED.has(local) || local === 'rt' || local === 'txbxContent',
  )
    .filter(({ local }) => local !== 'txbxContent')
    .map((each): [string, string] => [
      each.local === 'rt' ? 'ruby reading' : 'tracked deletion',
      textOf(each),
    ]);
  if (!phrase) excluded.push([isCode ? 'code' : 'no words', seenIn(pieces)]);
  const nested = figuresIn(element)
    .map((figure) => ({ figure, identity: identityOf(figure) }))
    .sort((a, b) => +(a.identity > b.identity) - +(a.identity < b.identity))
    .flatMap(({ figure }) => passagesOf(reader, figure, 'caption'));
  const level = kind === 'paragraph' ? styles.headingLevel(element) : undefined;
  const name = styles.nameOf(element);
  const ownKind = level || name === 'title' ? 'heading' : name === 'caption' ? name : kind;
  return { element, kind: ownKind, level, phrase, dropCap, nested, excluded };
}

export function passagesOf(reader: ParagraphReader, element: XmlElement, kind: UnitKind): Passage[] {
  const children = childElements(element);
  const inner = element.local === 'tc' ? 'cell' : kind;
  const takesCapital = (index: number) =>
    isDropCap(children[index - 1]) && children[index]?.local === 'p' && !isDropCap(children[index]);
  const found = children.map((child, index) => {
    if (!isWord(child, 'p')) return passagesOf(reader, child, inner);
    if (takesCapital(index + 1)) return [];
    return [paragraphOf(reader, child, inner, takesCapital(index) ? children[index - 1] : undefined)];
  });
  if (element.local === 'AlternateContent') linkTwins(found);
  return descriptionsOf(element).concat(found.flat());
}

export function enlist(passages: Passage[], list: UnitList): void {
  for (const passage of flatten(passages)) {
    const { twin, phrase, kind, level, excluded } = passage;
    passage.unit = twin ? twin.unit : phrase && list.add(kind, phrase, level);
    if (!twin) for (const [reason, text] of excluded) list.exclude(reason, text);
  }
}
