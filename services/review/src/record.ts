import { batchEvent, type Batch, type JobEvent, type Verdict } from '#contracts';
import { termsIn } from '#planning';
import {
  addToTally,
  chosen,
  placeOf,
  rememberApproved,
  saveVerdicts,
  together,
  type Draft,
  type Sql,
} from '#runtime';
import type { Casefile } from './casefile.js';

const isApproved = (verdict?: Verdict) => verdict?.state === 'approved' || verdict?.state === 'unverified';

/** A new verdict beside the draft that it is for. */
export interface Change {
  draft: Draft;
  verdict: Verdict;
}

/** Saves verdicts, keeps the approved units for reuse and moves the counters. Returns the batches still open. */
export async function recordVerdicts(
  tx: Sql,
  { step: { job }, to, units, brief }: Casefile,
  changes: readonly Change[],
  opened: number,
) {
  const target = { job, language: to };
  const approved = changes.flatMap(({ draft, verdict }) => {
    const { id, origin, text, system, prompt, call } = chosen({ ...draft, verdict })!;
    if (!isApproved(verdict) || origin === 'kept' || origin === 'memory') return [];
    const verified = verdict.state === 'approved';
    const glossed = !verdict.findings[id]!.some(({ code }) => code === 'glossary');
    const given = termsIn(brief.languages[to]!, [units[draft.unit]!.text]).filter((term) => !term.discovered);
    return {
      ...placeOf(units, draft.unit),
      job: job.id,
      source: units[draft.unit]!.text,
      text,
      system,
      prompt,
      call,
      verified,
      glossed,
      given: given.length > 0 ? given.map(({ source, target }) => ({ source, target })) : undefined,
    };
  });
  const change = (counts: (verdict?: Verdict) => boolean) =>
    changes.reduce(
      (sum, { draft, verdict }) => sum + Number(counts(verdict)) - Number(counts(draft.verdict)),
      0,
    );
  const [, , open] = await together([
    saveVerdicts(
      tx,
      target,
      changes.map(({ verdict }) => verdict),
    ),
    rememberApproved(tx, job, to, approved),
    addToTally(tx, target, {
      openBatches: opened,
      approved: change(isApproved),
      unverified: change((verdict) => verdict?.state === 'unverified'),
      rejected: change((verdict) => verdict?.state === 'rejected'),
    }),
  ]);
  return open;
}

const REOPENED_RANGE = 32;

/** Sends units of a settled document back to repair, in batches that do not overlap. */
export async function reopen(
  tx: Sql,
  file: Casefile,
  drafts: readonly Draft[],
  changes: readonly Change[],
): Promise<JobEvent[]> {
  // Past every round so far, a rewrite that changed nothing included, so that no step's id comes twice.
  const round = drafts.reduce((last, { candidates }) => Math.max(last, candidates.at(-1)!.round), 0) + 3;
  const batches = new Map<number, Batch>();
  for (const { verdict } of changes) {
    const first = verdict.unit - (verdict.unit % REOPENED_RANGE);
    const count = Math.min(REOPENED_RANGE, drafts.length - first);
    if (!batches.has(first))
      batches.set(first, { language: file.to, first, count, round, stage: 'late', units: [] });
    batches.get(first)!.units.push(verdict.unit);
  }
  await recordVerdicts(
    tx,
    file,
    changes.map(({ draft, verdict }) => ({ draft, verdict: { ...verdict, state: 'repair', tries: 1 } })),
    batches.size,
  );
  return [...batches.values()].map((batch) => batchEvent('repair.requested', batch));
}
