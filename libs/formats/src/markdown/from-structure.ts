import type { Image, Root } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { defaultHandlers, type Handle, toMarkdown } from 'mdast-util-to-markdown';
import { stringify } from 'yaml';
import type { Structure } from '../format.js';
import { openingOf } from '../text/opening.js';

export function markdownFromStructure(structure: Structure): Uint8Array {
  const { title, author, language, root, images } = structure;
  const { cover } = openingOf(structure);
  const image: Handle = (node: Image, ...rest) => {
    const file = images.get(node.url);
    const url = file
      ? `data:${file.mediaType};base64,${Buffer.from(file.bytes).toString('base64')}`
      : node.url;
    return defaultHandlers.image({ ...node, url }, ...rest);
  };
  const front: Root['children'] = cover
    ? [{ type: 'paragraph', children: [{ type: 'image', url: cover }] }]
    : [];
  const body = toMarkdown(
    { type: 'root', children: front.concat(root.children) },
    {
      bullet: '-',
      extensions: [gfmToMarkdown({ tablePipeAlign: false })],
      handlers: { image },
      // What the reader would take for a template tag, a formula or a definition's marker.
      unsafe: [
        { before: '\\{', character: '{' },
        { before: '\\{', character: '%' },
        { character: '$', after: '[^\\d ]', inConstruct: 'phrasing' },
        { atBreak: true, character: ':' },
      ],
    },
  );
  const fields = { title, author, lang: language };
  const frontMatter = Object.values(fields).some(Boolean)
    ? `---\n${stringify(fields, { lineWidth: 0 })}---\n\n`
    : '';
  return Buffer.from(frontMatter + body);
}
