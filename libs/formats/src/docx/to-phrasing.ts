import { imageMeta } from 'image-meta';
import type { PhrasingContent } from 'mdast';
import { descendants, valueOf, type XmlElement } from '../xml/index.js';
import { type Content, type Group, type Lone, type Words } from './content.js';
import { at, isOn, relationshipIds, wordValue } from './elements.js';
import type { Styles } from './styles.js';

export interface Context {
  styles: Styles;
  /** Where a link leads, if anywhere. */
  urlOf: (link: NonNullable<Group['link']>) => string | undefined;
  /** Takes a picture along, and returns its key. */
  keep: (relationship: string) => string | undefined;
  /** The identifier of the note that a reference calls. */
  call: (reference: XmlElement) => string | undefined;
}

const EMPHASES = { strong: ['b', 'bCs'], emphasis: ['i', 'iCs'], delete: ['strike'] } as const;
const RAISED: Record<string, string> = { superscript: '⁰¹²³⁴⁵⁶⁷⁸⁹', subscript: '₀₁₂₃₄₅₆₇₈₉' };

/** The kind and size of a picture, if it is one that can be told. */
export function describeImage(bytes: Uint8Array) {
  try {
    const { type, width = 0, height = 0 } = imageMeta(bytes);
    return type ? { extension: type === 'jpg' ? 'jpeg' : type, width, height } : undefined;
  } catch {
    return undefined;
  }
}

function wordsOf({ text, run }: Words, { styles }: Context): PhrasingContent {
  const digits = RAISED[wordValue(styles.property(run, 'vertAlign')) ?? ''];
  let node: PhrasingContent = {
    type: 'text',
    value: digits && /^\d+$/.test(text) ? text.replace(/\d/g, (digit) => digits.charAt(+digit)) : text,
  };
  const script = isOn(at(run, 'rPr', 'rtl')) ? -1 : 0;
  for (const type of ['delete', 'emphasis', 'strong'] as const)
    if (isOn(styles.property(run, EMPHASES[type].at(script) ?? ''))) node = { type, children: [node] };
  return node;
}

function imagesIn(figure: XmlElement, { keep }: Context): PhrasingContent[] {
  const shown = descendants(at(figure, 'Choice') ?? figure);
  const alt = shown.map((each) => valueOf(each, 'descr') ?? valueOf(each, 'alt')).find(Boolean) ?? '';
  // A text box's pictures come with its paragraphs.
  const inBox = new Set(descendants(figure, 'txbxContent').flatMap((box) => descendants(box)));
  return shown
    .filter((each) => /^(?:blip|imagedata)$/.test(each.local) && !inBox.has(each))
    .flatMap((picture) => {
      const url = keep(relationshipIds(picture)[0] ?? '');
      return url ? [{ type: 'image', url, alt }] : [];
    });
}

function loneOf({ element, shown }: Lone, context: Context): PhrasingContent[] {
  if (element?.local.endsWith('Reference')) {
    const identifier = context.call(element);
    return identifier ? [{ type: 'footnoteReference', identifier, label: identifier }] : [];
  }
  if (element?.local === 't') return [{ type: 'inlineCode', value: shown }];
  if (shown === '\n') return [{ type: 'break' }];
  if (shown) return [{ type: 'text', value: shown.replace(/\s/g, ' ') }];
  return element && element.local !== 'del' ? imagesIn(element, context) : [];
}

/** Joins neighbours of one kind, which Word keeps as separate runs. */
function merged(nodes: PhrasingContent[]): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (last?.type !== node.type || node.type === 'link') joined.push(node);
    else if ('value' in last && 'value' in node) last.value += node.value;
    else if ('children' in last && 'children' in node)
      for (const child of node.children) last.children.push(child);
    else joined.push(node);
  }
  return joined.flatMap((node) =>
    'children' in node ? spacesOutside({ ...node, children: merged(node.children) }) : [node],
  );
}

/** Word marks the spaces beside a word along with it. */
function spacesOutside(node: Extract<PhrasingContent, { children: unknown }>): PhrasingContent[] {
  const [first, last] = [node.children[0], node.children.at(-1)];
  const space = (present: boolean): PhrasingContent[] => (present ? [{ type: 'text', value: ' ' }] : []);
  const before = space(first?.type === 'text' && first.value !== (first.value = first.value.trimStart()));
  const after = space(last?.type === 'text' && last.value !== (last.value = last.value.trimEnd()));
  node.children = node.children.filter((child) => child.type !== 'text' || child.value);
  return [...before, ...(node.children.length > 0 ? [node] : []), ...after];
}

function nodesOf(contents: readonly Content[], context: Context): PhrasingContent[] {
  return contents.flatMap((content): PhrasingContent[] => {
    if (content.type === 'words') return [wordsOf(content, context)];
    if (content.type === 'lone') return loneOf(content, context);
    const children = nodesOf(content.children, context);
    const url = content.link && context.urlOf(content.link);
    return url ? [{ type: 'link', url, children }] : children;
  });
}

export function phrasingOf(contents: readonly Content[], context: Context): PhrasingContent[] {
  const nodes = merged(nodesOf(contents, context));
  const matters = (node: PhrasingContent) =>
    node.type === 'text' ? !!node.value.trim() : node.type !== 'break';
  const children = nodes.slice(Math.max(0, nodes.findIndex(matters)), nodes.findLastIndex(matters) + 1);
  const [trimmed] = spacesOutside({ type: 'strong', children }).filter((node) => node.type === 'strong');
  return trimmed?.children ?? [];
}
