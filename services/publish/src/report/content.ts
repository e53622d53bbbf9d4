import { blocks, counted, dollars, duration, languageName, placeName, plainText } from '#contracts';
import type { Finding, GateId, ManifestUnit } from '#contracts';
import { wasRepaired, type Outcome, type Scorecard } from './scorecard.js';
import { subtitleTables } from './subtitle-tables.js';

export interface Table {
  title: string;
  note?: string;
  columns: string[];
  rows: string[][];
}

/** From the best to the worst. A cell of the strip shows the worst of its units. */
export const SHADES = ['approved', 'reused', 'repaired', 'unverified', 'rejected'] as const;
export type Shade = (typeof SHADES)[number];

/** What a report says, apart from how it is set. All of it is plain text. */
export interface Report {
  title: string;
  published: boolean;
  verdict: string;
  summary: string[];
  file: string;
  strip: { shade: Shade; place: string }[];
  tables: Table[];
}

const GATE_NAMES: Record<GateId, string> = {
  extraction: 'Extraction',
  segmentation: 'Segmentation',
  hygiene: 'Reply hygiene',
  language: 'Target language',
  entities: 'Entities and data',
  meaning: 'Meaning and alignment',
  structure: 'Structure',
  typography: 'Typography',
  metadata: 'Metadata',
  artifact: 'Final file',
};
const STRIP_CELLS = 240;
const MOST_ROWS = 300;

function shadeOf(unit: ManifestUnit): Shade {
  if (unit.verdict !== 'approved') return unit.verdict;
  return wasRepaired(unit) ? 'repaired' : unit.origin === 'memory' ? 'reused' : 'approved';
}

function stripOf(units: readonly ManifestUnit[]): Report['strip'] {
  const cells = Math.min(STRIP_CELLS, units.length);
  return Array.from({ length: cells }, (_, i) => {
    const own = units.slice(
      Math.floor((i * units.length) / cells),
      Math.floor(((i + 1) * units.length) / cells),
    );
    const worst = own.reduce((a, b) => (SHADES.indexOf(shadeOf(b)) > SHADES.indexOf(shadeOf(a)) ? b : a));
    return { shade: shadeOf(worst), place: placeName(worst) };
  });
}

const reasons = (findings: readonly Finding[]) => findings.map(({ message }) => message).join(' ');
const number = (value: number) => value.toLocaleString('en');

function unitTables(units: readonly ManifestUnit[]): Table[] {
  const withVerdict = (verdict: ManifestUnit['verdict']) =>
    units
      .filter((unit) => unit.verdict === verdict)
      .map((unit) => [
        placeName(unit),
        plainText(unit.source),
        plainText(unit.text),
        reasons(unit.findings.filter(blocks)),
      ]);
  const repairs = units.filter((unit) => unit.verdict === 'approved' && unit.origin === 'repair');
  return [
    {
      title: 'Rejected units',
      columns: ['Unit', 'Source', 'Best try', 'Why'],
      rows: withVerdict('rejected'),
    },
    {
      title: 'Unverified units',
      note: 'A gate still doubts these after repair, and no second opinion has cleared them. Read them first.',
      columns: ['Unit', 'Source', 'Translation', 'Doubt'],
      rows: withVerdict('unverified'),
    },
    {
      title: 'Repairs',
      columns: ['Unit', 'Source', 'Before', 'After', 'Why'],
      rows: repairs.map((unit) => {
        const before = unit.others?.find(({ findings }) => findings.some(blocks));
        return [
          placeName(unit),
          plainText(unit.source),
          plainText(before?.text ?? ''),
          plainText(unit.text),
          reasons(before?.findings.filter(blocks) ?? []),
        ];
      }),
    },
  ];
}

function editorialTables(units: readonly ManifestUnit[]): Table[] {
  const changes = { polish: 'polished', condense: 'condensed', person: 'edited' } as Record<
    string,
    string | undefined
  >;
  const rows = (cells: (unit: ManifestUnit) => string[] | undefined) =>
    units.flatMap((unit) => [cells(unit)].flatMap((own) => (own ? [[placeName(unit), ...own]] : [])));
  const changed = ({ origin, others, text, change, by }: ManifestUnit) =>
    changes[origin]
      ? [
          plainText(others?.at(-1)?.text ?? ''),
          plainText(text),
          [changes[origin], change ?? by].filter(Boolean).join(': '),
        ]
      : undefined;
  return [
    {
      title: 'Escalations',
      columns: ['Unit', 'Source', 'Steps'],
      rows: rows(({ source, trail }) => trail && [plainText(source), trail.join('\n')]),
    },
    {
      title: 'Polished, condensed or edited',
      columns: ['Unit', 'Before', 'After', 'Change'],
      rows: rows(changed),
    },
    {
      title: "Translator's notes",
      columns: ['Unit', 'Translation', 'Note'],
      rows: rows(({ text, note }) => (note ? [plainText(text), note] : undefined)),
    },
  ];
}

function tablesOf({ manifest }: Outcome, { gates, findings, cost, norms }: Scorecard): Table[] {
  const [rejected, unverified, repairs] = unitTables(manifest.units) as [Table, Table, Table];
  const onTheWhole = (blocking: boolean) => findings.filter((finding) => blocks(finding) === blocking);
  return [
    {
      title: 'Faults of the whole file',
      columns: ['Gate', 'Finding'],
      rows: onTheWhole(true).map(({ gate, message }) => [GATE_NAMES[gate], message]),
    },
    rejected,
    unverified,
    {
      title: 'The ten gates',
      columns: ['Gate', 'Result', 'Caught and settled', 'Still open', 'Warnings'],
      rows: gates.map(({ gate, result, settled, open, warnings }) => [
        GATE_NAMES[gate],
        result,
        ...[settled, open, warnings].map(number),
      ]),
    },
    repairs,
    ...editorialTables(manifest.units),
    ...subtitleTables(manifest, norms),
    {
      title: 'Warnings',
      columns: ['Unit', 'Translation', 'Warning'],
      rows: [
        ...onTheWhole(false).map(({ message }) => ['whole file', '', message]),
        ...manifest.units.flatMap((unit) =>
          unit.findings
            .filter((finding) => !blocks(finding))
            .map(({ message }) => [placeName(unit), plainText(unit.text), message]),
        ),
      ],
    },
    {
      title: 'Mended in the source',
      columns: ['Unit', 'Before', 'After'],
      rows: manifest.mends.map(({ unit, before, after }) => [unit, before, after]),
    },
    {
      title: 'Exclusions',
      note: 'Text of the source that was left untranslated on purpose.',
      columns: ['Why', 'Text'],
      rows: manifest.exclusions.map(({ reason, text }) => [
        reason,
        text.length > 240 ? `${text.slice(0, 240).toWellFormed()}…` : text,
      ]),
    },
    {
      title: 'Tokens and cost',
      columns: ['Stage', 'Model', 'Calls', 'Tokens in', 'Tokens out', 'Cost'],
      rows: cost.byStage.map((row) => [
        row.stage,
        row.model,
        ...[row.calls, row.inputTokens, row.outputTokens].map(number),
        dollars(row.usd),
      ]),
    },
  ];
}

function shortened(table: Table): Table {
  if (table.rows.length <= MOST_ROWS) return table;
  const cut = `The first ${MOST_ROWS} of ${number(table.rows.length)}; manifest.json has them all.`;
  return {
    ...table,
    note: [table.note, cut].filter(Boolean).join(' '),
    rows: table.rows.slice(0, MOST_ROWS),
  };
}

export function reportOf(outcome: Outcome, scorecard: Scorecard): Report {
  const { manifest, published, edition } = outcome;
  const { units, cost, seconds } = scorecard;
  const why =
    units.rejected > 0
      ? `${number(units.rejected)} of ${counted(units.translatable, 'unit')} could not be settled`
      : manifest.held
        ? 'it waits for a person, as asked'
        : 'the file as a whole did not pass';
  return {
    title: `${manifest.source.name}: ${languageName(manifest.from)} to ${languageName(manifest.to)}`,
    published,
    verdict: published
      ? `Published: ${number(units.exported)} of ${counted(units.translatable, 'unit')} read back from the file`
      : `Withheld: ${why}`,
    summary: [
      `${number(units.approved)} approved, of which ${number(units.repaired)} repaired, ${number(units.reused)} reused and ${number(units.unverified)} unverified.`,
      `Preset ${scorecard.preset}, ${counted(cost.calls, 'call')}, cost ${dollars(cost.usd)}, ${duration(seconds)} since the job was submitted.`,
      ...(manifest.reviewedBy ? [`Reviewed and published by ${manifest.reviewedBy}.`] : []),
      ...manifest.notices,
    ],
    file: edition.name,
    strip: stripOf(manifest.units),
    tables: tablesOf(outcome, scorecard)
      .filter(({ rows }) => rows.length > 0)
      .map(shortened),
  };
}
