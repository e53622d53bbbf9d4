import { collapseSpaces } from '#contracts';
import { SHADES, type Report, type Shade, type Table } from './content.js';

const MARKS: Record<Shade, string> = {
  approved: '·',
  reused: '=',
  repaired: 'r',
  unverified: '?',
  rejected: 'X',
};

const escape = (text: string) => collapseSpaces(text).replace(/[\\`*_[\]<>|&~#]/g, '\\$&');
const row = (cells: string[]) => `| ${cells.map(escape).join(' | ')} |`;

function tableMarkdown({ title, note, columns, rows }: Table): string[] {
  const lines = [row(columns), row(columns.map(() => '---')), ...rows.map(row)];
  return [`## ${title}`, ...(note ? [escape(note)] : []), lines.join('\n')];
}

export function reportMarkdown({ title, published, verdict, summary, file, strip, tables }: Report): string {
  const marks = strip.map(({ shade }) => MARKS[shade]).join('');
  const paragraphs = [
    `# ${escape(verdict)}`,
    ...[title, ...summary].map(escape),
    `${published ? 'The file' : 'In quarantine, not for use'}: [${escape(file)}](<${encodeURIComponent(file)}>)`,
    [
      '```',
      ...(marks.match(/.{1,80}/g) ?? []),
      '',
      SHADES.map((shade) => `${MARKS[shade]} ${shade}`).join('   '),
      '```',
    ].join('\n'),
    ...tables.flatMap(tableMarkdown),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
