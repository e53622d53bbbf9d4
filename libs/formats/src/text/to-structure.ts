import { oneLine } from '#contracts';
import type { PhrasingContent, RootContent } from 'mdast';
import type { Source, Structure } from '../format.js';
import { type Block, isUnderline, layoutOf, type Paragraph } from './layout.js';
import { LIST_MARKER, printLines } from './lines.js';
import { withAddresses } from './phrase.js';
import { openTextFile } from './text-file.js';

const UNDERSCORED = /(?<![\p{L}\p{N}_])_([^_\s](?:[^_]*[^_\s])?)_(?![\p{L}\p{N}_])/u;

function linked(line: string): PhrasingContent[] {
  return withAddresses(line, (address) => address).flatMap((piece): PhrasingContent[] => {
    if (piece.type === 'text') return piece.text ? [{ type: 'text', value: piece.text }] : [];
    const url = piece.mark.replace(/^www/i, 'https://$&');
    return [{ type: 'link', url, children: [{ type: 'text', value: piece.mark }] }];
  });
}

function phrasingOf(text: string): PhrasingContent[] {
  return text.split(UNDERSCORED).flatMap((stretch, at): PhrasingContent[] => {
    const children = stretch
      .split('\n')
      .flatMap((line, index): PhrasingContent[] =>
        index ? [{ type: 'break' }, ...linked(line)] : linked(line),
      );
    return at % 2 ? [{ type: 'emphasis', children }] : children;
  });
}

function nodeOf({ kind, text }: Paragraph): RootContent {
  if (kind === 'heading') return { type: 'heading', depth: 1, children: phrasingOf(oneLine(text)) };
  if (kind === 'wordless' && /^[-*_=~#•·⁂\s]+$/.test(text)) return { type: 'thematicBreak' };
  return { type: 'paragraph', children: phrasingOf(text) };
}

function nodesOf({ role, lines, paragraphs }: Block): RootContent[] {
  if (role === 'boilerplate')
    return printLines(lines)
      .split(/\n\s*\n/)
      .map(oneLine)
      .filter(Boolean)
      .map((text) => ({ type: 'paragraph', children: linked(text) }));
  const nodes: RootContent[] = [];
  paragraphs.forEach((paragraph, at) => {
    if (isUnderline(paragraph) && paragraphs[at - 1]?.kind === 'heading') return;
    // A lone marker is as likely the dash of a line of dialogue.
    const mayList = paragraphs.length > 1 && paragraph.kind !== 'wordless';
    const marker = mayList ? LIST_MARKER.exec(paragraph.text)?.[0] : undefined;
    if (!marker) return void nodes.push(nodeOf(paragraph));
    const ordered = /^\w/.test(marker);
    let list = nodes.at(-1);
    if (list?.type !== 'list' || list.ordered !== ordered)
      nodes.push(
        (list = { type: 'list', ordered, start: parseInt(marker) || null, spread: false, children: [] }),
      );
    const children = phrasingOf(paragraph.text.slice(marker.length));
    list.children.push({ type: 'listItem', children: [{ type: 'paragraph', children }] });
  });
  return nodes;
}

export function textToStructure(source: Source): Structure {
  const { blocks, about } = layoutOf(openTextFile(source).text);
  return { ...about, root: { type: 'root', children: blocks.flatMap(nodesOf) }, images: new Map() };
}
