import { readUsersGlossary } from '#planning';
import { expect, it } from '@jest/globals';
import iconv from 'iconv-lite';

async function renderings(rows, encoding, from, to) {
  const file = { name: 'terms.csv', bytes: iconv.encode(`source,target\r\n${rows}`, encoding) };
  return (await readUsersGlossary(file, { from, to: [to] })).map(({ target }) => target);
}

it.each([
  ['windows-1251', 'lighthouse,маяк\r\nkeeper,смотритель', 'en', 'ru'],
  ['windows-1251', 'маяк,lighthouse\r\nсмотритель,keeper', 'ru', 'en'],
  ['windows-1250', 'storm,bouře\r\nlight,světlo', 'en', 'cs'],
])('refuses a short glossary in %s that has been misread', async (encoding, rows, from, to) => {
  await expect(renderings(rows, encoding, from, to)).rejects.toThrow('save it as UTF-8');
  expect(await renderings(rows, 'utf-16', from, to)).toEqual(rows.match(/(?<=,).*/g));
});

it.each([
  ['windows-1252', 'child,niño\r\nZoë,Zoë\r\ncafé,cafetería', 'es'],
  ['utf-8', 'the keeper of the light,el guardián\r\nthe end of the world,el fin', 'es'],
  ['utf-8', 'the keeper of the light,François', 'es'],
])('reads a short glossary in %s', async (encoding, rows, to) => {
  expect(await renderings(rows, encoding, 'en', to)).toEqual(rows.match(/(?<=,).*/g));
});
