import { decode } from '#formats/decode';
import { expect, it } from '@jest/globals';
import iconv from 'iconv-lite';

const PROSE = 'The keeper said that the light was out, and that there was nothing to be done about it.\n';
const read = (bytes) => decode({ name: 'a.txt', bytes }).text;

it.each([
  ['one accent', `${PROSE.repeat(9)}\`\`\`\nmenu.café()\n\`\`\`\n`],
  ['an accent only after 400 kB', `${PROSE.repeat(4600)}Señor`],
  ['the escapes of UTF-7 and HZ', 'Type +AOk- and then ~{<:Ky2;S{#,NpJ)l6HK!#~} here.'],
  ['a false declaration', '<meta charset="windows-1252"><p>A café.</p>'],
  ['the first letters of a bitmap', 'BMW ist größer.'],
])('reads UTF-8 with %s as UTF-8', (_, text) => {
  expect(read(Buffer.from(text))).toBe(text);
  expect(read(Buffer.from(`\ufeff${text}`))).toBe(text);
});

it.each([
  ['windows-1251', 'source,target\r\nlighthouse,маяк\r\nkeeper,смотритель\r\n'],
  ['windows-1250', 'source,target\r\nkeeper,strážce\r\nstorm,bouře\r\nlight,světlo\r\n'],
  ['windows-1252', 'source,target\r\nkeeper,Wärter\r\nsize,Größe\r\n'],
  ['windows-1252', 'It’s fine.'],
  ['utf-16', 'source\ttarget\r\nkeeper\t守り人\r\n'],
])('reads a few words in %s', (encoding, text) => {
  expect(read(iconv.encode(text, encoding))).toBe(text);
});
