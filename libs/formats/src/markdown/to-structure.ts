import { knownTag } from '#contracts';
import type { Parent, RootContent, Table } from 'mdast';
import { toString } from 'mdast-util-to-string';
import type { Source, Structure } from '../format.js';
import { parseHtml } from '../html/parse.js';
import { toMdast } from '../html/to-mdast.js';
import { nodesOfType } from '../text/opening.js';
import { openTextFile } from '../text/text-file.js';
import { LANGUAGE_KEYS, valueOf } from './front-matter.js';
import { nameOf } from './tags.js';
import { fieldsIn, treeOf } from './tree.js';

const HOLDS_BLOCKS = ['root', 'blockquote', 'listItem', 'footnoteDefinition'];

function fromHtml(html: string, name: string): RootContent[] {
  return toMdast([{ path: '', root: parseHtml(html, name).root }], (_, src) => src).children;
}

/** Inline tags come one by one. Those that mdast has a node for take their content with them. */
function foldTags(nodes: RootContent[], name: string): RootContent[] {
  const folded: RootContent[] = [];
  const open: { tag: string; children: RootContent[] }[] = [];
  for (const node of nodes) {
    const into = open.at(-1)?.children ?? folded;
    if (node.type !== 'html') into.push(node);
    else if (nameOf(node.value) === 'br') into.push({ type: 'break' });
    else if (node.value.startsWith('</')) {
      if (open.at(-1)?.tag === nameOf(node.value)) open.pop();
    } else {
      const [paragraph] = fromHtml(`${node.value}x`, name);
      const made = paragraph?.type === 'paragraph' ? paragraph.children[0] : undefined;
      if (made?.type === 'image') into.push(made);
      if (!made || !('children' in made) || open.length > 8) continue;
      into.push(made);
      open.push({ tag: nameOf(node.value), children: (made.children = []) });
    }
  }
  return folded;
}

/** Cells beyond the header's are units too, and a table is as wide as its header. */
function widenHeader(table: Table): void {
  const width = table.children.reduce((most, row) => Math.max(most, row.children.length), 0);
  const cells = table.children[0]?.children ?? [];
  while (cells.length < width) cells.push({ type: 'tableCell', children: [] });
  table.align = cells.map((_, column) => table.align?.[column] ?? null);
}

export function markdownToStructure(source: Source): Structure {
  const { text } = openTextFile(source);
  const root = treeOf(source.name, text);
  const fields = fieldsIn(root);
  const definitions = new Map(
    nodesOfType(root, 'definition')
      .reverse()
      .map((each) => [each.identifier, each]),
  );
  const images: Structure['images'] = new Map();

  /** Only pictures that are in the file itself come along. */
  function keyFor(url: string): string {
    const [start, mediaType] = /^data:(image\/[\w.+-]+);base64,/.exec(url) ?? [];
    if (!start || !mediaType) return url;
    const key = `image-${images.size + 1}.${/\/(\w+)/.exec(mediaType)?.[1]}`;
    images.set(key, { mediaType, bytes: Buffer.from(url.slice(start.length), 'base64') });
    return key;
  }

  function resolved(node: RootContent): RootContent {
    if (node.type !== 'linkReference' && node.type !== 'imageReference') return node;
    const { url = '', title } = definitions.get(node.identifier) ?? {};
    if (node.type === 'linkReference') return { type: 'link', url, title, children: node.children };
    return { type: 'image', url, title, alt: node.alt };
  }

  function simplify(parent: Parent): void {
    const content = HOLDS_BLOCKS.includes(parent.type)
      ? parent.children.flatMap((node) => (node.type === 'html' ? fromHtml(node.value, source.name) : [node]))
      : foldTags(parent.children, source.name);
    parent.children = content.filter(({ type }) => !/^(?:definition|yaml|toml)$/.test(type)).map(resolved);
    for (const node of parent.children) {
      if (node.type === 'image') node.url = keyFor(node.url);
      if (node.type === 'table') widenHeader(node);
      if ('children' in node) simplify(node);
    }
  }

  simplify(root);
  const [top, ...others] = root.children.filter((node) => node.type === 'heading');
  // One of several is the title of a chapter, not of the work.
  const isTitle = top?.depth === 1 && others.every(({ depth }) => depth > 1);
  return {
    title: valueOf(fields, ['title']) ?? (isTitle ? toString(top) : undefined),
    author: valueOf(fields, ['author']),
    language: knownTag(valueOf(fields, LANGUAGE_KEYS) ?? ''),
    root,
    images,
  };
}
