import { childElements, descendants, type XmlElement } from '../xml/index.js';
import { at, charactersOf, wordValue } from './elements.js';

const UNSEEN = new Set(['del', 'moveFrom', 'rt', 'pPr']);

/** Every character that a part shows, a paragraph to a line. */
export function visibleTextOf(root: XmlElement): string {
  const lines: string[] = [];
  /** For each open field, whether its code has yet to end. */
  const inCode: boolean[] = [];

  function textOf(element: XmlElement): string {
    const { local } = element;
    if (UNSEEN.has(local)) return '';
    if (local === 'fldChar') {
      const character = wordValue(element, 'fldCharType');
      if (character !== 'begin') inCode.pop();
      if (character !== 'end') inCode.push(character === 'begin');
    }
    if (local.endsWith('noteReference')) return ' ';
    if (local === 'AlternateContent')
      return textOf(
        childElements(element).find((each) => descendants(each, 't').length > 0) ?? { ...element, local: '' },
      );
    const text =
      (inCode.includes(true) ? '' : charactersOf(element)) + childElements(element).map(textOf).join('');
    if (local !== 'p') return text;
    lines.push(text, wordValue(at(element, 'pPr', 'framePr'), 'dropCap') ? '' : '\n');
    return '';
  }

  textOf(root);
  return lines.join('');
}
