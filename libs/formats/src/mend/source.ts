import { decode } from '../decode.js';
import type { Source } from '../format.js';
import { detectFormat, readSource } from '../registry.js';
import { mendDocument } from './index.js';

const BINARY = ['epub', 'docx', 'pdf'];

/**
 * A text file with its mends written in, if it was read in a legacy encoding. What is built from it is UTF-8,
 * and no longer shows that it may have been misread.
 */
export async function withMends(source: Source): Promise<Source> {
  if (BINARY.includes(detectFormat(source).id)) return source;
  const { encoding } = decode(source);
  if (/^(?:utf|ascii)/i.test(encoding)) return { ...source, encoding };
  const reading = await readSource(source);
  const { units, mends } = mendDocument(reading.document);
  if (mends.length === 0) return source;
  return { ...source, bytes: await reading.write(units.map(({ text }) => text)), encoding: 'utf-8' };
}
