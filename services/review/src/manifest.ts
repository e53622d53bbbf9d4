import {
  blocks,
  type Candidate,
  type Document,
  type Job,
  type Manifest,
  type ManifestUnit,
  type Unit,
} from '#contracts';
import { chosen, type Draft } from '#runtime';

function entryOf({ id, checksum, text, kind, language, start }: Unit, draft: Draft): ManifestUnit {
  const { state, findings, trail } = draft.verdict!;
  const best = chosen(draft)!;
  const judged = (candidate: Candidate) => ({
    ...candidate,
    unit: undefined,
    findings: findings[candidate.id]!,
  });
  const others = draft.candidates.filter((candidate) => candidate !== best).map(judged);
  return {
    ...judged(best),
    unit: id,
    checksum,
    source: text,
    kind,
    language,
    start,
    verdict: state === 'repair' ? 'rejected' : state,
    trail,
    others: others.length > 0 ? others : undefined,
  };
}

export function manifestOf(job: Job, document: Document, to: string, drafts: readonly Draft[]): Manifest {
  const units = document.units.map((unit, i) => entryOf(unit, drafts[i]!));
  const { findings, language: from, notices } = job.document!;
  return {
    version: 1,
    job: job.id,
    source: { name: job.source.name, sha256: job.source.sha256 },
    from,
    to,
    complete: units.every(({ verdict }) => verdict !== 'rejected') && !findings.some(blocks),
    findings,
    exclusions: document.exclusions,
    mends: document.mends,
    notices,
    units,
  };
}
