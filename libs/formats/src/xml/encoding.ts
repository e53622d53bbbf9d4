import { isUtf8 } from 'node:buffer';
import { decode } from '../decode.js';

const DECLARED = /^(\s*<\?xml\s[^>]*?encoding\s*=\s*["'])([\w.-]+)/;

/** The text of a package's XML member, which by XML's rules is UTF-8 unless it says otherwise. */
export function decodeXml(name: string, bytes: Uint8Array): string {
  const declared = DECLARED.exec(Buffer.from(bytes.subarray(0, 200)).toString('latin1'))?.[2];
  const legacy = declared && !/^utf/i.test(declared) ? declared : undefined;
  return decode({ name, bytes, encoding: isUtf8(bytes) ? 'UTF-8' : legacy }).text;
}

/** UTF-8, and declared so. */
export function encodeXml(text: string): Uint8Array {
  return Buffer.from(
    text.replace(DECLARED, (whole, before: string, name: string) =>
      /^utf-8$/i.test(name) ? whole : `${before}UTF-8`,
    ),
  );
}
