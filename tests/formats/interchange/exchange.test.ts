import { BadInput, escapeText } from '#contracts';
import { readTmx, readXliff, writeTmx, writeXliff } from '#formats/interchange/index';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';

const file = (content) => ({ name: 'job.xml', bytes: Buffer.from(content) });
const xliff1 = (units) =>
  file(
    `<xliff version="1.2"><file source-language="EN-us" target-language="fr"><body>${units}</body></file></xliff>`,
  );
const xliff2 = (units) =>
  file(`<xliff version="2.0" srcLang="en" trgLang="fr"><file id="f">${units}</file></xliff>`);

const words = fc
  .array(fc.constantFrom('a', ' ', '\n ', '&', '<b>', ']]>', '"', '<1>', 'é', '😀'), { maxLength: 4 })
  .map((pieces) => escapeText(`x${pieces.join('')}x`));
const marked = fc.tuple(words, words, words).map(([a, b, c]) => `${a}<2>${b}<7/></2><1/>${c}`);

describe('XLIFF', () => {
  it('reads back what it wrote, whatever the ids and the text', () => {
    const unit = fc.record({
      id: fc.constantFrom('1', 'ch 1/p#2', '草_x2f_', '_x2f/'),
      source: marked,
      target: marked,
    });
    const property = fc.property(fc.array(unit, { minLength: 1 }), (units) => {
      const job = {
        name: 'a&b',
        from: 'en',
        to: 'fr',
        units: units.map((each) => ({ ...each, approved: true })),
      };
      expect(readXliff(file(writeXliff(job)))).toEqual({ from: 'en', to: 'fr', units });
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('writes codes, states and notes as XLIFF 2.0 has them', () => {
    const units = [
      { id: 'a/1', source: '<1>Hi</1><2/>', target: '<1>Salut', approved: false, notes: ['a < b'] },
      { id: 'b', source: 'Bye', approved: false },
    ];
    const written = Buffer.from(writeXliff({ name: 'n', from: 'en', to: 'fr', units })).toString();
    for (const piece of [
      'id="a_x2f_1"',
      '<pc id="1">Hi</pc><ph id="2"/>',
      '>Salut</target>',
      '<note>a &lt; b</note>',
      '"translated"',
      '"initial"',
    ])
      expect(written).toContain(piece);
  });

  it('reads 1.2: segments, paired codes, suggestions and locked groups', () => {
    const { from, units } = readXliff(
      xliff1(`<trans-unit id="1"><source>A <g id="1">b</g>. C<x id="2"/></source>
        <target><mrk mtype="seg" mid="1">Un <bpt id="1">&lt;b></bpt>b<ept id="1">&lt;/b></ept>.</mrk> <mrk mtype="seg" mid="2">C<ph id="2">{0}</ph></mrk></target></trans-unit>
        <trans-unit id="2"><source>D</source><alt-trans><target>No</target></alt-trans></trans-unit>
        <group translate="no"><trans-unit id="3"><source>E</source></trans-unit></group>`),
    );
    expect(from).toBe('en-US');
    expect(units).toEqual([
      { id: '1', source: 'A <1>b</1>. C<2/>', target: 'Un <1>b</1>. C<2/>' },
      { id: '2', source: 'D' },
    ]);
  });

  it('reads 2.0: reordered segments, a code that spans them, and an unfinished unit', () => {
    const { units } = readXliff(
      xliff2(`<unit id="1"><segment><source>A.</source><target order="3">Un.<ec startRef="b"/></target></segment>
        <ignorable><source> </source></ignorable>
        <segment><source><sc id="b"/>B.<ec startRef="b"/></source><target order="1"><sc id="b"/>Deux.</target></segment></unit>
        <unit id="2"><segment><source>C.</source><target>Trois.</target></segment><segment><source>D.</source></segment></unit>`),
    );
    expect(units).toEqual([
      { id: '1', source: 'A. <1>B.</1>', target: '<1>Deux. Un.</1>' },
      { id: '2', source: 'C.D.' },
    ]);
  });

  it.each([
    ['another format', file('<tmx/>'), /not an XLIFF/],
    ['no units', xliff2(''), /no units/],
    ['broken XML', xliff2('<unit>'), /not well-formed/],
  ])('refuses %s', (_, source, message) => {
    expect(() => readXliff(source)).toThrow(BadInput);
    expect(() => readXliff(source)).toThrow(message);
  });
});

describe('TMX', () => {
  it('reads back what it wrote', () => {
    const pair = fc.record({
      from: fc.constantFrom('en', 'de'),
      to: fc.constant('pt-BR'),
      source: marked,
      target: marked,
    });
    const property = fc.property(fc.array(pair), (pairs) => {
      expect(readTmx(file(writeTmx(pairs)))).toEqual(pairs);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('reads UTF-16, any letter case and several languages, with the source in any place', () => {
    const variant = (language, words) => `<tuv xml:lang="${language}"><seg>${words}</seg></tuv>`;
    const tmx = `\ufeff<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><header srclang="EN"/><body>
      <tu>${variant('FR-ca', 'thé')}${variant('en-US', 'tea')}${variant('DE', 'Tee')}${variant('es', '')}</tu></body></tmx>`;
    expect(readTmx(file(Buffer.from(tmx, 'utf16le')))).toEqual([
      { from: 'en-US', to: 'fr-CA', source: 'tea', target: 'thé' },
      { from: 'en-US', to: 'de', source: 'tea', target: 'Tee' },
    ]);
  });
});
