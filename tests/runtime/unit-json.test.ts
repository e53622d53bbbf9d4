import { fromUnitJson, toUnitJson } from '#runtime/store/unit-json';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';

const values = fc.record(
  { units: fc.array(fc.jsonValue({ stringUnit: 'binary' })), title: fc.constantFrom('a\nb', ']}', '“é”') },
  { requiredKeys: [] },
);

it('writes plain JSON, and reads it back whether or not each unit has its line', () => {
  fc.assert(
    fc.property(values, (value) => {
      const line = JSON.stringify(value);
      expect(JSON.parse(toUnitJson(value).toString())).toEqual(JSON.parse(line));
      expect(fromUnitJson(toUnitJson(value))).toEqual(JSON.parse(line));
      expect(fromUnitJson(Buffer.from(line))).toEqual(JSON.parse(line));
    }),
    { seed: 1, numRuns: 100 },
  );
});
