import { oneLine } from '#contracts';
import type { Nodes } from 'mdast';
import { toString } from 'mdast-util-to-string';
import type { Structure } from '../format.js';

export function nodesOfType<Type extends Nodes['type']>(
  node: Nodes,
  type: Type,
): Extract<Nodes, { type: Type }>[] {
  const below = 'children' in node ? node.children.flatMap((child) => nodesOfType(child, type)) : [];
  return node.type === type ? [node as Extract<Nodes, { type: Type }>, ...below] : below;
}

/** What a new file shows before the work itself, because the work does not show it already. */
export function openingOf({
  root,
  cover,
  title,
  author,
}: Structure): Pick<Structure, 'cover' | 'title' | 'author'> {
  const start = oneLine(
    root.children
      .slice(0, 20)
      .map((node) => toString(node))
      .join(' '),
  ).toLowerCase();
  const unlessShown = (text?: string) =>
    text && !start.includes(oneLine(text).toLowerCase()) ? text : undefined;
  return {
    cover: cover && !nodesOfType(root, 'image').some(({ url }) => url === cover) ? cover : undefined,
    title: unlessShown(title),
    author: unlessShown(title) && unlessShown(author),
  };
}
