import { detectFormat, readSource } from '#formats';
import { describe, expect, it } from '@jest/globals';
import { cuesOf, fileOf, FORMAT_IDS, rewritten, sampleOf, unitsOf } from './files.js';

async function faultsOf(content, original, options = {}) {
  const findings = await (await detectFormat(original).load()).validate(fileOf(content), original, options);
  return findings.map(({ code }) => code);
}

describe.each(FORMAT_IDS)('%s', (id) => {
  const sample = sampleOf(id);

  it('moves an end, and nothing else, only when asked', async () => {
    const [[start, end, text], ...rest] = await cuesOf(sample);
    const options = { ends: new Map([[0, end + 100]]) };
    const written = await rewritten(sample, {}, options);
    expect(await cuesOf(fileOf(written))).toEqual([[start, end + 100, text], ...rest]);
    expect(await faultsOf(written, sample, options)).toEqual([]);
    expect(await faultsOf(written, sample)).toEqual(['timing-changed']);
  });

  it('marks the direction of right-to-left lines, unless the text is data', async () => {
    const [units, last] = [await unitsOf(sample), id === 'ass' ? 3 : id === 'ssa' ? 1 : 0];
    const back = await unitsOf(fileOf(await rewritten(sample, { [last]: 'שלום!' }, { language: 'he' })));
    expect(back).toHaveLength(units.length);
    expect(back[last].text).toBe(id === 'json' ? 'שלום!' : '\u202bשלום!\u202c');
  });
});

it.each(['vtt', 'ass', 'ttml', 'lrc', 'json'])('updates the language that %s declares', async (id) => {
  const { document } = await readSource(fileOf(await rewritten(sampleOf(id), {}, { language: 'pt-BR' })));
  expect(document.language).toBe('pt-BR');
  expect(document.units.filter(({ language }) => language)).toEqual([]);
});

it('keeps the byte-order mark, line ends, position and outer tags of SRT', async () => {
  const written = await rewritten(sampleOf('srt'), { 0: 'MUELLE', 1: 'La marea\ncambia.' });
  expect(written).toMatch(/^\ufeff1\r\n.*\r\n\{\\an8\}MUELLE\r\n/);
  expect(written).toContain('Y2:20\r\n<i>La marea\r\ncambia.</i>\r\n\r\n3');
});

it('stops an end at an empty cue', async () => {
  const written = await rewritten(sampleOf('srt'), {}, { ends: new Map([[1, 7900]]) });
  expect(written).toContain('00:00:03,200 --> 00:00:06,200');
});

it('spreads karaoke tags over the translation in their order', async () => {
  expect(await rewritten(sampleOf('ass'), { 3: 'Lleva las moras a casa' })).toContain(
    ',{\\k40}Lleva {\\k35}las {\\kf60}moras {\\kf45}a {\\k120}casa\n',
  );
});

it('has libass lay out a right-to-left cue with tags as a whole', async () => {
  expect(await rewritten(sampleOf('ass'), { 0: 'הכל <1>טרי</1>' }, { language: 'he' })).toContain(
    ',{\\fe-1}\u202bהכל {\\i1}',
  );
});

it('parts a repeated LRC line only when its repeats differ', async () => {
  expect(await rewritten(sampleOf('lrc'), { 1: 'Arde', 3: 'Arde' })).toContain(
    '\n[00:06.25][00:14.25]Arde\n',
  );
  expect(await rewritten(sampleOf('lrc'), { 1: 'Arde', 3: 'Brilla' })).toContain(
    '\n[00:06.25]Arde\n[00:14.25]Brilla\n',
  );
});

it("writes a TTML end in the file's own notation, and repeats no id", async () => {
  const options = { bilingual: true, ends: new Map([[1, 6500]]) };
  const written = await rewritten(sampleOf('ttml'), { 1: '<1>Siempre</1><2/> juntos.' }, options);
  expect(written).toContain('dur="00:00:02:07"');
  expect(written).toContain('<tt:br/><tt:span tts:fontWeight="bold">Siempre');
  expect(written.match(/xml:id="b"/g)).toHaveLength(1);
});

it('declares UTF-8 in a TTML file that was in another encoding', async () => {
  const file = '<?xml version="1.0" encoding="ISO-8859-1"?><tt><body><p dur="1s">é</p></body></tt>';
  expect(await rewritten({ name: 'a', bytes: Buffer.from(file, 'latin1') }, {})).toBe(
    file.replace('ISO-8859-1', 'UTF-8'),
  );
});

it.each([
  ['line:10%', 'line:90%', 'settings-changed'],
  ['yellow', 'red', 'styles-changed'],
  ['00:10.000 --> 00:11.000\n', '', 'cue-count-changed'],
  ['00:11.000', 'soon', 'unreadable'],
])('finds that %j became %j', async (before, after, code) => {
  const sample = sampleOf('vtt');
  expect(await faultsOf(sample.bytes.toString().replace(before, after), sample)).toEqual([code]);
});
