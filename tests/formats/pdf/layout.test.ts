import { extract } from '#formats/pdf/extract';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { image, lines, makePdf, rule, text } from './make-pdf.js';

function print(node) {
  const inner = (separator = '') => node.children.map(print).join(separator);
  const printers = {
    text: () => node.value,
    inlineCode: () => `\`${node.value}\``,
    code: () => `code: ${node.value}`,
    break: () => '\n',
    image: () => '[picture]',
    emphasis: () => `_${inner()}_`,
    strong: () => `*${inner()}*`,
    heading: () => `${'#'.repeat(node.depth)} ${inner()}`,
    list: () => `${node.ordered ? 'ol' : 'ul'}(${inner('; ')})`,
    listItem: () => inner(' '),
    table: () => inner(' / '),
    tableRow: () => inner('|'),
    footnoteReference: () => `[^${node.identifier}]`,
    footnoteDefinition: () => `[^${node.identifier}]: ${inner()}`,
  };
  return (printers[node.type] ?? inner)();
}

async function read(pages, options = {}) {
  const extraction = await extract(makePdf(pages, options));
  return { ...extraction, blocks: extraction.structure.root.children.map(print) };
}
const blocksOf = async (...page) => (await read([page])).blocks;

/** Lines of running text, 25 characters each. */
const prose = (word, count) =>
  Array.from({ length: count }, (_, index) => `${word} line ${index} of`.padEnd(20, 'f') + ' text');
const row = (y, cells) => cells.flatMap((cell, index) => (cell ? [text(60 + 120 * index, y, cell)] : []));
const backwards = (words) => [...words].reverse().join('');

describe('reading order', () => {
  it.each([2, 3, 4])(
    'reads %i columns under a title, and joins the paragraph that runs through them',
    async (count) => {
      const columns = ['one', 'two', 'six', 'ten'].slice(0, count).map((word) => prose(word, 5));
      const title = text(20, 80, 'A Title Across All the Columns', { size: 20 });
      expect(
        await blocksOf(title, ...columns.map((column, index) => lines(20 + 140 * index, 120, column))),
      ).toEqual(['# A Title Across All the Columns', columns.flat().join(' ')]);
    },
  );

  it('goes by position where the columns were drawn out of order, or line by line', async () => {
    const [left, right] = [lines(60, 200, prose('one', 9)), lines(220, 200, prose('two', 9))];
    const expected = [[...prose('one', 9), ...prose('two', 9)].join(' ')];
    expect(await blocksOf(right, left)).toEqual(expected);
    expect(await blocksOf(left.flatMap((line, index) => [line, right[index]]))).toEqual(expected);
  });

  it.each([
    ['a page with a rotation', [], { rotate: 90 }],
    ['text drawn sideways', ['0 1 -1 0 800 0 cm'], {}],
    ['text drawn upside down', ['-1 0 0 -1 600 800 cm'], {}],
  ])('turns %s upright', async (_, turn, options) => {
    const { blocks } = await read([[turn, lines(60, 300, prose('one', 3))]], options);
    expect(blocks).toEqual([prose('one', 3).join(' ')]);
  });

  it('reads right-to-left columns from the right', async () => {
    const [first, second] = ['אחד', 'שני'].map((word) => Array(4).fill(`${word} הספינה יצאה מהנמל אלינו`));
    const page = [lines(320, 200, first.map(backwards)), lines(160, 200, second.map(backwards))];
    expect(await blocksOf(...page)).toEqual([[...first, ...second].join(' ')]);
  });

  it('joins Japanese lines with no space, and lists their ruby', async () => {
    const page = [
      text(60, 190, 'やまみち', { size: 5 }),
      lines(60, 200, ['山路を登りながらこう考', 'えた。']),
    ];
    const { blocks, exclusions } = await read([page]);
    expect(blocks).toEqual(['山路を登りながらこう考えた。']);
    expect(exclusions).toEqual([{ reason: 'ruby reading', text: 'やまみち' }]);
  });
});

describe('paragraphs', () => {
  it('reads a short rule on the baseline as an underscore, and one below it as none', async () => {
    const drawn = (y) => [text(60, 100, 'Set the max'), rule(115.5, 118.5, y), text(119, 100, 'size of it.')];
    expect(await blocksOf(drawn(99.8))).toEqual(['Set the max_size of it.']);
    expect(await blocksOf(drawn(101.5))).toEqual(['Set the max size of it.']);
  });

  it('start at an indent, and go on across pages past running heads and page numbers', async () => {
    const page = (number, body) => [text(60, 40, 'A Short Book'), body, text(300, 770, `${number}`)];
    const { blocks, exclusions } = await read([
      page(7, [
        lines(60, 100, [...prose('one', 2), 'and so this one ends too.']),
        text(75, 136, 'The second one goes on'),
      ]),
      page(8, lines(60, 100, ['over the page, and stops.'])),
    ]);
    expect(blocks).toEqual([
      `${prose('one', 2).join(' ')} and so this one ends too.`,
      'The second one goes on over the page, and stops.',
    ]);
    expect(exclusions.map((each) => `${each.reason}: ${each.text}`)).toEqual([
      'running head: A Short Book',
      'page number: 7',
      'running head: A Short Book',
      'page number: 8',
    ]);
  });

  it('keep a chapter heading that stands where a running head would', async () => {
    const page = (number) => [
      text(60, 60, `Chapter ${number}`, { size: 16 }),
      lines(60, 200, prose('one', 4)),
    ];
    const { blocks } = await read([1, 2, 3].map(page));
    expect(blocks.filter((block) => block.startsWith('#'))).toEqual([
      '# Chapter 1',
      '# Chapter 2',
      '# Chapter 3',
    ]);
  });

  it('lose the hyphens of line ends and their ligatures, and keep the hyphens of words', async () => {
    const page = lines(60, 200, [
      'A long-term and ﬁne plan is of consider-',
      'able use to people who take the very long-',
      'term view, as the people do in the Anglo-',
      'Saxon tales.',
    ]);
    expect(await blocksOf(page)).toEqual([
      'A long-term and fine plan is of considerable use to people who take the very long-term view, as the people do in the Anglo-Saxon tales.',
    ]);
  });

  it('join a drop cap to its word', async () => {
    const page = [
      text(60, 212, 'W', { size: 28 }),
      lines(75, 200, ['hen the boats came back in', 'we all went down to see it.']),
    ];
    expect(await blocksOf(...page)).toEqual(['When the boats came back in we all went down to see it.']);
  });

  it('keep the lines of verse', async () => {
    const verse = ['The sea is calm tonight,', 'The tide is full,', 'The moon lies fair'];
    const blocks = await blocksOf(
      text(60, 170, 'The poet stood at his window and looked at the coast of France.'),
      lines(60, 200, verse),
    );
    expect(blocks[1]).toBe(verse.join('\n'));
  });

  it('mend numbers and titles that loose setting splits, but not real spaces', async () => {
    const { blocks, mends } = await read([
      [
        text(60, 200, ['It cost 1', -120, '2,5', -120, '00 in 3 4 days.']),
        text(60, 240, ['N', -150, 'E', -150, 'W', -450, 'D', -150, 'A', -150, 'Y']),
      ],
    ]);
    expect(blocks).toEqual(['It cost 12,500 in 3 4 days.', 'NEW DAY']);
    expect(mends[0].before).toBe('It cost 1 2,5 00 in 3 4 days.');
  });
});

describe('structure', () => {
  it('has headings by size and weight, emphasis, nested lists and code', async () => {
    const blocks = await blocksOf(
      text(60, 170, 'Boats', { size: 18 }),
      text(60, 200, 'Care', { font: 'bold' }),
      [
        text(60, 220, 'Always'),
        text(95, 220, 'dry', { font: 'italic' }),
        text(115, 220, 'the sails before you fold them.'),
      ],
      [
        text(60, 250, '1. Wash'),
        text(80, 262, '• the deck'),
        text(80, 274, '• the hull'),
        text(60, 286, '2. Rest'),
      ],
      [text(60, 320, 'if (wet) {', { font: 'mono' }), text(70, 332, 'dry();', { font: 'mono' })],
    );
    expect(blocks).toEqual([
      '# Boats',
      '## Care',
      'Always _dry_ the sails before you fold them.',
      'ol(Wash ul(the deck; the hull); Rest)',
      'code: if (wet) {\n  dry();',
    ]);
  });

  it('links a footnote, and joins the sentence that it interrupts', async () => {
    const { blocks } = await read([
      [
        [
          text(60, 200, 'The whale'),
          text(105, 196, '1', { size: 6 }),
          text(113, 200, 'swam on to the far north and'),
        ],
        [text(60, 597, '1', { size: 5 }), text(64, 600, 'A sperm whale.', { size: 8 })],
      ],
      [text(60, 200, 'was not seen again.')],
    ]);
    expect(blocks).toEqual([
      'The whale[^1] swam on to the far north and was not seen again.',
      '[^1]: A sperm whale.',
    ]);
  });

  it('keeps a table with empty and wrapped cells', async () => {
    const blocks = await blocksOf(
      row(200, ['Ship', 'Crew', 'Fate']),
      rule(55, 400, 205),
      row(216, ['Pequod', '30', 'Sunk by a']),
      row(228, ['', '', 'white whale']),
      row(240, ['Rachel', '', 'Sailed home']),
    );
    expect(blocks).toEqual(['Ship|Crew|Fate / Pequod|30|Sunk by a white whale / Rachel||Sailed home']);
  });

  it('makes a table of contents a table, without its dots', async () => {
    const entries = ['Loomings', 'The Chapel', 'The Ship'].map(
      (title, index) => `${title.padEnd(50, '.')}${index + 3}`,
    );
    expect(await blocksOf(lines(60, 200, entries))).toEqual(['Loomings|3 / The Chapel|4 / The Ship|5']);
  });

  it('keeps a formula out of the prose', async () => {
    const blocks = await blocksOf(
      text(60, 200, 'Suppose that'),
      [text(125, 200, 'x', { font: 'math' }), text(130, 196, '2', { size: 7 }), text(138, 200, '= 4')],
      text(158, 200, 'holds here.', { font: 'italic' }),
    );
    expect(blocks).toEqual(['Suppose that `x² = 4` _holds here._']);
  });

  it('carries a picture over in its place, with the words on it', async () => {
    const { blocks, structure } = await read([
      [
        text(60, 180, 'Here is a map.'),
        image(60, 200, 200, 100),
        text(100, 250, 'North Sea'),
        text(60, 330, 'Figure 1: The map.'),
      ],
    ]);
    expect(blocks).toEqual(['Here is a map.', '[picture]', 'North Sea', 'Figure 1: The map.']);
    const [{ bytes, mediaType }] = structure.images.values();
    expect([mediaType, Buffer.from(bytes).toString('latin1', 1, 4)]).toEqual(['image/png', 'PNG']);
  });

  it('holds every word once, wherever the words stand', async () => {
    const place = fc.record({
      x: fc.integer({ min: 1, max: 9 }),
      y: fc.integer({ min: 2, max: 25 }),
      size: fc.constantFrom(6, 10, 10, 10, 14),
      font: fc.constantFrom('roman', 'roman', 'bold', 'mono', 'math'),
      before: fc.constantFrom('', '', '• ', '1. '),
    });
    const page = fc.uniqueArray(place, {
      minLength: 1,
      maxLength: 60,
      size: 'max',
      selector: ({ x, y }) => `${x} ${y}`,
    });
    const property = fc.asyncProperty(fc.array(page, { minLength: 1, maxLength: 3 }), async (pages) => {
      let count = 0;
      const draw = ({ x, y, before, ...style }) => text(55 * x, 13 * y, `${before}w${++count}w`, style);
      const { blocks, exclusions } = await read(pages.map((places) => places.map(draw)));
      const found = [...blocks, ...exclusions.map((each) => each.text)].join(' ').match(/w\d+w/g);
      expect([found.length, new Set(found).size]).toEqual([count, count]);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
