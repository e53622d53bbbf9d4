import { isRightToLeft } from '#contracts';
import Slugger from 'github-slugger';
import type { Element, ElementContent } from 'hast';
import type { FootnoteDefinition, FootnoteReference, Html, Parents } from 'mdast';
import { type State, toHast } from 'mdast-util-to-hast';
import { unescapeUrl } from '../addresses.js';
import type { Structure } from '../format.js';
import { escapeAttribute, escapeXml } from '../xml/index.js';
import { element, elementsOf, plainOf, text } from './hast.js';
import { parseHtml } from './parse.js';
import { toMdast } from './to-mdast.js';

export const STYLE = `body { line-height: 1.45; }
img { max-width: 100%; }
pre { white-space: pre-wrap; }
table { border-collapse: collapse; margin: 1em 0; }
th, td { border: 1px solid #999; padding: 0.2em 0.5em; }
aside { font-size: 0.9em; }
`;

/** A structure as HTML elements, in which headings and notes have ids. */
export interface Body {
  title: string;
  blocks: ElementContent[];
  /** By id, in the order of their numbers. */
  notes: Map<string, Element>;
}

export function depthOf(node: ElementContent): number | undefined {
  return node.type === 'element' && /^h[1-6]$/.test(node.tagName) ? Number(node.tagName[1]) : undefined;
}

/** Raw HTML is rebuilt from its text and structure, as it need be neither valid nor safe. */
function rawHtml(state: State, { value }: Html, parent: Parents | undefined): ElementContent[] {
  if (/^<br\s*\/?>$/i.test(value)) return [element('br', {})];
  const { children } = toMdast(
    [{ path: '', root: parseHtml(value, 'A block of HTML').root }],
    (_, src) => src,
  );
  const inFlow = !parent || ['root', 'blockquote', 'listItem', 'footnoteDefinition'].includes(parent.type);
  return children.flatMap((node) =>
    !inFlow && node.type === 'paragraph' ? state.all(node) : (state.one(node, undefined) ?? []),
  );
}

function convert({ root }: Structure): Omit<Body, 'title'> {
  const numbers = new Map<string, number>();
  const contents = new Map<string, ElementContent[]>();
  const handlers = {
    html: rawHtml,
    footnoteReference(_: State, { identifier }: FootnoteReference) {
      const key = identifier.toLowerCase();
      const known = numbers.get(key);
      const number = known ?? numbers.size + 1;
      numbers.set(key, number);
      const id = known ? undefined : `call_${number}`;
      const call = element('a', { id, href: `#note_${number}`, role: 'doc-noteref' }, [text(`${number}`)]);
      return element('sup', {}, [call]);
    },
    footnoteDefinition(state: State, node: FootnoteDefinition) {
      contents.set(node.identifier.toLowerCase(), state.all(node));
      return undefined;
    },
  };
  const tree = toHast(root, { handlers });
  for (const key of contents.keys()) if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
  const notes = new Map<string, Element>();
  for (const [key, number] of numbers) {
    const content = contents.get(key);
    if (!content) continue;
    const [first] = content;
    const opening = first?.type === 'element' && first.tagName === 'p' ? first.children : content;
    opening.unshift(element('a', { href: `#call_${number}` }, [text(`${number}`)]), text(' '));
    notes.set(`note_${number}`, element('aside', { id: `note_${number}`, role: 'doc-footnote' }, content));
  }
  return {
    blocks: tree.type === 'root' ? tree.children.filter((node) => node.type !== 'doctype') : [],
    notes,
  };
}

export function bodyOf(structure: Structure): Body {
  const { blocks, notes } = convert(structure);
  const headings = elementsOf(blocks).filter(depthOf);
  const slugger = new Slugger();
  for (const id of notes.keys()) for (const taken of [id, id.replace('note', 'call')]) slugger.slug(taken);
  for (const heading of headings)
    heading.properties.id = slugger.slug(plainOf(heading).trim()) || slugger.slug('part');
  const title = [structure.title, ...headings.slice(0, 1).map(plainOf)].find((each) => each?.trim());
  return { title: title ?? 'Untitled', blocks, notes };
}

interface Targets {
  /** Where a link leads, or undefined to leave its words alone. */
  link(href: string): string | undefined;
  /** Where a picture is, or undefined to put its description in its place. */
  image(src: string): string | undefined;
}

/** Points links and pictures at their places in the new file. */
export function retarget(nodes: readonly ElementContent[], targets: Targets): void {
  for (const node of elementsOf(nodes)) {
    const { href, src, alt, id } = node.properties;
    if (node.tagName === 'a') {
      // Links cannot nest, and the inner one is a note's call.
      const holdsLink = elementsOf(node.children).some(({ tagName }) => tagName === 'a');
      node.properties.href = holdsLink ? undefined : targets.link(String(href));
      if (!node.properties.href) Object.assign(node, element('span', { id }, node.children));
    } else if (node.tagName === 'img') {
      node.properties = { ...node.properties, src: targets.image(String(src)), alt: alt ?? '' };
      if (!node.properties.src) Object.assign(node, element('span', {}, [text(String(alt ?? ''))]));
    }
  }
}

/** A structure's pictures, by their addresses as they come out of the conversion. */
export function imageFinder({ images }: Structure): (src: string) => string | undefined {
  const keys = new Map([...images.keys()].map((key) => [unescapeUrl(key), key]));
  return (src) => keys.get(unescapeUrl(src));
}

export function pageOf(page: {
  title: string;
  language?: string;
  root?: string;
  head: string;
  body: string;
}): string {
  const { language } = page;
  const tags = language
    ? ` lang="${escapeAttribute(language)}"${isRightToLeft(language) ? ' dir="rtl"' : ''}`
    : '';
  return `<!DOCTYPE html>
<html${page.root ?? ''}${tags}>
<head>
<meta charset="utf-8"/>
<title>${escapeXml(page.title)}</title>
${page.head}
</head>
<body>
${page.body}
</body>
</html>
`;
}
