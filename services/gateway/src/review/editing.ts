import { blocks, event, keepsPlaceholders, plainText } from '#contracts';
import type { Finding, ImportResult, Job } from '#contracts';
import type { XliffReading } from '#formats/interchange/index';
import { checkerFor } from '#planning';
import { changeJob, Database, Documents, insertSteps, loadEdits, Outbox, saveEdits } from '#runtime';
import { ConflictException, Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { Caller } from '../http/caller.js';
import { JobControl, type FoundJob } from '../jobs/job-control.js';
import { JobFiles } from '../jobs/job-files.js';

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();
const mismatch = (message: string): Finding => ({
  gate: 'segmentation',
  code: 'not-this-source',
  severity: 'hard',
  message,
});

/** People's texts for a job that has ended, and the edition that they make. */
@Injectable()
export class Editing {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly outbox: Outbox,
    private readonly files: JobFiles,
    private readonly control: JobControl,
  ) {}

  /** The gates, on a person's text for any unit. */
  async gatesFor(job: Job, language: string): Promise<(unit: number, text: string) => Finding[]> {
    const { units } = await this.documents.of(job);
    const checker = await checkerFor(job, await this.documents.briefOf(job), language);
    return (index, target) => {
      const { text: source, kind, language } = units[index]!;
      return checker.check([{ source, target, kind, language }])[0]!;
    };
  }

  /** Saves the units that differ from the job's text. Their author has not seen the gates, so a hard finding refuses one. */
  async importXliff(caller: Caller, job: Job, language: string, xliff: XliffReading): Promise<ImportResult> {
    const { units } = await this.files.manifest(job, language);
    const indexes = new Map(units.map(({ unit }, index) => [unit, index]));
    const earlier = new Map(
      (await loadEdits(this.database, { job, language })).map((edit) => [edit.unit, edit]),
    );
    const gates = await this.gatesFor(job, language);
    const result: ImportResult = { language, saved: 0, unchanged: 0, findings: [] };
    const edits = xliff.units.flatMap(({ id, source, target: text = '' }) => {
      const unit = indexes.get(id) ?? -1;
      const own = units[unit];
      const current = earlier.get(unit)?.text ?? (own?.verdict === 'rejected' ? '' : own?.text);
      if (own && (!text.trim() || oneLine(text) === oneLine(current!))) {
        result.unchanged++;
        return [];
      }
      const sameSource =
        own &&
        oneLine(plainText(own.source)) === oneLine(plainText(source)) &&
        keepsPlaceholders(own.source, source);
      const findings = sameSource
        ? gates(unit, text).filter(blocks)
        : [mismatch("This unit's id or source is not the job's.")];
      const refused = findings.some(({ severity }) => severity === 'hard');
      if (findings.length > 0) result.findings.push({ unit: id, refused, findings });
      return refused ? [] : [{ unit, text: text.trim(), revision: earlier.get(unit)?.revision ?? 0 }];
    });
    const distinct = [...new Map(edits.map((edit) => [edit.unit, edit])).values()];
    return {
      ...result,
      saved: (await saveEdits(this.database, { job, language }, caller.name, distinct)).length,
    };
  }

  /** Makes a new edition of these languages, with people's edits, through the final gates. */
  async publish(caller: Caller, job: FoundJob, languages: readonly string[]): Promise<void> {
    this.control.lendKeys(caller, job);
    await this.outbox.commit(async (tx) => {
      if (job.settings.task !== 'translate' || !(await changeJob(tx, job, ['reopen']))) {
        throw new ConflictException(`Job ${job.id} is ${job.status}, so there is nothing to publish yet.`);
      }
      const key = [job.tenant, job.id, languages];
      await tx.query(
        "update targets set state = 'translating' where tenant = $1 and job_id = $2 and language = any($3::text[])",
        key,
      );
      const events = languages.map((language) =>
        event('edits.made', [randomUUID()], { language, by: caller.name }),
      );
      return insertSteps(tx, job, events, job.traceparent);
    });
  }
}
