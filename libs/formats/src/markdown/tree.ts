import { decodeHTML } from 'entities/decode';
import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { refuseExtremeNesting } from './depth.js';
import { type Field, fieldsOf, TRANSLATED_KEYS } from './front-matter.js';
import { applyMasks, findMasks } from './masks.js';
import { dialect, FRONT_MATTER, withLineFeeds } from './syntax.js';
import { HTML_MARKUP } from './tags.js';

const FILLER = '\ue000';

/** The text as mdast, without its template tags. */
export function treeOf(name: string, source: string): Root {
  const text = withLineFeeds(source);
  const machinery = findMasks(text).filter(({ role }) => role !== 'math' && role !== 'shortcut');
  const masked = applyMasks(text, machinery, FILLER);
  refuseExtremeNesting(name, masked);
  const root = fromMarkdown(masked, {
    extensions: dialect(),
    mdastExtensions: [gfmFromMarkdown(), frontmatterFromMarkdown([...FRONT_MATTER])],
  });
  const unmask = (node: Nodes): void => {
    const { start, end } = node.position ?? {};
    if ((node.type === 'code' || node.type === 'inlineCode') && node.value.includes(FILLER)) {
      const [plain] = fromMarkdown(text.slice(start?.offset, end?.offset)).children;
      const code = plain?.type === 'paragraph' ? plain.children[0] : plain;
      if (code && 'value' in code) node.value = code.value;
    }
    if ('value' in node) node.value = node.value.replaceAll(FILLER, '');
    if ('url' in node) node.url = node.url.replaceAll(FILLER, '');
    if ('alt' in node) node.alt = node.alt?.replaceAll(FILLER, '');
    if ('lang' in node) node.lang = node.lang?.replaceAll(FILLER, '');
    if ('children' in node) node.children.forEach(unmask);
  };
  if (machinery.length > 0) unmask(root);
  return root;
}

export function fieldsIn({ children: [first] }: Root): Field[] {
  const isFrontMatter = first && FRONT_MATTER.some((type) => type === first.type);
  return isFrontMatter && 'value' in first ? fieldsOf(first.type, first.value) : [];
}

function seenIn(node: Nodes): string {
  switch (node.type) {
    case 'root': {
      const fields = fieldsIn(node).filter(({ key }) => TRANSLATED_KEYS.includes(key));
      return [...fields.map(({ value }) => value), ...node.children.map(seenIn)].join('\n');
    }
    case 'text':
    case 'inlineCode':
      return node.value;
    case 'code':
      return `${node.value}\n`;
    case 'html':
      return decodeHTML(node.value.replace(HTML_MARKUP, ' '));
    case 'image':
    case 'imageReference':
      return ` ${node.alt ?? ''} `;
    case 'paragraph':
    case 'heading':
    case 'tableCell':
      return `${node.children.map(seenIn).join('')}\n`;
    default:
      return 'children' in node ? node.children.map(seenIn).join('') : '\n';
  }
}

export function visibleTextOf(name: string, text: string): string {
  return seenIn(treeOf(name, text));
}
