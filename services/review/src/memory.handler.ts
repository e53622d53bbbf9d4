import { blocks, type EventData, type Subject, type Unit } from '#contracts';
import { APERTIUM } from '#providers';
import {
  chosen,
  Database,
  Documents,
  listMemory,
  loadAllDrafts,
  pairOf,
  placeOf,
  propose,
  remember,
  saveRecords,
} from '#runtime';
import type { Draft, EngineRecord, Remembered, Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { recurringCorrections } from './recurring-corrections.js';

const RECENT_CORRECTIONS = 2000;
/** A person's choice says more about an engine than a gate's pass does. */
const PERSON_COUNTS = 5;

function entriesOf(units: readonly Unit[], drafts: readonly Draft[]): Remembered[] {
  return drafts.flatMap((draft): Remembered[] => {
    const { origin, text: target, system, by } = chosen(draft)!;
    const source = units[draft.unit]!.text;
    if (
      draft.verdict!.state !== 'approved' ||
      origin === 'kept' ||
      (origin === 'memory' && by) ||
      system === APERTIUM
    )
      return [];
    if (origin !== 'person') return [{ source, target, origin: 'job' }];
    const { before, after } = placeOf(units, draft.unit);
    return [
      {
        source,
        target,
        origin: 'correction',
        was: draft.candidates.findLast((each) => each.origin !== 'person')?.text,
        before,
        after,
      },
    ];
  });
}

function recordsOf(drafts: readonly Draft[]): EngineRecord[] {
  const records = new Map<string, EngineRecord>();
  for (const draft of drafts) {
    const best = chosen(draft)!;
    for (const { id, system = '', text } of draft.candidates.filter(
      ({ origin }) => origin === 'translation',
    )) {
      const record = records.get(system) ?? records.set(system, { system, good: 0, total: 0 }).get(system)!;
      const [good, weight] =
        best.origin === 'person'
          ? [text === best.text, PERSON_COUNTS]
          : [!draft.verdict!.findings[id]!.some(blocks), 1];
      record.good += good ? weight : 0;
      record.total += weight;
    }
  }
  return [...records.values()];
}

@Controller()
export class MemoryHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
  ) {}

  /** Runs beside publishing, and nothing waits for it. */
  @EventPattern<Subject>('memory.staged')
  async consolidate(@Payload() { language }: EventData<'memory.staged'>, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { units } = await this.documents.of(job);
    const drafts = await loadAllDrafts(this.database, { job, language }, units.length);
    const pair = pairOf(job, language);
    const entries = job.settings.goal === 'translate' ? entriesOf(units, drafts) : [];
    await step.commit(async (tx) => {
      await remember(tx, pair, job.id, entries);
      await saveRecords(tx, pair, job.id, recordsOf(drafts));
      if (entries.some(({ origin }) => origin === 'correction')) {
        const corrections = await listMemory(tx, pair, { origins: ['correction'] }, RECENT_CORRECTIONS);
        await propose(tx, pair, recurringCorrections(corrections, `${pair.from} ${pair.to}`));
      }
      return [];
    });
  }
}
