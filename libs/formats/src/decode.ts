import { BadInput } from '#contracts';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import type { Source } from './format.js';

const DETECTION = {
  maxBytes: Number.MAX_SAFE_INTEGER,
  // With those of DOS, old Macs and mainframes to choose from, more short files are mistaken.
  encodingEra: chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
  // iconv-lite knows the first as UTF-8, and the other two are plain ASCII to the eye.
  excludeEncodings: ['utf-8-sig', 'utf-7', 'hz'],
};

/** The one place where bytes become text. A byte-order mark is dropped. */
export function decode({ name, bytes, encoding: given }: Source): { text: string; encoding: string } {
  const encoding = given ?? chardet.detect(bytes, DETECTION).encoding ?? 'utf-8';
  if (iconv.encodingExists(encoding)) return { text: iconv.decode(bytes, encoding), encoding };
  throw new BadInput(
    `${name} cannot be read as "${String(encoding)}"; name its encoding, as in --encoding windows-1252.`,
  );
}
