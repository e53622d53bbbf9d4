import { BadInput } from '#contracts';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import type { Source } from './format.js';

/** The one place where bytes become text. A byte-order mark is dropped. */
export function decode({ name, bytes, encoding: given }: Source): { text: string; encoding: string } {
  const encoding = given ?? chardet.detect(bytes) ?? 'UTF-8';
  if (iconv.encodingExists(encoding)) return { text: iconv.decode(bytes, encoding), encoding };
  throw new BadInput(
    `${name} cannot be read as "${String(encoding)}"; name its encoding, as in --encoding windows-1252.`,
  );
}
