import { hard, type Finding } from '#contracts';
import { isUtf8 } from 'node:buffer';
import { decode } from '../decode.js';
import type { Source } from '../format.js';

const UTF8_MARK = Buffer.from('\ufeff');

interface TextFile {
  text: string;
  encoding: string;
  lineEnd: string;
  /** UTF-8, with the source's byte-order mark if it had UTF-8's. */
  encode: (text: string) => Uint8Array;
}

export function openTextFile(source: Source): TextFile {
  const { text, encoding } = decode(source);
  const mark = UTF8_MARK.equals(source.bytes.subarray(0, UTF8_MARK.length)) ? '\ufeff' : '';
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  return { text, encoding, lineEnd, encode: (written) => Buffer.from(mark + written) };
}

/** What Dragoman wrote is UTF-8, so there is nothing to detect. */
export function asWritten(source: Source): Source {
  return { ...source, encoding: 'UTF-8' };
}

export function checkEncoding({ bytes }: Source): Finding[] {
  return isUtf8(bytes) ? [] : [hard('artifact', 'not-utf8', 'The written file is not UTF-8.')];
}

/** A finding for the first of the source's `kept` items that the written file lacks. */
export function checkKept(code: string, what: string, kept: string[], written: string[]): Finding[] {
  const present = new Set(written);
  const lost = kept.find((item) => !present.has(item));
  return lost === undefined
    ? []
    : [hard('artifact', code, `The written file lost ${what}: ${lost.slice(0, 80)}`)];
}

/** A codec's method from a plain function, so that a refusal is a rejection. */
export function promising<Args extends unknown[], Result>(work: (...args: Args) => Result) {
  return (...args: Args): Promise<Result> => new Promise((resolve) => resolve(work(...args)));
}
