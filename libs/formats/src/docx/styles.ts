import { MONOSPACED } from '../fonts.js';
import { childElements, descendants, textOf, type XmlElement } from '../xml/index.js';
import { at, isWord, wordValue } from './elements.js';
import type { Package } from './package.js';

const LONGEST_CHAIN = 16;
/** With more of its text monospaced than this, a document is a typescript or a screenplay. */
const MOST_CODE = 0.8;
const CODE =
  /^(?:(?:source|html|inline) ?)?code(?: ?(?:block|char))?$|^verbatim|^html keyboard|^source text$/;
/** Word processors also give these styles to all the prose of a text file that they open. */
const PREFORMATTED = /^html preformatted|^preformatted text$/;

function byId(root: XmlElement | undefined, local: string, id: string): Map<string | undefined, XmlElement> {
  return new Map((root ? childElements(root, local) : []).map((each) => [wordValue(each, id) ?? '', each]));
}

const hasText = (run: XmlElement) => childElements(run, 't').some((each) => textOf(each).trim());

/** In characters, since each short line of a listing is a paragraph. */
const lengthOf = (paragraphs: { runs: XmlElement[] }[]) =>
  paragraphs
    .flatMap(({ runs }) => runs.flatMap((run) => childElements(run, 't')))
    .reduce((sum, each) => sum + textOf(each).trim().length, 0);

/** What paragraphs and runs inherit from styles and numbering. */
export class Styles {
  private readonly styles;
  private readonly lists;
  private readonly listDesigns;
  private readonly monospacedCode: Set<XmlElement>;
  private readonly isTypescript: boolean;

  constructor({ styles, numbering, main }: Package) {
    this.styles = byId(styles?.root, 'style', 'styleId');
    this.lists = byId(numbering?.root, 'num', 'numId');
    this.listDesigns = byId(numbering?.root, 'abstractNum', 'abstractNumId');
    const paragraphs = descendants(main.root, 'p')
      .filter((each) => isWord(each) && !this.headingLevel(each))
      .map((paragraph) => ({ paragraph, runs: descendants(paragraph, 'r').filter(hasText) }))
      .filter(({ runs }) => runs.length > 0);
    const monospaced = paragraphs.filter(
      ({ paragraph, runs }) =>
        PREFORMATTED.test(this.nameOf(paragraph)) ||
        runs.every((run) => MONOSPACED.test(this.fontOf(run, paragraph))),
    );
    this.isTypescript = lengthOf(monospaced) > MOST_CODE * lengthOf(paragraphs);
    this.monospacedCode = new Set(monospaced.map(({ paragraph }) => paragraph));
  }

  private fontOf(run: XmlElement, paragraph: XmlElement): string {
    const fontsIn = (holder: XmlElement) => at(holder, 'rPr', 'rFonts');
    const holders = [run, ...this.stylesOf(run), ...this.stylesOf(paragraph)];
    const fonts = holders
      .map(fontsIn)
      .find((each) => wordValue(each, 'ascii') ?? wordValue(each, 'asciiTheme'));
    return wordValue(fonts, 'ascii') ?? '';
  }

  /** The style of a paragraph or a run, and those that it is based on. */
  private stylesOf(element: XmlElement): XmlElement[] {
    const chain: XmlElement[] = [];
    let style = this.styles.get(Styles.idOf(element));
    while (style && chain.push(style) < LONGEST_CHAIN)
      style = this.styles.get(wordValue(at(style, 'basedOn')));
    return chain;
  }

  private static idOf(element: XmlElement): string | undefined {
    return wordValue(at(element, `${element.local}Pr`, `${element.local}Style`));
  }

  /** A property of a paragraph or a run: its own, or else its style's. */
  property(element: XmlElement, ...path: string[]): XmlElement | undefined {
    const holders = [element, ...this.stylesOf(element)];
    return holders.map((holder) => at(holder, `${element.local}Pr`, ...path)).find(Boolean);
  }

  /** In lower case. Built-in styles have English names, whatever the language of their ids. */
  nameOf(element: XmlElement): string {
    const id = Styles.idOf(element);
    return (wordValue(at(this.styles.get(id), 'name')) ?? id ?? '').toLowerCase();
  }

  isCode(element: XmlElement): boolean {
    const name = this.nameOf(element);
    return (
      CODE.test(name) || (!this.isTypescript && (this.monospacedCode.has(element) || PREFORMATTED.test(name)))
    );
  }

  headingLevel(paragraph: XmlElement): number | undefined {
    const named = /^heading ?([1-9])$/.exec(this.nameOf(paragraph))?.[1];
    const level = named ? Number(named) : Number(wordValue(this.property(paragraph, 'outlineLvl'))) + 1;
    return level <= 9 ? level : undefined;
  }

  /** The list that a paragraph is an item of, with the definition of its level. */
  listOf(paragraph: XmlElement): { id: string; depth: number; level: XmlElement | undefined } | undefined {
    const id = wordValue(this.property(paragraph, 'numPr', 'numId'));
    if (!id || id === '0') return undefined;
    const depth = wordValue(this.property(paragraph, 'numPr', 'ilvl')) ?? '0';
    const design = this.listDesigns.get(wordValue(at(this.lists.get(id), 'abstractNumId')));
    return { id, depth: Math.min(8, Number(depth) || 0), level: byId(design, 'lvl', 'ilvl').get(depth) };
  }
}
