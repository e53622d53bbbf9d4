import { convert, formatByExtension } from '#formats';
import { makePdf, text } from '../../tests/formats/pdf/make-pdf.js';
import { sentences, srt } from '../../tests/support/film.js';

const PARAGRAPHS_A_PAGE = 20;
let seed = 1000;

function pdfOf(lines) {
  const pages = Array.from({ length: Math.ceil(lines.length / PARAGRAPHS_A_PAGE) }, (_, page) =>
    lines
      .slice(page * PARAGRAPHS_A_PAGE, (page + 1) * PARAGRAPHS_A_PAGE)
      .map((line, i) => text(40, 90 + i * 32, line, { size: 7 })),
  );
  return makePdf(pages, { natural: true });
}

/** A file that no other call gives, and a project of its own, so that nothing is reused. */
export async function inputOf(id, size) {
  const lines = sentences(size, ++seed);
  const format = formatByExtension(id);
  const chapters = lines.map((line, i) => (i % 50 === 0 ? `# ${line}` : line)).join('\n\n');
  const source =
    format.family === 'subtitles'
      ? { name: 'in.srt', bytes: Buffer.from(srt(lines)) }
      : { name: 'in.md', bytes: Buffer.from(chapters) };
  const { bytes } = id === 'pdf' ? pdfOf(lines) : await convert(source, format, 'en');
  return { lines, bytes, name: `in${seed}.${format.extensions[0]}`, project: `p${seed}` };
}

export const requestFor = ({ url }, project, preset = 'fast') => ({
  to: 'nl',
  baseUrl: url,
  model: 'simulator',
  preset,
  project,
});

export const RELEASE = { release: 'folder', title: 'The Harbour', author: 'Anonymous' };

/** A term for every ten units. */
export const termsOf = ({ lines }) =>
  lines.slice(0, lines.length / 10).map((source) => ({ source, target: source.toUpperCase() }));

/** An XLIFF with its commonest word changed once in each unit that has it, which makes a proposal. */
export function corrected(xliff) {
  const TARGET = /(?<=<target[^>]{0,80}>)[^<]+/g;
  const counts = new Map();
  for (const word of xliff
    .match(TARGET)
    .join(' ')
    .match(/\b[a-z]+\b/g))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const [[commonest]] = [...counts].sort((a, b) => b[1] - a[1]);
  return xliff.replace(TARGET, (text) => text.replace(new RegExp(`\\b${commonest}\\b`), '$&e'));
}

/** A field that is a `{ name, bytes }` becomes a file. */
export function formOf(fields) {
  const form = new FormData();
  for (const [field, value] of Object.entries(fields))
    form.set(field, value.bytes ? new File([value.bytes], value.name) : value);
  return form;
}
