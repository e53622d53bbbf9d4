import { keepsPlaceholders, parseInline, plainText, printInline } from '#contracts';
import { detectFormat, formats } from '#formats';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { contentsOf, samplesOf } from './samples.js';

const suites = [];
for (const format of formats) suites.push({ id: format.id, format, samples: await samplesOf(format) });

const squeeze = (text) => text.replace(/[\s\p{Cf}]/gu, '');
const seen = (text, unit) => squeeze(plainText(text, unit.shown));

/** Text that means something in one format or another. */
const HOSTILE = [
  ...[
    '\n',
    '\n\n',
    '\r\n',
    ' ',
    '\t',
    '    ',
    '7',
    '\n2\n',
    'word',
    'é',
    '日本語',
    'שלום',
    '😀',
    '"',
    "'",
    ',',
    '$&',
  ],
  ...[
    '-->',
    '\n00:00:01,000 --> 00:00:02,000\n',
    '\n0:00:01.000,0:00:02.000\n',
    '[00:01.00]',
    '<00:01.00>',
    '[ti:x]',
  ],
  ...[
    '\nNOTE ',
    '\nWEBVTT\n',
    '{\\an8}',
    '{',
    '}',
    '\\',
    '\\N',
    '\\h',
    '\nDialogue: 0,0:00:01.00,0:00:02.00,',
  ],
  ...[
    '<i>',
    '</i>',
    '<',
    '>',
    '&',
    '&amp;',
    '&#10;',
    '</p>',
    '<br/>',
    '<script>',
    '<!--',
    ']]>',
    '<1>',
    '</1>',
    '<2/>',
  ],
  ...['*', '**', '_', '`', '~~', '|', '# ', '- ', '1. ', '> ', '---', '[a](b)', '![a](b)', '[^1]'],
];
const hostileText = fc.array(fc.constantFrom(...HOSTILE), { maxLength: 5 }).map((pieces) => pieces.join(''));

/** A unit's placeholders, shuffled among their siblings, with other text around each. */
function rewrite(text, nextText, nextNumber) {
  const filler = () => ({ type: 'text', text: nextText() });
  const shuffle = (siblings) =>
    siblings
      .map((parts) => ({ parts, rank: nextNumber() }))
      .sort((a, b) => a.rank - b.rank)
      .flatMap(({ parts }) => [...parts, filler()]);
  const word = () => [{ type: 'text', text: `${nextText()}x` }];
  const levels = [[word()]];
  for (const part of parseInline(text)) {
    if (part.type === 'lone') levels.at(-1).push([part]);
    if (part.type === 'open') levels.push([word()]);
    if (part.type === 'close') {
      const inner = shuffle(levels.pop());
      levels.at(-1).push([{ type: 'open', id: part.id }, ...inner, part]);
    }
  }
  return printInline(shuffle(levels[0]));
}

function cycle(values) {
  let at = 0;
  return () => values[at++ % values.length];
}

describe.each(suites)('$id', ({ format, samples }) => {
  it('has a sample', () => {
    expect(samples.length).toBeGreaterThan(0);
  });

  for (const sample of samples) {
    describe(sample.name, () => {
      const read = async (source) => (await detectFormat(source).load()).read(source);

      /** The sample's reading, and the file that its translations are spliced into. */
      async function open() {
        const reading = await (await format.load()).read(sample);
        const original = reading.rebuilt ?? sample;
        const codec = await (reading.rebuilt ? detectFormat(original) : format).load();
        const write = async (texts, options) => ({
          name: original.name,
          bytes: await reading.write(texts, options),
          encoding: 'utf-8',
        });
        return { reading, units: reading.document.units, original, codec, write };
      }

      it('is detected by its content', () => {
        // Plain text and Markdown have no signature, so only their names tell them apart.
        const unsigned = ['text/plain', 'text/markdown'].includes(format.mediaType.split(';')[0]);
        expect(detectFormat(unsigned ? sample : { ...sample, name: 'upload' }).id).toBe(format.id);
      });

      it('has units that are not blank, with unique and stable ids', async () => {
        const { units } = await open();
        expect(units.length).toBeGreaterThan(0);
        expect(new Set(units.map(({ id }) => id)).size).toBe(units.length);
        expect(
          units.filter((unit) => !seen(unit.text, unit) || !keepsPlaceholders(unit.text, unit.text)),
        ).toEqual([]);
        expect((await read(sample)).document.units).toEqual(units);
      });

      it('keeps every byte when given its own text', async () => {
        const { units, original, write } = await open();
        const written = await write(units.map(({ text }) => text));
        expect(contentsOf(written.bytes)).toEqual(contentsOf(original.bytes));
      });

      it('has all its visible text in units or exclusions', async () => {
        const { reading, units } = await open();
        const { exclusions, mends } = reading.document;
        const kept = squeeze(
          [
            ...units.map((unit) => plainText(unit.text, unit.shown)),
            ...exclusions.map(({ text }) => text),
            ...mends.map(({ before }) => before),
          ].join(''),
        );
        const words = reading.visibleText().match(/[\p{L}\p{N}]+/gu) ?? [];
        expect(words.length).toBeGreaterThan(0);
        expect(words.filter((word) => !kept.includes(word))).toEqual([]);
      });

      it('reads any text back as that text, with its placeholders in any order', async () => {
        const { units, original, codec, write } = await open();
        const fillers = fc.array(hostileText, { minLength: 7, maxLength: 23 });
        const ranks = fc.array(fc.nat(9), { minLength: 5, maxLength: 11 });
        const property = fc.asyncProperty(fillers, ranks, async (someTexts, someRanks) => {
          const [nextText, nextRank] = [cycle(someTexts), cycle(someRanks)];
          const texts = units.map(({ text }) => rewrite(text, nextText, nextRank));
          const written = await write(texts);
          const back = (await codec.read(written)).document.units;
          expect(back.map((unit) => seen(unit.text, unit))).toEqual(
            texts.map((text, at) => seen(text, units[at])),
          );
          expect((await codec.validate?.(written, original, {})) ?? []).toEqual([]);
        });
        await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) });
      });

      it.each(['es', 'ar'])('writes a valid bilingual file in %s that holds both texts', async (language) => {
        const { units, original, codec, write } = await open();
        const word = { es: 'traducción', ar: 'ترجمة' }[language];
        const translate = (part, at) =>
          part.type === 'text' && part.text.trim() ? { ...part, text: ` ${word} ${at} ` } : part;
        const texts = units.map(({ text }, at) =>
          printInline(parseInline(text).map((part) => translate(part, at))).trim(),
        );
        const options = { bilingual: true, language };
        const written = await write(texts, options);
        const back = (await read(written)).document.units.map((unit) => seen(unit.text, unit)).join('');
        // A copy need not repeat what a lone placeholder shows, such as a note's number.
        const pieces = (text) =>
          parseInline(text).flatMap((part) => (part.type === 'text' ? [squeeze(part.text)] : []));
        const expected = [...units.map(({ text }) => text), ...texts].flatMap(pieces);
        expect(expected.filter((piece) => !back.includes(piece))).toEqual([]);
        expect((await codec.validate?.(written, original, options)) ?? []).toEqual([]);
      });
    });
  }
});
