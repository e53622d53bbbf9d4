import type { Element, ElementContent, Properties } from 'hast';
import { toMdast as convertTree } from 'hast-util-to-mdast';
import type { FootnoteDefinition, FootnoteReference, Root } from 'mdast';
import { valueOf, type XmlElement, type XmlNode } from '../xml/index.js';
import { element, text } from './hast.js';
import { findReferences, type NamedTree } from './references.js';
import {
  BLOCKS,
  isBlank,
  isNoteMarker,
  isPageBreak,
  labelOf,
  RUBY_READINGS,
  TRANSLATION_CLASS,
  UNSEEN,
} from './vocabulary.js';

const DROPPED = new Set([...UNSEEN, ...RUBY_READINGS, 'head', 'title', 'desc', 'iframe']);
/** The converter would ignore these or misread them. */
const RENAMED: Record<string, string> = {
  svg: 'span',
  text: 'p',
  menu: 'ul',
  dialog: 'div',
  select: 'div',
  datalist: 'div',
  optgroup: 'div',
  option: 'p',
  cite: 'em',
  var: 'em',
};
const DIGITS: Record<string, string> = { sup: '⁰¹²³⁴⁵⁶⁷⁸⁹', sub: '₀₁₂₃₄₅₆₇₈₉' };
const PROPERTIES = { title: 'title', start: 'start', colspan: 'colSpan', rowspan: 'rowSpan', align: 'align' };

function propertiesOf(node: XmlElement): Properties {
  const properties: Properties = { className: valueOf(node, 'class')?.split(/\s+/) };
  for (const [name, property] of Object.entries(PROPERTIES)) properties[property] = valueOf(node, name);
  return properties;
}

function mdastOf(children: ElementContent[]): Root {
  const call = (_: unknown, { properties }: Element): FootnoteReference => {
    const identifier = String(properties.identifier);
    return { type: 'footnoteReference', identifier, label: identifier };
  };
  // A call travels as an `input`, since the converter keeps the white space around one.
  return convertTree(element('div', {}, children), { handlers: { input: call } }) as Root;
}

/** The bodies of these pages as one tree. `imageUrl` says what a picture's address becomes. */
export function toMdast(pages: readonly NamedTree[], imageUrl: (path: string, src: string) => string): Root {
  const { notes, calls, slugs, internal } = findReferences(pages);
  const definitions: FootnoteDefinition[] = [];
  type Place = { path: string; inCell?: boolean; inNote?: boolean };

  function link(node: XmlElement, place: Place): ElementContent[] {
    const identifier = calls.get(node);
    if (identifier) return [element('input', { identifier })];
    if (place.inNote && internal.has(node) && isNoteMarker(node)) return [];
    const slug = slugs.get(node);
    const href = slug ? `#${slug}` : internal.has(node) ? undefined : valueOf(node, 'href');
    return href
      ? [element('a', { ...propertiesOf(node), href }, contentOf(node, place))]
      : contentOf(node, place);
  }

  function contentOf(node: XmlElement, place: Place): ElementContent[] {
    return node.children.flatMap((child) => convert(child, place));
  }

  function convert(node: XmlNode, place: Place): ElementContent[] {
    if (node.type !== 'element') return node.type === 'text' ? [text(node.text)] : [];
    const { local } = node;
    if (DROPPED.has(local) || local === 'input' || isPageBreak(node)) return [];
    const identifier = notes.get(node);
    if (identifier) {
      const { children } = mdastOf(contentOf(node, { path: place.path, inNote: true }));
      definitions.push({
        type: 'footnoteDefinition',
        identifier,
        label: identifier,
        children,
      } as FootnoteDefinition);
      return [];
    }
    if (local === 'a') return link(node, place);
    if (local === 'math') return [text(labelOf(node))];
    if (local === 'img' || local === 'image') {
      const src = node.attributes.find((each) => each.local === 'src' || each.local === 'href')?.value ?? '';
      return [
        element('img', { ...propertiesOf(node), src: imageUrl(place.path, src), alt: valueOf(node, 'alt') }),
      ];
    }
    const inCell = place.inCell || local === 'td' || local === 'th';
    const content = contentOf(node, { ...place, inCell });
    const [only] = content;
    if (
      (local === 'sup' || local === 'sub') &&
      content.length === 1 &&
      only?.type === 'text' &&
      /^\d+$/.test(only.value)
    )
      return [text(only.value.replace(/\d/g, (digit) => DIGITS[local]?.charAt(+digit) ?? digit))];
    // A cell of mdast holds one line of text.
    if (place.inCell && BLOCKS.has(local)) return [text(' '), ...content, text(' ')];
    if (valueOf(node, 'class') === TRANSLATION_CLASS)
      return [inCell ? text(' / ') : element('br', {}), ...content];
    const tagName = Object.hasOwn(RENAMED, local) ? RENAMED[local] : undefined;
    if (local === 'table') {
      const captions = content.filter(
        (each) => each.type === 'element' && each.tagName === 'caption',
      ) as Element[];
      return [...captions.map(({ children }) => element('div', {}, children)), element(local, {}, content)];
    }
    const emptied =
      /^[ou]l$/.test(local) && content.every((each) => each.type === 'text' && isBlank(each.value));
    return emptied ? [] : [element(tagName ?? local, propertiesOf(node), content)];
  }

  const body = pages.flatMap(({ path, root }) => mdastOf(convert(root, { path })).children);
  return { type: 'root', children: [...body, ...definitions.sort((a, b) => +a.identifier - +b.identifier)] };
}
