import { type InlinePart, parseInline } from '#contracts';
import { editsStartingIn, splicedSpan, type Edit } from '../splice.js';
import { withSoundLogic } from '../templates.js';
import { descendants, escapeXml, type XmlElement, type XmlNode } from '../xml/index.js';
import type { Lone } from './items.js';
import { isBreak } from './lines.js';
import { BREAK_GUARD } from './marks.js';
import type { Passage } from './passage.js';
import { escapeBraces } from './templates.js';
import { anchorsOf, isBlank, isPageBreak } from './vocabulary.js';

/** Gives a stretch of the source, with the changes to attributes that fall inside it. */
export type Cutter = (from: number, to: number, more?: Edit[]) => string;

export function cutterOf(source: string, sorted: readonly Edit[]): Cutter {
  return (from, to, more = []) =>
    splicedSpan(source, { start: from, end: to }, editsStartingIn(sorted, from, to).concat(more));
}

/** Letters of scripts that join up cannot be set apart from their word. */
const FIRST_LETTER = /^\s*\p{P}{0,3}(?![\p{sc=Arab}\p{sc=Syrc}\p{sc=Deva}\p{sc=Beng}])[\p{L}\p{N}]\p{M}*/u;

/** Takes the first letter out of the parts, where nothing that a reader sees comes before it. */
function takeFirstLetter(parts: InlinePart[]): string {
  const first = parts.find(({ type }) => type !== 'open');
  if (first?.type !== 'text') return '';
  const letter = FIRST_LETTER.exec(first.text)?.[0] ?? '';
  first.text = first.text.slice(letter.length);
  return letter;
}

function withoutAnchors(elements: XmlElement[]): Edit[] {
  return elements.flatMap(anchorsOf).map(({ start, end }) => ({ from: start - 1, to: end, text: '' }));
}

/** A copy that follows its source repeats no picture, anchor or page number. */
function isRepeated({ node, shown }: Lone): boolean {
  return isBreak(node) || (!isBlank(shown) && !(node.type === 'element' && isPageBreak(node)));
}

/** The markup of a translation, and the source's nodes in the order in which it uses them. */
export function render(
  passage: Passage,
  translation: string,
  cut: Cutter,
  asCopy: boolean,
): { markup: string; used: XmlNode[] } {
  const tagAt = (part: InlinePart) => {
    const node = part.type === 'lone' ? passage.placeholders.get(part.id)?.node : undefined;
    return node?.type === 'text' ? { start: node.start, text: node.text } : undefined;
  };
  const parts = withSoundLogic(parseInline(translation), tagAt).filter(
    (part) => part.type !== 'text' || part.text,
  );
  const used: XmlNode[] = [];
  const opening = (node: XmlElement) =>
    cut(node.start, node.contentStart, asCopy ? withoutAnchors([node]) : []);
  const closing = (node: XmlElement) => cut(node.contentEnd, node.end);

  function lone(item: Lone): string {
    const { node } = item;
    if (asCopy && !isRepeated(item)) return '';
    if (node.type !== 'element') return cut(node.start, node.end);
    if (item.anchorOnly)
      return `<span ${anchorsOf(node)
        .map(({ start, end }) => cut(start, end))
        .join(' ')}></span>`;
    return cut(node.start, node.end, asCopy ? withoutAnchors([node, ...descendants(node)]) : []);
  }

  let markup = '';
  if (!asCopy && passage.dropCap.length > 0) {
    const letter = escapeXml(takeFirstLetter(parts));
    markup = passage.dropCap.reduceRight((inner, node) => opening(node) + inner + closing(node), letter);
  }
  // The skeleton may hold a break just before or after the passage.
  let last: 'start' | 'break' | 'other' = 'start';
  for (const part of parts) {
    if (part.type === 'text') {
      const escaped = escapeBraces(escapeXml(part.text));
      markup += escaped;
      if (!isBlank(escaped.replaceAll('&#13;', ''))) last = 'other';
      continue;
    }
    const item = passage.placeholders.get(part.id);
    if (!item) throw new Error(`A translation has placeholder ${part.id}, which its source lacks.`);
    if (part.type !== 'close') used.push(item.node);
    if (isBreak(item.node) && last !== 'other') markup += BREAK_GUARD;
    last = isBreak(item.node) ? 'break' : 'other';
    if (item.type === 'lone') markup += lone(item);
    else
      markup +=
        (part.type === 'close' ? '' : opening(item.node)) + (part.type === 'open' ? '' : closing(item.node));
  }
  return { markup: last === 'break' ? markup + BREAK_GUARD : markup, used };
}
