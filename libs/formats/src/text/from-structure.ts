import { oneLine } from '#contracts';
import type { List, Nodes, Parents, Table } from 'mdast';
import type { Structure } from '../format.js';
import { openingOf } from './opening.js';

const joined = (parent: Parents, gap: string) => parent.children.map(print).filter(Boolean).join(gap);
const hang = (marker: string, text: string) =>
  marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);

function printList({ children, ordered, start }: List): string {
  return children
    .map((item, at) => {
      const box = typeof item.checked === 'boolean' ? `[${item.checked ? 'x' : ' '}] ` : '';
      return hang(ordered ? `${(start ?? 1) + at}. ` : '- ', box + joined(item, '\n'));
    })
    .join('\n');
}

function printTable(table: Table): string {
  const rows = table.children.map((row) => row.children.map((cell) => oneLine(print(cell))));
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  const padded = (cell: string, at: number) => cell.padEnd(Math.min(40, widths[at] ?? 0));
  return rows.map((row) => row.map(padded).join(' | ').trimEnd()).join('\n');
}

function print(node: Nodes): string {
  switch (node.type) {
    case 'root':
      return joined(node, '\n\n');
    case 'heading': {
      const title = oneLine(joined(node, ''));
      return (
        title && `${title}\n${(node.depth === 1 ? '=' : '-').repeat(Math.max(3, Math.min(72, title.length)))}`
      );
    }
    case 'blockquote':
      return hang('    ', joined(node, '\n\n'));
    case 'code':
      return hang('    ', node.value);
    case 'list':
      return printList(node);
    case 'table':
      return printTable(node);
    case 'thematicBreak':
      return '* * *';
    case 'break':
      return '\n';
    case 'emphasis':
    case 'strong':
      return joined(node, '').replace(/\S(?:.*\S)?/s, node.type === 'strong' ? '*$&*' : '_$&_');
    case 'link': {
      const label = joined(node, '');
      const leadsOut = /^(?:https?|ftp|mailto):/i.test(node.url) && !node.url.endsWith(label);
      return leadsOut ? `${label} (${node.url})` : label;
    }
    case 'image':
      return node.alt ? `[${node.alt}]` : '';
    case 'footnoteReference':
      return `[${node.label ?? node.identifier}]`;
    case 'footnoteDefinition':
      return hang(`[${node.label ?? node.identifier}] `, joined(node, '\n\n'));
    case 'text':
    case 'inlineCode':
      return node.value.replaceAll('\n', ' ');
    default:
      return 'children' in node ? joined(node, '') : '';
  }
}

export function textFromStructure(structure: Structure): Uint8Array {
  const { title, author } = openingOf(structure);
  return Buffer.from(`${[title, author, print(structure.root)].filter(Boolean).join('\n\n')}\n`);
}
