import { estimateTokens } from '#contracts';
import { batchLimits, planBatches } from '#planning';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { splitLongText } from '../../services/translate/src/long-unit.js';
import { readReply } from '../../services/translate/src/read-reply.js';

const read = (text, sources = ['a', 'b', 'c'], ending = 'complete') => readReply({ text, ending }, sources);

it('reads lines past reasoning, fences and remarks that stand apart', () => {
  const reply = '<think>1|no</think>Here you are:\n```\n1|x\n2| y \n3|z\n```\nAnything else?';
  expect(read(reply)).toEqual([{ text: 'x' }, { text: 'y' }, { text: 'z' }]);
});

it('keeps the rest when a line in the middle is missing', () => {
  expect(read('1|x\n3|z')).toEqual([{ text: 'x' }, { text: '', fault: 'missing' }, { text: 'z' }]);
});

it.each(['1|x\n2|z', '1|x\n2|y\n2|y\n3|z', '1|x\n2|y\n3|z\n4|w', '2|y\n1|x\n3|z'])(
  'trusts no line of %j',
  (reply) => {
    expect(read(reply)).toBe('garbled');
  },
);

it('takes a stray line for text only where the source has a line break', () => {
  expect(read('1|- x\n- y', ['- a\n- b'])).toEqual([{ text: '- x\n- y' }]);
  expect(read('1|x\nNote: y', ['a'])[0].fault).toBe('garbled');
});

it('plans ranges that cover every unit once, within the limits', () => {
  const limits = batchLimits({ engine: 'openai', model: 'm' });
  const shapes = fc.array(fc.tuple(fc.integer({ min: 1, max: 3000 }), fc.boolean()), {
    minLength: 1,
    maxLength: 300,
    size: 'max',
  });
  fc.assert(
    fc.property(shapes, (shape) => {
      const units = shape.map(([length]) => ({ kind: 'paragraph', text: 'x'.repeat(length) }));
      const wanted = shape.flatMap(([, send], i) => (send ? i : []));
      const batches = planBatches(units, wanted, limits);
      expect(
        batches.flatMap(({ first, count }) => Array.from({ length: count }, (_, i) => first + i)),
      ).toEqual([...units.keys()]);
      expect(batches.flatMap((batch) => batch.units)).toEqual(wanted);
      for (const batch of batches) {
        expect(batch.units.length).toBeLessThanOrEqual(32);
        expect(estimateTokens(batch.units.map((i) => units[i].text).join(''))).toBeLessThanOrEqual(1200);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

it('splits a long paragraph without losing a character or cutting a placeholder', () => {
  const piece = fc.constantFrom(
    'Some words here. ',
    'Dr. Who ',
    '<12>',
    '</12>',
    '<3/>',
    '很长的句子。',
    'x'.repeat(300),
    '😀',
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 50, maxLength: 200 }), (parts) => {
      const pieces = splitLongText(parts.join(''), 60);
      expect(pieces.join('')).toBe(parts.join(''));
      expect(
        pieces.filter((each) => estimateTokens(each) > 60 || /<[^>]*$/.test(each) || !each.isWellFormed()),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 30 },
  );
});
