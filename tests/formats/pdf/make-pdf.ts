/** A small PDF writer. Places are in points from the top left of a page 600 wide and 800 high. */
const FONTS = {
  roman: 'Times-Roman',
  bold: 'Times-Bold',
  italic: 'Times-Italic',
  mono: 'Courier',
  math: 'CMMI10',
};

export const text = (x, y, words, style = {}) => ({ x, y, words, size: 10, font: 'roman', ...style });
export const lines = (x, y, all, style = {}) =>
  all.map((words, index) => text(x, y + index * 1.2 * (style.size ?? 10), words, style));
export const rule = (left, right, y) => `${left} ${800 - y} m ${right} ${800 - y} l S`;
export const image = (x, y, width, height) =>
  `q ${width} 0 0 ${height} ${x} ${800 - y - height} cm BI /W 2 /H 1 /CS /RGB /BPC 8 /F /AHx ID ff00000000ff> EI Q`;

const stream = (content, entries = '') =>
  `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`;
const hex = (number, digits) => number.toString(16).padStart(digits, '0');

/**
 * Each page is a list of texts and raw operators. A text's `words` may be a list of strings and moves, as TJ takes.
 * Every glyph is half an em wide, so that tests can tell where a line ends; `natural` uses the fonts' own widths.
 */
export function makePdf(pages, { rotate = 0, trailer = '', natural = false, jpeg = undefined } = {}) {
  const foreign = [];
  const codeOf = (character) => {
    if (character < '\x7f') return character.charCodeAt(0);
    if (!foreign.includes(character)) foreign.push(character);
    return 128 + foreign.indexOf(character);
  };
  const show = (piece) =>
    typeof piece === 'number' ? piece : `<${[...piece].map((each) => hex(codeOf(each), 2)).join('')}>`;
  const draw = (item) =>
    typeof item === 'string'
      ? item
      : `BT /${item.font} ${item.size} Tf ${item.x} ${800 - item.y} Td [${[item.words].flat().map(show).join(' ')}] TJ ET`;
  const contents = pages.map((page) => page.flat(2).map(draw).join('\n'));

  const mapped = foreign.map((each, index) => `<${hex(128 + index, 2)}> <${hex(each.charCodeAt(0), 4)}>`);
  const widths = `/FirstChar 32 /LastChar 255 /Widths [${'500 '.repeat(224)}] /ToUnicode 3 0 R`;
  const fonts = Object.entries(FONTS).map(
    ([key, name]) => `/${key} << /Type /Font /Subtype /Type1 /BaseFont /${name} ${natural ? '' : widths} >>`,
  );
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${6 + 2 * index} 0 R`).join(' ')}] >>`,
    stream(
      `begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <20> <7e> <0020> endbfrange ${mapped.length} beginbfchar ${mapped.join(' ')} endbfchar endcmap`,
    ),
    `<< /Font << ${fonts.join(' ')} >> /XObject << /scan 5 0 R >> >>`,
    jpeg
      ? stream(
          jpeg.bytes.toString('latin1'),
          `/Subtype /Image /Width ${jpeg.width} /Height ${jpeg.height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`,
        )
      : 'null',
    ...contents.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Rotate ${rotate} /Resources 4 0 R /Contents ${7 + 2 * index} 0 R >>`,
      stream(content),
    ]),
  ];
  let file = '%PDF-1.4\n';
  const offsets = objects.map((object, index) => {
    const offset = file.length;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  file += `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n${offsets.join('')}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return { name: 'book.pdf', bytes: new Uint8Array(Buffer.from(file, 'latin1')) };
}
