import type { Document, Unit } from '#contracts';
import { createHash } from 'node:crypto';

export function checksumOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 20);
}

export function makeUnit(fields: Omit<Unit, 'checksum'>): Unit {
  return { ...fields, checksum: checksumOf(fields.text) };
}

export function makeDocument(fields: Pick<Document, 'format' | 'units'> & Partial<Document>): Document {
  return { sections: [], exclusions: [], mends: [], notices: [], ...fields };
}

export function expectOneTextEach(units: readonly unknown[], texts: readonly string[]): void {
  if (texts.length !== units.length)
    throw new Error(`${units.length} units were given ${texts.length} texts.`);
}
