import { childElements, type XmlElement } from '../xml/index.js';
import { at, wordValue } from './elements.js';
import type { Package } from './package.js';

const LONGEST_CHAIN = 16;
const CODE =
  /^(?:(?:source|html|inline) ?)?code(?: ?(?:block|char))?$|^verbatim|^html (?:preformatted|keyboard)|^preformatted text$|^source text$/;

function byId(root: XmlElement | undefined, local: string, id: string): Map<string | undefined, XmlElement> {
  return new Map((root ? childElements(root, local) : []).map((each) => [wordValue(each, id) ?? '', each]));
}

/** What paragraphs and runs inherit from styles and numbering. */
export class Styles {
  private readonly styles;
  private readonly lists;
  private readonly listDesigns;

  constructor({ styles, numbering }: Package) {
    this.styles = byId(styles?.root, 'style', 'styleId');
    this.lists = byId(numbering?.root, 'num', 'numId');
    this.listDesigns = byId(numbering?.root, 'abstractNum', 'abstractNumId');
  }

  private static idOf(element: XmlElement): string | undefined {
    return wordValue(at(element, `${element.local}Pr`, `${element.local}Style`));
  }

  /** A property of a paragraph or a run: its own, or else its style's. */
  property(element: XmlElement, ...path: string[]): XmlElement | undefined {
    const properties = `${element.local}Pr`;
    let found = at(element, properties, ...path);
    let style = this.styles.get(Styles.idOf(element));
    for (let step = 0; style && !found && step < LONGEST_CHAIN; step++) {
      found = at(style, properties, ...path);
      style = this.styles.get(wordValue(at(style, 'basedOn')));
    }
    return found;
  }

  /** In lower case. Built-in styles have English names, whatever the language of their ids. */
  nameOf(element: XmlElement): string {
    const id = Styles.idOf(element);
    return (wordValue(at(this.styles.get(id), 'name')) ?? id ?? '').toLowerCase();
  }

  isCode(element: XmlElement): boolean {
    return CODE.test(this.nameOf(element));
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
