import { BadInput } from '#contracts';
import { extname } from 'node:path';
import { decode } from './decode.js';
import { documentFormats } from './document-formats.js';
import type { Format, Probe, Reading, Source } from './format.js';
import { subtitleFormats } from './subtitles/formats.js';

/** The first that detects a file reads it, so formats with a signature come before those without. */
export const formats: readonly Format[] = [...subtitleFormats, ...documentFormats];

const HEAD_BYTES = 16_384;

function probe(source: Source): Probe {
  const { text } = decode({ ...source, bytes: source.bytes.subarray(0, HEAD_BYTES) });
  // eslint-disable-next-line no-control-regex -- control characters are what marks a binary file
  const controls = text.match(/[\0-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  const head = controls > 8 && controls > text.length / 20 ? '' : text;
  return { bytes: source.bytes, extension: extname(source.name).slice(1).toLowerCase(), head };
}

export function formatByExtension(extension: string): Format | undefined {
  const wanted = extension.toLowerCase().replace(/^\./, '');
  return formats.find((format) => format.id === wanted || format.extensions.includes(wanted));
}

export function detectFormat(source: Source): Format {
  if (source.bytes.length === 0)
    throw new BadInput(`${source.name} is empty; check that it was saved in full.`);
  const probed = probe(source);
  // A damaged file goes to the reader that its name suggests, which can say what is wrong with it.
  const format =
    formats.find((each) => each.detect(probed)) ??
    (probed.head ? formatByExtension(probed.extension) : undefined);
  if (format) return format;
  const known = formats.map((each) => each.extensions[0]).join(', ');
  throw new BadInput(
    `${source.name} is ${probed.head ? 'not in a format' : 'a binary file of no kind'} that Dragoman reads; give it one of: ${known}.`,
  );
}

export async function readSource(source: Source): Promise<Reading> {
  const codec = await detectFormat(source).load();
  return codec.read(source);
}
