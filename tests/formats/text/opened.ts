import { detectFormat } from '#formats';

/** A file read by its own codec, with short ways to look at it and to write it. */
export async function opened(name, content) {
  const source = { name, bytes: Buffer.from(content) };
  const codec = await detectFormat(source).load();
  const reading = await codec.read(source);
  const texts = reading.document.units.map(({ text }) => text);
  const write = async (translations, options) => Buffer.from(await reading.write(translations, options));
  return {
    ...reading.document,
    texts,
    write,
    print: async (translations, options) => (await write(translations, options)).toString(),
    validate: (bytes, options = {}) => codec.validate({ name, bytes: Buffer.from(bytes) }, source, options),
    structure: () => codec.toStructure(source),
  };
}
