import { clock, placeName, plainText, type Manifest } from '#contracts';
import { CHECKS, professionalChecks } from '#quality/subtitles/index';
import type { Table } from './content.js';

const words = (name: string) =>
  name
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^./, (letter) => letter.toUpperCase());

/** How many cues break each professional norm: in the source, as first translated, and as published. */
export function normsOf({ units, from, to }: Manifest) {
  if (!units.every(({ start, end }) => start !== undefined && end !== undefined)) return undefined;
  const check = (
    language: string,
    cue: (unit: Manifest['units'][number]) => { text: string; end?: number | undefined },
  ) =>
    professionalChecks(
      units.map((unit) => ({ start: unit.start!, end: cue(unit).end ?? unit.end!, text: cue(unit).text })),
      language,
    );
  const fitted = units.some(({ fittedEnd, origin }) => fittedEnd !== undefined || origin === 'condense');
  const source = check(from, ({ source }) => ({ text: source }));
  const after = check(to, ({ text, fittedEnd }) => ({ text, end: fittedEnd }));
  const before = fitted
    ? check(to, (unit) => ({ text: (unit.origin === 'condense' && unit.others?.at(-1)?.text) || unit.text }))
    : after;
  return CHECKS.map((norm) => ({
    norm,
    source: source[norm].count,
    before: before[norm].count,
    after: after[norm].count,
  }));
}

export function subtitleTables({ units }: Manifest, norms: ReturnType<typeof normsOf>): Table[] {
  const exact = (ms: number) => `${clock(ms)}.${String(Math.round(ms) % 1000).padStart(3, '0')}`;
  return [
    {
      title: 'Subtitle norms',
      note: 'How many cues break each professional norm.',
      columns: ['Norm', 'Source', 'Before fitting', 'Published'],
      rows: (norms ?? []).map(({ norm, source, before, after }) => [
        words(norm),
        ...[source, before, after].map(String),
      ]),
    },
    {
      title: 'Ends moved to fit',
      columns: ['Unit', 'Cue', 'Was', 'Now'],
      rows: units.flatMap((unit) =>
        unit.fittedEnd === undefined
          ? []
          : [[placeName(unit), plainText(unit.text), exact(unit.end!), exact(unit.fittedEnd)]],
      ),
    },
  ];
}
