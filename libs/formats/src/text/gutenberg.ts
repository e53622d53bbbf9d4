import { oneLine, parseLanguage, type Document } from '#contracts';
import type { Line } from './lines.js';

const START = /^(?:\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG|\*END\* ?THE SMALL PRINT)/i;
const END = /^(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG/i;
const CREDIT = /^(?:Produced by|E-?text prepared by|This e-?(?:text|book) was (?:produced|prepared) by) /i;

export function looksLikeBoilerplate(line: string): boolean {
  return START.test(line) || END.test(line) || CREDIT.test(line);
}

/** For each line, whether it is Project Gutenberg's header, credit or licence. A file may hold several books. */
export function markBoilerplate(lines: readonly Line[]): boolean[] {
  let place: 'outside' | 'marker' | 'top' | 'credit' | 'book' = lines.some(({ text }) => START.test(text))
    ? 'outside'
    : 'book';
  return lines.map(({ text }) => {
    if (START.test(text) || place === 'marker') place = text && !text.endsWith('*') ? 'marker' : 'top';
    else if (END.test(text)) place = 'outside';
    else if (place === 'top' && text) place = CREDIT.test(text) ? 'credit' : 'book';
    else if (place === 'credit' && !text) place = 'book';
    return place !== 'book';
  });
}

function declaredLanguage(name = ''): string | undefined {
  try {
    return parseLanguage(name);
  } catch {
    return undefined;
  }
}

export function catalogueEntry(header: string): Pick<Document, 'title' | 'author' | 'language'> {
  const field = (name: string) => {
    const value = new RegExp(String.raw`${name}: +(.+(?:\r?\n +\S.*)*)`).exec(header)?.[1];
    return value && oneLine(value);
  };
  return { title: field('Title'), author: field('Author'), language: declaredLanguage(field('Language')) };
}
