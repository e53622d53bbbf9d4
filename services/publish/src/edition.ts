import { BadInput, messageOf, outputName, type Finding, type Manifest, type Unit } from '#contracts';
import { detectFormat, seenText, type Codec, type Source } from '#formats';
import { checkSegmentation } from '#quality';

export interface Edition {
  name: string;
  mediaType: string;
  bytes: Uint8Array;
  /** Units found with their approved text when the finished file was read back. */
  exported: number;
  findings: Finding[];
}

const hard = (code: string, message: string): Finding => ({
  gate: 'artifact',
  code,
  severity: 'hard',
  message,
});

/** Counts the approved texts that a reader finds, each in its own place. */
async function readBack(codec: Codec, written: Source, units: readonly Unit[], texts: readonly string[]) {
  try {
    const back = (await codec.read(written)).document.units;
    const inPlace = units.map(
      (unit, i) => !!back[i] && seenText(back[i].text, back[i]) === seenText(texts[i]!, unit),
    );
    const exported = inPlace.filter(Boolean).length;
    if (exported === units.length && back.length === units.length) return { exported, findings: [] };
    const first = units[inPlace.indexOf(false)]?.id ?? 'the end';
    const message = `Read back, the file has ${back.length} units, with ${exported} of ${units.length} as approved; it first differs at ${first}.`;
    return { exported, findings: [hard('read-back', message)] };
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    return {
      exported: 0,
      findings: [hard('unreadable', `The written file cannot be read back: ${messageOf(error)}`)],
    };
  }
}

/** Splices a manifest's texts into the source, and proves the result. A rejected unit keeps its source text. */
export async function writeEdition(base: Source, manifest: Manifest): Promise<Edition> {
  const format = detectFormat(base);
  const codec = await format.load();
  const reading = await codec.read(base);
  const { units } = reading.document;
  const name = outputName(manifest.source.name, manifest.to);
  const file = { name, mediaType: format.mediaType };
  const mismatch = checkSegmentation(
    units,
    manifest.units.map(({ unit: id, checksum }) => ({ id, checksum })),
  );
  if (mismatch.length > 0) return { ...file, bytes: base.bytes, exported: 0, findings: mismatch };

  const texts = manifest.units.map((entry, i) =>
    entry.verdict === 'rejected' ? units[i]!.text : entry.text,
  );
  const options = { language: manifest.to };
  const written = { name, bytes: await reading.write(texts, options), encoding: 'utf-8' };
  const { exported, findings } = await readBack(codec, written, units, texts);
  if (findings.length === 0) findings.push(...((await codec.validate?.(written, base, options)) ?? []));
  return { ...file, bytes: written.bytes, exported, findings };
}
