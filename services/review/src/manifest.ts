import {
  blocks,
  type Candidate,
  type Document,
  type Manifest,
  type ManifestUnit,
  type Unit,
} from '#contracts';
import { fitCues } from '#planning';
import { chosen, type Draft } from '#runtime';
import type { Casefile } from './casefile.js';

function entryOf({ id, checksum, text, kind, language, start, end }: Unit, draft: Draft): ManifestUnit {
  const { state, findings, trail } = draft.verdict!;
  const best = chosen(draft)!;
  const judged = (candidate: Candidate) => ({
    ...candidate,
    unit: undefined,
    story: undefined,
    findings: findings[candidate.id]!,
  });
  const others = draft.candidates.filter((candidate) => candidate !== best).map(judged);
  const verdict = state === 'repair' ? 'rejected' : state;
  return {
    ...judged(best),
    unit: id,
    checksum,
    source: text,
    kind,
    language,
    start,
    end,
    verdict,
    trail,
    others: others.length > 0 ? others : undefined,
  };
}

export function manifestOf(
  { step: { job }, brief, from, to, goal }: Casefile,
  document: Document,
  drafts: readonly Draft[],
  by?: string,
): Manifest {
  const units = document.units.map((unit, i) => entryOf(unit, drafts[i]!));
  const { steps, held, skipped } = job.settings;
  const ends = steps.includes('fit')
    ? fitCues(
        document.units,
        0,
        units.map(({ text }) => text),
        from,
        to,
      ).ends
    : [];
  for (const [unit, end] of ends) units[unit]!.fittedEnd = end;
  const { findings, notices } = job.document!;
  return {
    version: 1,
    job: job.id,
    source: { name: job.source.name, sha256: job.source.sha256 },
    from,
    to,
    goal,
    // A person who publishes has seen the findings on the whole, and takes them on.
    complete:
      units.every(({ verdict }) => verdict !== 'rejected') && (!findings.some(blocks) || by !== undefined),
    held: (held && by === undefined) || undefined,
    reviewedBy: by,
    findings,
    exclusions: document.exclusions,
    mends: document.mends,
    notices: [...notices, ...skipped, ...brief.notices],
    units,
  };
}
