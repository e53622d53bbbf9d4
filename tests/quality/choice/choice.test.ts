import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { chooseCandidates, chrF, pickRow } from '#quality/choice/index';

describe('chrF', () => {
  const hypotheses = ['The cat sat on the mat.', 'Yes, of course', '', '今天天气很好😀'];
  const references = ['A cat sat on a mat.', 'Yes', 'Gone', '今天的天气不错😀'];

  it('gives the scores of sacreBLEU 2.6', () => {
    expect(chrF(hypotheses, references)).toBeCloseTo(40.45527614, 6);
    expect(hypotheses.map((text, i) => chrF(text, references[i]).toFixed(4))).toEqual([
      '55.7707',
      '51.8617',
      '0.0000',
      '15.5859',
    ]);
  });

  it('wants a reference for each segment', () => {
    expect(() => chrF(hypotheses, ['Yes'])).toThrow('4 segments and the reference 1');
  });
});

describe('choosing', () => {
  const candidates = [
    { system: 'a', text: 'El tren sale a las ocho de la mañana.' },
    { system: 'b', text: 'El tren parte a las ocho de la mañana.' },
    { system: 'c', text: 'El tren sale a las ocho por la mañana.' },
    { system: 'd', text: 'No puedo ayudar con eso.' },
  ];
  const pick = (given, weights?) => pickRow({ id: 1, candidates: given }, weights).system;

  it('follows the consensus, unless it has a higher penalty', () => {
    expect(pick(candidates)).toBe('a');
    expect(pick(candidates.map((each) => ({ ...each, penalty: each.system === 'd' ? 0 : 1 })))).toBe('d');
  });

  it.each([1, 100, 1e-6])(
    'lets a record on a scale of %d settle a close call, but not carry an outlier',
    (scale) => {
      expect(pick(candidates, { a: 0.5 * scale, b: 0.9 * scale })).toBe('b');
      expect(pick(candidates, { a: 0.1 * scale, b: 0.1 * scale, c: 0.1 * scale, d: scale })).toBe('a');
    },
  );

  it('ignores weights that say nothing', () => {
    expect(pick(candidates, { a: 0, b: NaN, c: -1, other: 5 })).toBe('a');
  });

  it('stays with an engine through a toss-up', () => {
    const tossUp = [
      { system: 'a', text: 'Ven aquí.' },
      { system: 'b', text: 'Ven allí.' },
    ];
    const won = [
      { system: 'a', text: '' },
      { system: 'b', text: 'Hola.' },
    ];
    expect(chooseCandidates([{ candidates: tossUp }])).toEqual([{ index: 0, margin: 0 }]);
    expect(chooseCandidates([{ candidates: won }, { candidates: [] }, { candidates: tossUp }])).toEqual([
      { index: 1, margin: 1 },
      { index: -1, margin: 0 },
      { index: 1, margin: expect.closeTo(0.02) },
    ]);
  });

  it('does not depend on the order', () => {
    const lists = fc.array(fc.stringMatching(/^[ab ]{0,6}$/), { minLength: 1, maxLength: 5 });
    const property = fc.property(lists, (texts) => {
      const given = texts.map((text, i) => ({ system: `s${i}`, text }));
      expect(pick(given.toReversed())).toBe(pick(given));
    });
    fc.assert(property, { seed: 1 });
  });

  it('refuses a row with nothing to pick', () => {
    expect(() => pick([])).toThrow('Row 1 has no candidates');
  });
});
