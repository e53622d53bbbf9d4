import { readSource } from '#formats';
import { convertSubtitles } from '#formats/subtitles/index';
import { describe, expect, it } from '@jest/globals';
import { cuesOf, fileOf, rewritten } from './files.js';

const vtt = (body) => `WEBVTT\n\n00:01.000 --> 00:02.000\n${body}\n`;
const TIMES = ' begin="1s" end="2s"';
const ttml = (body, times = TIMES) =>
  `<tt xmlns="http://www.w3.org/ns/ttml" xmlns:tts="http://www.w3.org/ns/ttml#styling"><head><styling>
<style xml:id="above" tts:ruby="text"/></styling></head><body><div><p${times}>${body}</p></div></body></tt>`;
const span = (role, content, more = '') => `<span tts:ruby="${role}"${more}>${content}</span>`;
const ruby = (...parts) => span('container', `\n  ${parts.join('\n  ')}\n`);
const [BASE, READING] = [span('base', '山'), span('text', 'やま')];

describe.each([
  ['WebVTT', vtt, '<ruby>山<rt>やま</rt></ruby>'],
  ['WebVTT with no end tag', vtt, '<ruby>山<rt>やま</ruby>'],
  ['TTML', ttml, ruby(BASE, READING)],
  ['TTML with delimiters', ttml, ruby(BASE, span('delimiter', '('), READING, span('delimiter', ')'))],
  ['TTML with containers', ttml, ruby(span('baseContainer', BASE), span('textContainer', READING))],
  ['TTML by a named style', ttml, ruby(BASE, '<span style="above">やま</span>')],
])('ruby in %s', (_, fileWith, markup) => {
  const body = `${markup}と${markup}`;
  const source = fileOf(fileWith(body));

  it('gives its base text, and lists its readings', async () => {
    const reading = await readSource(source);
    expect(reading.document.units.map(({ text }) => text)).toEqual(['山と山']);
    expect(reading.document.exclusions.slice(-2)).toEqual(
      Array(2).fill({ reason: 'ruby reading', text: 'やま' }),
    );
    expect(reading.visibleText().replace(/\s/g, '')).toBe('山と山');
    expect(await cuesOf(fileOf(await convertSubtitles(source, 'srt')))).toEqual([[1000, 2000, '山と山']]);
  });

  it('goes with the words that it annotates, and stays with them in a bilingual file', async () => {
    expect(await rewritten(source, { 0: 'Hills' })).toBe(fileWith('Hills'));
    expect(await rewritten(source, { 0: 'Hills' }, { bilingual: true })).toContain(body);
  });
});

it('keeps the spans of a TTML ruby that holds the times, without its reading', async () => {
  const source = fileOf(ttml(span('container', BASE + READING, TIMES), ''));
  expect(await rewritten(source, { 0: '<1>Hill</1>' })).toBe(
    ttml(span('container', span('base', 'Hill'), TIMES), ''),
  );
});

it('keeps the colour of a TTML ruby', async () => {
  const red = (content) => ttml(span('container', content, ' tts:color="red"'));
  expect(await rewritten(fileOf(red(BASE + READING)), { 0: '<1>Hill</1>' })).toBe(red(span('base', 'Hill')));
});
