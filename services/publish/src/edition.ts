import {
  BadInput,
  counted,
  escapeText,
  hard,
  keepsPlaceholders,
  messageOf,
  outputName,
  plainText,
  warning,
} from '#contracts';
import type { Finding, JobSettings, Manifest, Unit } from '#contracts';
import { absentTexts, convert, detectFormat, formatByExtension, mendDocument, seenText } from '#formats';
import type { Codec, Format, Reading, Source, WriteOptions } from '#formats';
import { checkSegmentation } from '#quality';

export interface Edition {
  name: string;
  mediaType: string;
  bytes: Uint8Array;
  /** Units found with their approved text when the finished file was read back. */
  exported: number;
  findings: Finding[];
}

type Proof = Pick<Edition, 'exported' | 'findings'>;

async function orUnreadable(prove: () => Promise<Proof>): Promise<Proof> {
  try {
    return await prove();
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    return {
      exported: 0,
      findings: [hard('artifact', 'unreadable', `The written file cannot be read back: ${messageOf(error)}`)],
    };
  }
}

/** Counts the approved texts that a reader finds, each in its own place. */
async function readBack(
  codec: Codec,
  written: Source,
  units: readonly Unit[],
  texts: readonly string[],
): Promise<Proof> {
  const back = (await codec.read(written)).document.units;
  const inPlace = units.map(
    (unit, i) => !!back[i] && seenText(back[i].text, back[i]) === seenText(texts[i]!, unit),
  );
  const exported = inPlace.filter(Boolean).length;
  if (exported === units.length && back.length === units.length) return { exported, findings: [] };
  const first = units[inPlace.indexOf(false)]?.id ?? 'the end';
  const message = `Read back, the file has ${back.length} units, with ${exported} of ${units.length} as approved; it first differs at ${first}.`;
  return { exported, findings: [hard('artifact', 'read-back', message)] };
}

/** For a file whose units are not the source's one for one. Furniture that the format has no place for is listed. */
async function findAll(
  written: Source,
  units: readonly Unit[],
  texts: readonly string[],
  converted: boolean,
): Promise<Proof> {
  const absent = await absentTexts(written, texts);
  const isFurniture = (i: number) =>
    converted && (units[i]!.kind === 'attribute' || units[i]!.furniture === true);
  const [lost, left] = [absent.filter((i) => !isFurniture(i)), absent.filter(isFurniture)];
  const example = (indexes: number[]) =>
    `${counted(indexes.length, 'unit')}, the first being ${units[indexes[0]!]!.id} "${plainText(texts[indexes[0]!]!).slice(0, 60)}"`;
  const findings: Finding[] = [];
  if (lost.length > 0)
    findings.push(hard('artifact', 'read-back', `Read back, the file lacks ${example(lost)}.`));
  if (left.length > 0) {
    const message = `This format has no place for some of the source's navigation, page headers, chart labels, comments or descriptions: ${example(left)}.`;
    findings.push(warning('artifact', 'no-place', message));
  }
  return { exported: units.length - lost.length, findings };
}

async function validate(
  format: Format,
  written: Source,
  original: Source,
  options: WriteOptions,
): Promise<Finding[]> {
  return (await (await format.load()).validate?.(written, original, options)) ?? [];
}

async function epubCheck(written: Source, original: Source | undefined): Promise<Finding[]> {
  return (await (await import('#providers/epubcheck')).epubCheck(written, original)) ?? [];
}

/** The source as it was translated: mended, and with what a person heard in it. A bilingual edition shows it. */
async function settle(codec: Codec, name: string, reading: Reading, manifest: Manifest): Promise<Reading> {
  const texts = mendDocument(reading.document).units.map(({ text }, i) => {
    const heard = escapeText(manifest.units[i]!.heard ?? '');
    return heard && keepsPlaceholders(text, heard) ? heard : text;
  });
  if (reading.document.units.every(({ text }, i) => text === texts[i])) return reading;
  const settled = await codec.read({ name, bytes: await reading.write(texts), encoding: 'utf-8' });
  const { units } = settled.document;
  // The translations fit only the same units, with the same placeholders.
  const fits =
    units.length === texts.length && units.every(({ text }, i) => keepsPlaceholders(texts[i]!, text));
  return fits ? settled : reading;
}

/** Splices a manifest's texts into the source, and proves the result. A rejected unit keeps its source text. */
export async function writeEdition(
  base: Source,
  manifest: Manifest,
  { bilingual, format: wanted, section }: JobSettings,
): Promise<Edition> {
  const own = detectFormat(base);
  const format = wanted ? formatByExtension(wanted)! : own;
  const converted = format !== own;
  const codec = await own.load();
  const reading = await codec.read(base);
  const { units } = reading.document;
  const keepsExtension = !wanted && base.name === manifest.source.name;
  const name = outputName(
    manifest.source.name,
    manifest.to,
    keepsExtension ? undefined : format.extensions[0],
    section,
  );
  const file = { name, mediaType: format.mediaType };
  const mismatch = checkSegmentation(
    units,
    manifest.units.map(({ unit: id, checksum }) => ({ id, checksum })),
  );
  if (mismatch.length > 0) return { ...file, bytes: base.bytes, exported: 0, findings: mismatch };

  const source = bilingual ? await settle(codec, base.name, reading, manifest) : reading;
  const texts = manifest.units.map((entry, i) =>
    entry.verdict === 'rejected' ? source.document.units[i]!.text : entry.text,
  );
  const ends = new Map(
    manifest.units.flatMap(({ fittedEnd }, i) => (fittedEnd === undefined ? [] : [[i, fittedEnd] as const])),
  );
  const options = { language: manifest.to, bilingual: bilingual === true, ends };
  const spliced = { name: base.name, bytes: await source.write(texts, options), encoding: 'utf-8' };
  let written: Source = spliced;
  const proof = await orUnreadable(async () => {
    const ofSplice = await (bilingual
      ? findAll(spliced, units, texts, false)
      : readBack(codec, spliced, units, texts));
    ofSplice.findings.push(...(await validate(own, spliced, base, options)));
    if (!converted) return ofSplice;
    written = await convert(spliced, format, manifest.to);
    const { exported, findings } = await findAll(written, units, texts, true);
    const invalid = await validate(format, written, written, {});
    return {
      exported: Math.min(exported, ofSplice.exported),
      findings: [...ofSplice.findings, ...findings, ...invalid],
    };
  });
  if (format.id === 'epub' && manifest.complete)
    proof.findings.push(...(await epubCheck(written, converted ? undefined : base)));
  return { ...file, bytes: written.bytes, ...proof };
}
