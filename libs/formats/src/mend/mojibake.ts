import iconv, { type Encoding } from 'iconv-lite';
import { isUtf8 } from 'node:buffer';

interface Misreading {
  /** The byte behind each character. */
  bytes: Map<string, number>;
  /** Runs of characters whose bytes have the shape of UTF-8. */
  sequences: RegExp;
}

const HIGH_BYTES = Array.from({ length: 128 }, (_, index) => 128 + index);

function misreadingAs(encoding: Encoding): Misreading {
  const bytes = new Map<string, number>();
  for (const byte of HIGH_BYTES) {
    bytes.set(iconv.decode(Buffer.of(byte), encoding), byte);
    // Latin-1 gives control characters here, as Windows does for the bytes that it leaves undefined.
    if (byte < 0xa0) bytes.set(String.fromCharCode(byte), byte);
  }
  bytes.delete('\ufffd');
  const within = (low: number, high: number) =>
    `[${[...bytes].flatMap(([character, byte]) => (byte >= low && byte <= high ? [character] : [])).join('')}]`;
  const next = within(0x80, 0xbf);
  const sequence = `${within(0xc2, 0xdf)}${next}|${within(0xe0, 0xef)}${next}{2}|${within(0xf0, 0xf4)}${next}{3}`;
  return { bytes, sequences: new RegExp(`(?:${sequence})+`, 'g') };
}

const BEYOND_ASCII = /[^\0-\x7f]/;
/** The second byte of à is a no-break space, which readers trim from the end of a line. */
const TRIMMED = /(?<!\p{Lu})[ÃĂ](?=$|[ \n<])/gu;

let misreadings: Misreading[] | undefined;

/** Whatever is misread, it holds a letter beyond ASCII and then one more such character. */
const SUSPECT =
  /[\xc2-\xf4\u0102\u0139\u010e\u0110\u0412-\u0440][\x80-\u017e\u0192\u02c6-\u02dd\u0401-\u040f\u0451-\u0491\u2013-\u2122]/;
/** The scripts and signs that a mend may yield. */
const PLAUSIBLE =
  // eslint-disable-next-line no-misleading-character-class -- combining marks are meant one by one
  /^[\x80-\u017f\u0192\u01a0-\u01b0\u0218-\u021b\u02b9-\u0323\u0384-\u03ce\u0400-\u0491\u05b0-\u06ff\u0900-\u0e7f\u1e00-\u27bf\u3000-\u9fff\uac00-\ud7a3\ufb00-\ufb06\ufe0f\ufeff-\uffe6\u{1f000}-\u{1faff}]+$/u;
/** What no language writes: a control character or a symbol right after a letter that starts a sequence. */
const SIGNS = /[\x80-\x9f¡¢£¤¥¦§¨©ª¬¯±µ¶¸º¼½¾¿€ƒ‰ˆ˜]|^[ÃÂ]|^â[„†‚]|^в[Ђ„]/;

/**
 * Sound text can have the shape too, as in CAFÉ» or Weiß“. A lone sequence therefore needs a sign of damage,
 * and an upper-case word may end with Ã or Â before a closing mark.
 */
function isDamage(run: string, mended: string, before: string): boolean {
  if (!PLAUSIBLE.test(mended)) return false;
  if (/^[ÃÂ][\xa0\xad»«”“’‘…–—®™›•·²³¹°]$/.test(run) && /\p{Lu}$/u.test(before)) return false;
  // One letter of another script is no word: 2×£5 has that shape.
  if (run.length === 2 && mended > '\u021b') return false;
  if (SIGNS.test(run) && !/^[^ÃÂÅÄ][©ªº¡¿]$/.test(run)) return true;
  return [...mended].length > 2 && /[^\p{L}]/u.test(run);
}

/** Empty where the bytes are not UTF-8. */
function reread(run: string, bytes: Misreading['bytes']): string {
  const original = Buffer.from([...run].map((character) => bytes.get(character) ?? 0));
  return isUtf8(original) ? original.toString() : '';
}

function undo(text: string, { bytes, sequences }: Misreading, isCommon: boolean): string {
  const repair = (run: string) => reread(run, bytes);
  const runs = [...text.matchAll(sequences)];
  const damaged = runs.filter(({ 0: run, index }) => isDamage(run, repair(run), text.charAt(index - 1)));
  if (damaged.length === 0) return text;
  // If nothing else is beyond ASCII, the whole text was misread, and the doubtful sequences with it.
  const whole = !BEYOND_ASCII.test(text.replace(sequences, '').replace(/Ã |â€/g, ''));
  if (!whole && !isCommon) return text;
  const sure = new Set(damaged.map(({ index }) => index));
  const mended = text.replace(sequences, (run, index: number) =>
    whole || sure.has(index) ? repair(run) || run : run,
  );
  // Later tools often turn à's second byte, a no-break space, into a plain one.
  return whole ? mended.replace(/(?<!\p{Lu})Ã ( ?)/gu, (_, space: string) => `à${space || ' '}`) : mended;
}

/** UTF-8 that was read in a one-byte encoding, up to three times over, put right. */
export function mendMojibake(text: string): string {
  let mended = text;
  for (let round = 0; round < 3 && SUSPECT.test(mended); round++) {
    misreadings ??= (['windows-1252', 'windows-1251', 'windows-1250'] as const).map(misreadingAs);
    const before = mended;
    misreadings.some((misreading, index) => (mended = undo(before, misreading, index === 0)) !== before);
    if (mended === before) break;
  }
  // The last byte of a closing quote has no character in Windows-1252, and is often lost.
  return mended.includes('â€') ? mended.replace(/â€[\ufffd?]?/g, '”') : mended;
}

/**
 * The mend for a file that was read in a one-byte encoding although all its texts have the shape of UTF-8.
 * A whole file is better evidence than one text, so no sign of damage is asked for.
 */
export function wholeFileMender(
  texts: readonly string[],
  encoding = '',
): ((text: string) => string) | undefined {
  if (!/^(?:iso-8859|windows-|koi8)/i.test(encoding) || !iconv.encodingExists(encoding)) return undefined;
  const { bytes, sequences } = misreadingAs(encoding);
  const restored = (text: string) => text.replace(TRIMMED, '$&\xa0');
  const isExplained = (text: string) =>
    !BEYOND_ASCII.test(
      restored(text).replace(sequences, (run) => (PLAUSIBLE.test(reread(run, bytes)) ? '' : run)),
    );
  if (!texts.some((text) => BEYOND_ASCII.test(text)) || !texts.every(isExplained)) return undefined;
  return (text) => restored(text).replace(sequences, (run) => reread(run, bytes) || run);
}
