import { checkDocuments, checkExtraction, checkSegmentation, pairUp } from '#quality';
import { describe, expect, it } from '@jest/globals';
import { SCENE } from './scene.js';

function documentOf(units, fields = {}) {
  const full = units.map((unit, index) => ({
    id: `${index}`,
    checksum: '',
    kind: 'paragraph',
    ...(typeof unit === 'string' ? { text: unit } : unit),
  }));
  return { format: 'test', units: full, sections: [], exclusions: [], mends: [], notices: [], ...fields };
}

const codes = (findings) => findings.map(({ severity, code }) => `${severity} ${code}`);
const cues = (side, offset = 0) =>
  SCENE.map((pair, index) => ({
    kind: 'cue',
    text: pair[side],
    start: 3000 * index + offset,
    end: 3000 * index + 2800 + offset,
  }));
const links = ({ pairs }) => pairs.map(({ sourceIds, targetIds }) => `${sourceIds}>${targetIds}`);

describe('checkExtraction', () => {
  const document = documentOf(['<1>O</1>nce upon a time', { text: 'Run <1/> now.', shown: { 1: 'make' } }], {
    exclusions: [{ reason: 'page number', text: '12' }],
  });

  it('passes whatever the order and the white space', () => {
    expect(checkExtraction(document, 'Run make now.12\nO nce  upon a\ttime')).toEqual([]);
  });

  it('quotes text that is in no unit, even if it repeats text that is', () => {
    const findings = checkExtraction(document, 'Once upon a time. Run make now. 12 Run now');
    expect(codes(findings)).toEqual(['hard text-lost']);
    expect(findings[0].message).toContain('"run now"');
  });

  it('stops a file whose words were all undecodable, and so seem to be none', () => {
    const unread = (text) =>
      codes(
        checkExtraction({ ...document, encoding: 'utf-8', exclusions: [{ reason: 'no words', text }] }, ''),
      );
    expect(unread('\ufffd\ufffd\ufffd \ufffd\ufffd.')).toEqual(['hard text-lost']);
    expect(unread('* \ufffd *')).toEqual([]);
  });

  it.each([
    ['Un cafÃ© por favor', ['warning mojibake']],
    ['Th~e qu1ck br0wn f^x', ['warning scan-garbage']],
    ['NÃO, IRMÃ! H2O e mp3.', []],
  ])('reports "%s" as %j', (text, expected) => {
    expect(codes(checkExtraction(documentOf([text]), text))).toEqual(expected);
  });
});

describe('checkSegmentation', () => {
  const entries = (list) => list.split(' ').map(([id, checksum]) => ({ id, checksum }));

  it.each([
    ['a1 b2 c3', []],
    ['a1 c3', ['hard unit-missing']],
    ['a1 b2 b2 c3', ['hard unit-repeated']],
    ['a1 b2 c3 d4', ['hard unit-unknown']],
    ['a1 b9 c3', ['hard unit-changed']],
    ['b2 a1 c3', ['hard unit-order']],
  ])('finds in the manifest %s: %j', (manifest, expected) => {
    expect(codes(checkSegmentation(entries('a1 b2 c3'), entries(manifest)))).toEqual(expected);
  });
});

describe('pairUp', () => {
  it('joins cues that are cut differently, and lists those with no counterpart', () => {
    const targets = cues('target', 80);
    targets.splice(9, 1);
    targets.splice(3, 2, { ...targets[3], end: targets[4].end });
    const pairing = pairUp(documentOf(cues('source')), documentOf(targets));
    expect(pairing.method).toBe('time');
    expect(links(pairing)).toEqual([
      '0>0',
      '1>1',
      '2>2',
      '3,4>3',
      '5>4',
      '6>5',
      '7>6',
      '8>7',
      '9>',
      '10>8',
      '11>9',
    ]);
  });

  it('does not trust times from another cut of the film', () => {
    expect(pairUp(documentOf(cues('source')), documentOf(cues('target', 4500))).method).toBe('structure');
  });

  it('aligns by length when paragraphs are joined or left out', () => {
    const targets = SCENE.map(({ target }) => target)
      .toSpliced(7, 1)
      .toSpliced(3, 2, `${SCENE[3].target} ${SCENE[4].target}`);
    const pairing = pairUp(
      documentOf(
        SCENE.map(({ source }) => source),
        { language: 'en' },
      ),
      documentOf(targets, { language: 'es' }),
    );
    expect(pairing.method).toBe('length');
    expect(links(pairing)).toEqual([
      '0>0',
      '1>1',
      '2>2',
      '3,4>3',
      '5>4',
      '6>5',
      '7>',
      '8>6',
      '9>7',
      '10>8',
      '11>9',
    ]);
  });

  it('lists every unit against an empty file', () => {
    expect(links(pairUp(documentOf(['One.', 'Two.']), documentOf([])))).toEqual(['0>', '1>']);
  });
});

describe('checkDocuments', () => {
  it('weighs an omission by its size, and ignores markup that differs', async () => {
    const targets = cues('target').toSpliced(8, 2);
    targets[0].text = '<1>Buenos días.</1>';
    targets[5].text = targets[5].text.replace('20', '30');
    const { pairs } = await checkDocuments(documentOf(cues('source')), documentOf(targets), {
      from: 'en',
      to: 'es',
    });
    expect(
      pairs.flatMap(({ sourceIds, findings }) => codes(findings).map((code) => `${sourceIds} ${code}`)),
    ).toEqual(['5 suspect number-changed', '8 warning no-counterpart', '9 suspect no-counterpart']);
  });
});
