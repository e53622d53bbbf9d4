import { plainText } from '#contracts';
import { type Edit, splicedSpan } from '../splice.js';
import { type Phrase, phraseOf, type Piece, seenIn } from '../text/phrase.js';
import {
  childElements,
  escapeXml,
  setAttribute,
  type Span,
  textOf,
  valueOf,
  type XmlElement,
} from '../xml/index.js';
import type { Content } from './content.js';
import { at, charactersOf } from './elements.js';
import type { Target } from './language.js';
import type { Part } from './package.js';
import { type Mark, piecesOf } from './pieces.js';
import { fitted, type Writing } from './write.js';

/** A DrawingML paragraph, or a chart's plain value. */
export interface Label {
  part: Part;
  element: XmlElement;
  seen: string;
  phrase: Phrase<Mark> | undefined;
  unit?: number;
}

/** Attributes of a run that follow the script or the spelling check, and so do not travel with words. */
const INCIDENTAL = new Set('lang altLang dirty err noProof smtClean smtId kern'.split(' '));

function lookOf({ text }: Part, run: XmlElement): string {
  const properties = at(run, 'rPr');
  if (!properties) return '';
  const attributes = properties.attributes.filter(({ name }) => !INCIDENTAL.has(name));
  const values = attributes.map(({ name, value }) => `${name}=${value};`).sort();
  return values.join('') + text.slice(properties.contentStart, properties.contentEnd);
}

/** Runs, breaks, fields and equations. */
function childrenOf(paragraph: XmlElement): XmlElement[] {
  return childElements(paragraph).filter(({ local }) => local !== 'pPr' && local !== 'endParaRPr');
}

function contentOf(part: Part, element: XmlElement): Content {
  const markup = [element];
  const holder = at(element, 't');
  const text = holder ? charactersOf(holder) : '';
  if (element.local === 'r')
    return { type: 'words', text, run: element, look: lookOf(part, element), markup };
  if (element.local === 'br') return { type: 'lone', shown: '\n', markup, echo: markup };
  if (holder) return { type: 'lone', shown: text, markup, echo: markup };
  return { type: 'lone', shown: textOf(element), markup, echo: [] };
}

export function labelOf(part: Part, element: XmlElement): Label {
  const pieces: Piece<Mark>[] =
    element.local === 'p'
      ? piecesOf(childrenOf(element).map((child) => contentOf(part, child)))
      : [{ type: 'text', text: textOf(element) }];
  return { part, element, seen: seenIn(pieces), phrase: phraseOf(pieces) };
}

/** An empty element with the prefix of another. */
function emptyLike({ name, local }: XmlElement, wanted: string, attributes = ''): string {
  return `<${name.slice(0, -local.length)}${wanted}${attributes}/>`;
}

/** Sets an attribute on the properties that lead a run or a paragraph. */
function setProperty(element: XmlElement, name: string, value: string): Edit {
  const local = `${element.local}Pr`;
  const present = at(element, local);
  if (present) return setAttribute(present, name, value);
  const text = emptyLike(element, local, setAttribute({ ...element, attributes: [] }, name, value).text);
  return { from: element.contentStart, to: element.contentStart, text };
}

function runLike(
  { text: source }: Part,
  model: XmlElement,
  text: string,
  target: Target | undefined,
): string {
  const holder = at(model, 't')!;
  return splicedSpan(source, model, [
    ...(target ? [setProperty(model, 'lang', target.language)] : []),
    { from: holder.contentStart, to: holder.contentEnd, text: escapeXml(text) },
  ]);
}

function paragraphEdits(
  { part, element }: Label,
  pieces: Piece<Mark>[],
  { target, bilingual }: Writing,
): Edit[] {
  const children = childrenOf(element);
  const lineBreak = emptyLike(element, 'br');
  const copy = ({ start, end }: Span) => part.text.slice(start, end);
  const models: XmlElement[] = [];
  const print = (piece: Piece<Mark>) => {
    if (piece.type === 'lone') return (bilingual ? piece.mark.echo : piece.mark).open.map(copy).join('');
    if (piece.type === 'open') models.push(piece.mark.run!);
    if (piece.type === 'close') models.pop();
    const lines = piece.type === 'text' ? piece.text.split('\n') : [];
    return lines.map((line) => line && runLike(part, models.at(-1)!, line, target)).join(lineBreak);
  };
  const text = pieces.map(print).join('');
  const [from, to] = [children[0]!.start, children.at(-1)!.end];
  // A paragraph of its own would be another item of a SmartArt list.
  if (bilingual) return [{ from: to, to, text: lineBreak + text }];
  const properties = at(element, 'pPr');
  const wasRightToLeft = /1|true/.test((properties && valueOf(properties, 'rtl')) ?? '');
  const turns = target && target.rightToLeft !== wasRightToLeft;
  return [...(turns ? [setProperty(element, 'rtl', wasRightToLeft ? '0' : '1')] : []), { from, to, text }];
}

export function labelEdits(label: Label, writing: Writing): Edit[] {
  const { element, phrase, unit } = label;
  const translation = unit === undefined ? undefined : writing.texts[unit];
  if (!phrase || translation === undefined) return [];
  const pieces = phrase.fill(fitted(translation, phrase));
  if (element.local === 'p') return paragraphEdits(label, pieces, writing);
  const source = writing.bilingual ? `${plainText(phrase.text)} / ` : '';
  return [{ from: element.contentStart, to: element.contentEnd, text: escapeXml(source + seenIn(pieces)) }];
}
