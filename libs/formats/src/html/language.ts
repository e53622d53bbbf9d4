import { baseLanguage, isRightToLeft, knownTag } from '#contracts';
import type { Edit } from '../splice.js';
import {
  attributeOf,
  childElements,
  descendants,
  escapeAttribute,
  setAttribute,
  valueOf,
} from '../xml/index.js';
import type { XmlElement } from '../xml/index.js';
import type { Page } from './parse.js';
import { isPartial } from './templates.js';
import { languageOf, reasonToKeep } from './vocabulary.js';

/** What a page needs to know of the work around it. */
export interface Setting {
  /** The language that the work declares. */
  language: string | undefined;
  /** The attributes by which its kind of markup declares a language. */
  languageAttributes: readonly string[];
  /** Whether its styles set text in columns. */
  vertical: boolean;
}

export const VERTICAL_STYLE = /writing-mode\s*:\s*(?:vertical|tb-)/i;

const HORIZONTAL = ['-epub-', '-webkit-', ''].map(
  (prefix) => `${prefix}writing-mode:horizontal-tb!important`,
);
/** Heights and side margins were the length of the columns and the space between them. */
const HORIZONTAL_STYLE = `<style type="text/css">
*{${HORIZONTAL.join(';')}}
html,body{max-height:none!important}
section,article,div,h1,h2,h3{margin-left:0!important;margin-right:0!important}
</style>`;

export function suitsColumns(language: string): boolean {
  return ['Jpan', 'Hant'].includes(new Intl.Locale(language).maximize().script ?? '');
}

export function directionOf(language: string): 'rtl' | 'ltr' {
  return isRightToLeft(language) ? 'rtl' : 'ltr';
}

export function sameLanguage(one: string | undefined, other: string | undefined): boolean {
  const base = (tag = '') => baseLanguage(tag.replace('_', '-')).toLowerCase();
  return base(one) === base(other);
}

export function languageTags(names: readonly string[], language: string): string {
  return names.map((name) => ` ${name}="${escapeAttribute(language)}"`).join('');
}

/** Gives the root its language and direction, and a start tag to hold them if it has none. */
function tagRoot({ root }: Page, setting: Setting, language: string): Edit[] {
  const rightToLeft = root.local === 'html' && isRightToLeft(language);
  if (root.start === root.contentStart) {
    const text = `<html${languageTags(['lang'], language)}${rightToLeft ? ' dir="rtl"' : ''}>`;
    return [{ from: root.start, to: root.start, text }];
  }
  const missing = languageOf(root) === undefined ? setting.languageAttributes : [];
  const edits = missing.map((name) => setAttribute(root, name, language));
  return rightToLeft && !attributeOf(root, 'dir') ? [...edits, setAttribute(root, 'dir', 'rtl')] : edits;
}

/** The edits that declare a page to be in `language`. `translated` are the elements whose own language is replaced. */
export function languageEdits(
  page: Page,
  setting: Setting,
  language: string,
  translated: Set<XmlElement>,
): Edit[] {
  const { root } = page;
  const own = languageOf(root) ?? setting.language;
  const direction = directionOf(language);
  const turned = directionOf(knownTag(own ?? '') ?? 'en') !== direction;
  const edits = isPartial(page) ? [] : tagRoot(page, setting, language);

  /** `foreign`: within a quotation that stays in a third language. */
  function visit(element: XmlElement, foreign: boolean): void {
    if (reasonToKeep(element)) return;
    const outermost = element === root || element.local === 'body';
    const declared = languageOf(element);
    if (declared !== undefined)
      foreign = !outermost && !translated.has(element) && !sameLanguage(declared, own);
    for (const { name, value } of foreign ? [] : element.attributes) {
      if ((name === 'lang' || name === 'xml:lang') && value !== language)
        edits.push(setAttribute(element, name, language));
      const follows = turned || outermost || translated.has(element);
      if (name === 'dir' && follows && value !== direction && value !== 'auto')
        edits.push(setAttribute(element, name, direction));
    }
    for (const child of childElements(element)) visit(child, foreign);
  }
  visit(root, false);

  return edits;
}

/** Sets a vertical page in rows for a language that needs them. In other books, vertical text is an ornament. */
export function layoutEdits(page: Page, setting: Setting, language: string): Edit[] {
  const tags = [languageOf(page.root), setting.language].filter((tag) => tag !== undefined);
  const mayBeVertical = tags.length === 0 || tags.some((tag) => /^(?:ja|zh|ko|mn|yue)\b/i.test(tag));
  if (page.root.local !== 'html' || !mayBeVertical || suitsColumns(language)) return [];
  if (!setting.vertical && !setsColumns(page)) return [];
  return childElements(page.root, 'head').map(({ contentEnd }) => ({
    from: contentEnd,
    to: contentEnd,
    text: HORIZONTAL_STYLE,
  }));
}

export function setsColumns({ root, text }: Page): boolean {
  const styles = (element: XmlElement) =>
    element.local === 'style' ? text.slice(element.start, element.end) : (valueOf(element, 'style') ?? '');
  return (
    VERTICAL_STYLE.test(text) &&
    [root, ...descendants(root)].some((each) => VERTICAL_STYLE.test(styles(each)))
  );
}
