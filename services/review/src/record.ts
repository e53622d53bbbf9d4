import { batchEvent, event, type Batch, type Job, type JobEvent, type Unit, type Verdict } from '#contracts';
import { addToTally, chosen, placeOf, rememberApproved, saveVerdicts, type Draft, type Sql } from '#runtime';

const isApproved = (verdict?: Verdict) => verdict?.state === 'approved' || verdict?.state === 'unverified';

export interface Judgement {
  job: Job;
  language: string;
  units: readonly Unit[];
  /** Each new verdict beside the draft that it is for. */
  changes: { draft: Draft; verdict: Verdict }[];
}

/** Saves verdicts, keeps the approved units for reuse and moves the counters. Returns the batches still open. */
export async function recordVerdicts(tx: Sql, { job, language, units, changes }: Judgement, opened: number) {
  const target = { job, language };
  await saveVerdicts(
    tx,
    target,
    changes.map(({ verdict }) => verdict),
  );
  const approved = changes.flatMap(({ draft, verdict }) => {
    const { origin, text, system, prompt, call } = chosen({ ...draft, verdict })!;
    if (!isApproved(verdict) || origin === 'kept' || origin === 'memory') return [];
    const verified = verdict.state === 'approved';
    return { ...placeOf(units, draft.unit), job: job.id, text, system, prompt, call, verified };
  });
  await rememberApproved(tx, job, language, approved);
  const change = (counts: (verdict?: Verdict) => boolean) =>
    changes.reduce(
      (sum, { draft, verdict }) => sum + Number(counts(verdict)) - Number(counts(draft.verdict)),
      0,
    );
  return addToTally(tx, target, {
    openBatches: opened,
    approved: change(isApproved),
    unverified: change((verdict) => verdict?.state === 'unverified'),
    rejected: change((verdict) => verdict?.state === 'rejected'),
  });
}

/** Records a batch's verdicts, and says what follows: a repair, the check of the whole, or nothing. */
export async function concludeBatch(tx: Sql, judgement: Judgement, batch: Batch): Promise<JobEvent[]> {
  const units = judgement.changes.flatMap(({ verdict }) => (verdict.state === 'repair' ? verdict.unit : []));
  const open = await recordVerdicts(tx, judgement, units.length > 0 ? 0 : -1);
  if (units.length > 0) return [batchEvent('repair.requested', { ...batch, round: batch.round + 1, units })];
  const { language, first, round } = batch;
  return open === 0 ? [event('document.settled', [language, first, round], { language })] : [];
}

const REOPENED_RANGE = 32;

/** Sends units of a settled document back to repair, in batches that do not overlap. */
export async function reopen(tx: Sql, judgement: Judgement, drafts: readonly Draft[]): Promise<JobEvent[]> {
  const lastRound = drafts.reduce((last, { candidates }) => Math.max(last, candidates.at(-1)!.round), 0);
  const batches = new Map<number, Batch>();
  for (const { verdict } of judgement.changes.filter((change) => change.verdict.state === 'repair')) {
    const first = verdict.unit - (verdict.unit % REOPENED_RANGE);
    const count = Math.min(REOPENED_RANGE, drafts.length - first);
    if (!batches.has(first))
      batches.set(first, { language: judgement.language, first, count, round: lastRound + 1, units: [] });
    batches.get(first)!.units.push(verdict.unit);
  }
  await recordVerdicts(tx, judgement, batches.size);
  return [...batches.values()].map((batch) => batchEvent('repair.requested', batch));
}
