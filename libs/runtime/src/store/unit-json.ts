// JSON with a line for each of its `units`. One string of a whole book would take several times the memory of its bytes.

const NEWLINE = 0x0a;

export function toUnitJson({ units, ...rest }: { units?: readonly unknown[] }): Buffer {
  if (!units) return Buffer.from(JSON.stringify(rest));
  const opening = JSON.stringify({ ...rest, units: [] }).slice(0, -']}'.length);
  const lines = units.map((unit, i) => Buffer.from(`${i > 0 ? ',' : ''}${JSON.stringify(unit)}\n`));
  return Buffer.concat([Buffer.from(`${opening}\n`), ...lines, Buffer.from(']}')]);
}

/** Takes what `toUnitJson` gives, and any JSON of one line. */
export function fromUnitJson<T>(bytes: Buffer): T {
  let start = bytes.indexOf(NEWLINE) + 1;
  if (start === 0) return JSON.parse(bytes.toString()) as T;
  const value = JSON.parse(`${bytes.toString('utf8', 0, start)}]}`) as T & { units: unknown[] };
  for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1)
    value.units.push(JSON.parse(bytes.toString('utf8', start, end).replace(/^,/, '')));
  return value;
}
