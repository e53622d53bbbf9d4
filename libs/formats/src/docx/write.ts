import { escapeText, keepsPlaceholders, parseInline, plainText, printInline } from '#contracts';
import { splicedSpan, type Edit } from '../splice.js';
import { type Phrase, type Piece, seenIn } from '../text/phrase.js';
import { escapeXml, setAttribute, type Span, type XmlElement } from '../xml/index.js';
import type { Markup } from './content.js';
import { at, isOn, isWord, runContent, type Tag, tagFor, wordValue } from './elements.js';
import { layoutEdits, replacing, runChanges, type Target } from './language.js';
import type { Part } from './package.js';
import type { Passage } from './passages.js';
import type { Mark } from './pieces.js';
import { changeProperties, type Changes } from './properties.js';
import type { Styles } from './styles.js';

export interface Writing {
  /** By unit; undefined where the text stays as it is. */
  texts: (string | undefined)[];
  styles: Styles;
  /** Whether some style sets paragraphs right to left, so that removing the switch is not enough. */
  inheritsDirection: boolean;
  target: Target | undefined;
  bilingual: boolean;
}

/** A second copy that is marked up differently from the first gets the plain words. */
export function fitted(translation: string, phrase: Phrase<Mark>): string {
  if (keepsPlaceholders(phrase.text, translation)) return translation;
  return (
    escapeText(plainText(translation)) +
    printInline(parseInline(phrase.text).filter(({ type }) => type !== 'text'))
  );
}

/** Removes the first letter from these pieces, if nothing is seen before it. */
function takeCapital(pieces: Piece<Mark>[]): string {
  const first = pieces.find((piece) => seenIn([piece]).trim());
  if (first?.type !== 'text') return '';
  const [whole = '', capital = ''] = /^\s*([\p{Pi}\p{Ps}"'¿¡]?\S\p{M}*)/u.exec(first.text) ?? [];
  first.text = first.text.slice(whole.length);
  return capital;
}

export class StoryWriter {
  private readonly tag: Tag;

  constructor(
    private readonly part: Part,
    private readonly writing: Writing,
  ) {
    this.tag = tagFor(part.root);
  }

  /** The edits for a part, or for a paragraph's text boxes and content controls. */
  editsIn(element: XmlElement, passages: Passage[]): Edit[] {
    const { target, bilingual } = this.writing;
    const own = target && !bilingual ? layoutEdits(this.part, element, target) : [];
    return own.concat(passages.flatMap((passage) => this.passageEdits(passage)));
  }

  private passageEdits(passage: Passage): Edit[] {
    const { element, attribute, phrase, unit, dropCap = [] } = passage;
    const nested = attribute ? [] : this.editsIn(element, passage.nested);
    const translation = unit === undefined ? undefined : this.writing.texts[unit];
    if (!phrase || translation === undefined) return nested;
    const pieces = phrase.fill(passage.twin ? fitted(translation, phrase) : translation);
    if (attribute) {
      const source = this.writing.bilingual ? `${plainText(phrase.text)} / ` : '';
      return [setAttribute(element, attribute, source + seenIn(pieces))];
    }
    if (this.writing.bilingual) return nested.concat(this.echo(element, pieces));
    const capital = dropCap.length > 0 ? escapeXml(takeCapital(pieces)) : '';
    const capitals = dropCap.map((text, index) => replacing(text, this.tag('t', {}, index ? '' : capital)));
    const text = this.paragraphProperties(element, {}) + this.content(pieces, nested);
    return [...capitals, { from: element.contentStart, to: element.contentEnd, text }];
  }

  /** The translation as a paragraph after its source. It gets no number, and ends the section if the source did. */
  private echo(paragraph: XmlElement, pieces: Piece<Mark>[]): Edit[] {
    const { tag } = this;
    const { styles } = this.writing;
    const list = styles.listOf(paragraph);
    const indent = at(paragraph, 'pPr', 'ind') ?? at(list?.level, 'pPr', 'ind');
    const properties = this.paragraphProperties(paragraph, {
      numPr: list && tag('numPr', {}, tag('numId', { val: 0 })),
      ind:
        list &&
        indent &&
        tag('ind', { left: wordValue(indent, 'left'), start: wordValue(indent, 'start'), firstLine: 0 }),
      pageBreakBefore: isOn(styles.property(paragraph, 'pageBreakBefore'))
        ? tag('pageBreakBefore', { val: 0 })
        : '',
      rPr: '',
      pPrChange: '',
    });
    const text = tag('p', {}, properties + this.content(pieces, []));
    const section = at(paragraph, 'pPr', 'sectPr');
    return [...(section ? [replacing(section, '')] : []), { from: paragraph.end, to: paragraph.end, text }];
  }

  private paragraphProperties(paragraph: XmlElement, changes: Changes): string {
    const { target, inheritsDirection } = this.writing;
    const leftToRight = inheritsDirection ? this.tag('bidi', { val: 0 }) : '';
    const bidi = target && (target.rightToLeft ? this.tag('bidi') : leftToRight);
    const content = changeProperties(
      'pPr',
      { ...changes, bidi },
      { text: this.part.text, element: at(paragraph, 'pPr') },
    );
    return content && this.tag('pPr', {}, content);
  }

  private run(model: XmlElement | undefined, content: string, text?: string): string {
    const { target, bilingual } = this.writing;
    const element = at(model, 'rPr');
    const changes = target && text !== undefined ? runChanges(this.tag, element, text, target) : {};
    if (bilingual) changes.rPrChange = '';
    const properties = changeProperties('rPr', changes, { text: this.part.text, element });
    return this.tag('r', {}, (properties && this.tag('rPr', {}, properties)) + content);
  }

  private copy(markup: Markup, edits: Edit[]): string {
    const copyOf = (span: Span) => splicedSpan(this.part.text, span, edits);
    return markup
      .map((item) => {
        const run = 'parent' in item && item.parent && isWord(item.parent, 'r') ? item.parent : undefined;
        return run ? this.run(run, copyOf(item)) : copyOf(item);
      })
      .join('');
  }

  private content(pieces: Piece<Mark>[], edits: Edit[]): string {
    const models: (XmlElement | undefined)[] = [];
    const print = (piece: Piece<Mark>) => {
      if (piece.type === 'text') return this.run(models.at(-1), runContent(this.tag, piece.text), piece.text);
      if (piece.type === 'open') models.push(piece.mark.run ?? models.at(-1));
      if (piece.type === 'close') models.pop();
      const { open, close } = this.writing.bilingual ? piece.mark.echo : piece.mark;
      return this.copy(piece.type === 'close' ? close : open, edits);
    };
    return pieces.map(print).join('');
  }
}
