import type { Link, Nodes, PhrasingContent, Root, RootContent, Text } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown, type Handle } from 'mdast-util-to-markdown';
import { webAddress } from './citations.js';

/**
 * Liquid reads a post before Markdown does and knows no backslash, and kramdown has syntax that CommonMark lacks
 * (attribute lists, mathematics, definitions). A character reference is text to all three.
 */
const ACTIVE = [...'{}<>&|$~^@'];
const ENCODED = [...ACTIVE, ':'];

const reference = (character: string) => `&#${character.codePointAt(0)};`;
const withoutControls = (value: string) => value.toWellFormed().replace(/[^\P{Cc}\n\t]/gu, ' ');
const asCode = (value: string) => withoutControls(value).replace(/[^\p{L}\p{N} .,]/gu, reference);

export const text = (value: string): Text => ({ type: 'text', value });

/** Only a web address becomes a link. */
export function link(address: string, children: PhrasingContent[]): PhrasingContent[] {
  const url = webAddress(address);
  return url ? [{ type: 'link', url: url.href, children }] : children;
}

/** Leaves no node whose content is written out as it came. */
function defuse(node: RootContent, parent: Nodes, noteNumber: (label: string) => string): RootContent[] {
  const block = (child: PhrasingContent): RootContent[] =>
    ['root', 'blockquote', 'listItem', 'footnoteDefinition'].includes(parent.type)
      ? [{ type: 'paragraph', children: [child] }]
      : [child];
  const children = (
    'children' in node ? node.children.flatMap((child) => defuse(child, node, noteNumber)) : []
  ) as never[];
  switch (node.type) {
    case 'html':
      return block(text(node.value));
    case 'code':
      return [{ type: 'html', value: `<pre><code>${asCode(node.value)}</code></pre>` }];
    case 'inlineCode':
      return [{ type: 'html', value: `<code>${asCode(node.value)}</code>` }];
    case 'break':
      return [{ type: 'html', value: '<br>' }];
    case 'link':
      return link(node.url, children);
    case 'image':
      return link(node.url, [text(node.alt || node.url)]);
    case 'definition':
      return [];
    case 'footnoteReference':
      return [{ type: node.type, identifier: noteNumber(node.identifier) }];
    case 'footnoteDefinition':
      return [{ type: node.type, identifier: noteNumber(node.identifier), children }];
    default:
      return ['children' in node ? { ...node, children } : node];
  }
}

const writeText: Handle = (node: Text, _parent, state, info) =>
  state.safe(
    withoutControls(node.value).replace(/[\s\u0085]+/g, (space) =>
      /[\n\t\u2028\u2029]/.test(space) ? ' ' : space,
    ),
    { ...info, encode: ENCODED },
  );

const writeLink: Handle = (node: Link, _parent, state, info) => {
  const url = node.url.replace(
    /[(){}|$`\\"'*[\]]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const exit = state.enter('label');
  const label = state.containerPhrasing(node, { ...info, before: '[', after: ']' });
  exit();
  return `[${label}](${url})`;
};

/** Markdown for Jekyll in which every character of the tree's text is only text. */
export function inertMarkdown(root: Root): string {
  const notes = new Map<string, string>();
  const noteNumber = (label: string) =>
    notes.get(label) ?? notes.set(label, String(notes.size + 1)).get(label)!;
  return toMarkdown(
    { type: 'root', children: root.children.flatMap((node) => defuse(node, root, noteNumber)) },
    {
      bullet: '-',
      listItemIndent: 'tab',
      extensions: [gfmToMarkdown({ tablePipeAlign: false })],
      unsafe: [...ACTIVE.map((character) => ({ character })), { character: ':', atBreak: true }],
      handlers: { text: writeText, link: Object.assign(writeLink, { peek: () => '[' }) },
    },
  );
}
