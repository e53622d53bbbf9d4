import { breaksFile, collapseSpaces, editId, isHard, plainText } from '#contracts';
import type {
  Edit,
  Finding,
  Manifest,
  ManifestUnit,
  ReviewPage,
  ReviewQuery,
  ReviewUnit,
  TextCheck,
  Unit,
} from '#contracts';

/** One language of a job as it was last sealed, with what people have written since. */
export interface Desk {
  manifest: Manifest;
  units: readonly Unit[];
  edits: ReadonlyMap<number, Edit>;
}

export type Gates = (unit: number, text: string) => Finding[];

export function textCheck(findings: Finding[]): TextCheck {
  return { findings, publishable: !findings.some(breaksFile) };
}

function candidatesOf(entry: ManifestUnit): ReviewUnit['candidates'] {
  return [entry, ...(entry.others ?? [])].map(({ id, origin, system, by, note, text, findings }) => ({
    id,
    origin,
    system,
    by,
    note,
    text,
    findings,
  }));
}

/** Review's own choice, unless it is plainly wrong, such as a refusal. Only a person who has read that may take it. */
export function recommended(entry: ManifestUnit) {
  return candidatesOf(entry).find(
    ({ text, findings }) => text.trim() && !findings.some((each) => isHard(each) || breaksFile(each)),
  );
}

/** An edited unit stays flagged, so that a reviewer's list does not shift as they work. */
function isFlagged({ manifest, units, edits }: Desk, index: number): boolean {
  return manifest.units[index]!.verdict !== 'approved' || edits.has(index) || !!units[index]!.doubts?.length;
}

/** Rejected units with no edit. */
export function blockingUnits({ manifest, edits }: Desk): ManifestUnit[] {
  return manifest.units.filter(({ verdict }, index) => verdict === 'rejected' && !edits.has(index));
}

function passageOf({ manifest, units, edits }: Desk, index: number) {
  const unit = units[index];
  if (!unit) return null;
  const { id, start, end, text: source, shown } = unit;
  return { index, id, start, end, source, shown, text: (edits.get(index) ?? manifest.units[index]!).text };
}

function unitOf(desk: Desk, index: number, gates: Gates): ReviewUnit {
  const entry = desk.manifest.units[index]!;
  const { kind, speaker, doubts = [] } = desk.units[index]!;
  const edit = desk.edits.get(index);
  const recommendation = recommended(entry)?.id ?? null;
  return {
    ...passageOf(desk, index)!,
    kind,
    speaker,
    verdict: entry.verdict,
    flagged: isFlagged(desk, index),
    before: passageOf(desk, index - 1),
    after: passageOf(desk, index + 1),
    candidates: candidatesOf(entry).sort(
      (a, b) => Number(b.id === recommendation) - Number(a.id === recommendation),
    ),
    recommendation,
    trail: entry.trail ?? [],
    doubts,
    edit: edit ? { ...edit, ...textCheck(gates(index, edit.text)) } : null,
  };
}

const searchable = (text: string) => collapseSpaces(text.normalize()).toLowerCase();

function holds(desk: Desk, index: number, wanted: string): boolean {
  const { source, text, shown } = passageOf(desk, index)!;
  return [source, text].some((side) => searchable(plainText(side, shown)).includes(wanted));
}

export function reviewPage(
  desk: Desk,
  {
    search,
    show = search ? 'all' : 'flagged',
    offset,
    limit,
  }: ReviewQuery & { offset: number; limit: number },
  gates: Gates,
): Omit<ReviewPage, 'recording'> {
  const { manifest, edits } = desk;
  const all = [...manifest.units.keys()];
  const flagged = all.filter((index) => isFlagged(desk, index));
  const wanted = searchable(search ?? '');
  const found = (show === 'all' ? all : flagged).filter((index) => !wanted || holds(desk, index, wanted));
  const isPublished = ({ unit, revision }: Edit) => manifest.units[unit]!.id === editId(revision);
  return {
    job: manifest.job,
    from: manifest.from,
    language: manifest.to,
    findings: manifest.findings,
    counts: {
      units: all.length,
      flagged: flagged.length,
      open: flagged.length - edits.size,
      blocking: blockingUnits(desk).length,
      edited: edits.size,
      unpublished: [...edits.values()].filter((edit) => !isPublished(edit)).length,
    },
    total: found.length,
    next: offset + limit < found.length ? offset + limit : null,
    units: found.slice(offset, offset + limit).map((index) => unitOf(desk, index, gates)),
  };
}
