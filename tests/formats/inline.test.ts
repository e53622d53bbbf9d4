import { keepsPlaceholders, parseInline, plainText, printInline } from '#contracts';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';

it('keeps text that looks like a placeholder as text', () => {
  const tricky = fc.array(fc.constantFrom('<', '>', '/', '1', '\\', 'a', '<1>', '</1>', '<2/>'));
  fc.assert(
    fc.property(tricky, (pieces) => {
      const printed = printInline(pieces.map((text) => ({ type: 'text', text })));
      expect(parseInline(printed).filter((part) => part.type !== 'text')).toEqual([]);
      expect(plainText(printed)).toBe(pieces.join(''));
    }),
    { seed: 1 },
  );
});

it.each([
  ['<2>b</2> <1>a<3/></1>', true],
  ['<1>a<3/></1> b', false],
  ['<1>a<3/></1> <2>b</2> <2>b</2>', false],
  ['<1>a<3/><2></1>b</2>', false],
  ['<1>a<3/><2>b</2></1>', false],
])('judges the placeholders of %s', (target, kept) => {
  expect(keepsPlaceholders('<1>a<3/></1> <2>b</2>', target)).toBe(kept);
});
