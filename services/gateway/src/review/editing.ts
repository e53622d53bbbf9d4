import {
  blocks,
  breaksFile,
  counted,
  event,
  hard,
  isHard,
  keepsPlaceholders,
  oneLine,
  placeName,
  plainText,
} from '#contracts';
import type { CheckedEdit, EditRequest, ImportResult, Job } from '#contracts';
import type { XliffReading } from '#formats/interchange/index';
import { changeJob, Database, insertSteps, loadEdits, Outbox, saveEdits } from '#runtime';
import { ConflictException, Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Decisions } from '../access/decisions.js';
import type { Caller } from '../http/caller.js';
import { Refusal } from '../http/problems.js';
import { JobControl, type FoundJob } from '../jobs/job-control.js';
import { JobFiles } from '../jobs/job-files.js';
import { Desks } from './desks.js';
import { blockingUnits, textCheck } from './review-page.js';

/** People's texts for a job that has ended, and the edition that they make. */
@Injectable()
export class Editing {
  constructor(
    private readonly database: Database,
    private readonly desks: Desks,
    private readonly outbox: Outbox,
    private readonly files: JobFiles,
    private readonly control: JobControl,
    private readonly decisions: Decisions,
  ) {}

  /** Any text is saved, so that none is lost. One that would break the file stops only the edition. */
  async save(
    caller: Caller,
    job: FoundJob,
    language: string,
    asked: EditRequest & { unit: number },
    action: 'edit' | 'accept',
  ): Promise<CheckedEdit> {
    if (job.status === 'cancelled')
      throw new ConflictException(`Job ${job.id} is cancelled, so it cannot be edited.`);
    const { unit } = asked;
    const gates = await this.desks.gatesFor(job, language);
    const edit = await this.database.transaction(async (tx) => {
      const [saved] = await saveEdits(tx, { job, language }, caller.name, [asked]);
      if (saved)
        await this.decisions.record(caller, action, job, { language, unit, revision: saved.revision }, tx);
      return saved;
    });
    if (edit) return { ...edit, ...textCheck(gates(unit, edit.text)) };
    const newer = (await loadEdits(this.database, { job, language })).find((each) => each.unit === unit)!;
    throw new Refusal(409, `${newer.by} has changed this unit meanwhile; read their text, then save again.`, {
      edit: { ...newer, ...textCheck(gates(unit, newer.text)) },
    });
  }

  /** Saves the units that differ from the job's text. Their author has not seen the gates, so a hard finding refuses one. */
  async importXliff(caller: Caller, job: Job, language: string, xliff: XliffReading): Promise<ImportResult> {
    const { units } = await this.files.manifest(job, language);
    const indexes = new Map(units.map(({ unit }, index) => [unit, index]));
    const earlier = new Map(
      (await loadEdits(this.database, { job, language })).map((edit) => [edit.unit, edit]),
    );
    const gates = await this.desks.gatesFor(job, language);
    const result: ImportResult = { language, saved: 0, unchanged: 0, outdated: [], findings: [] };
    const edits = xliff.units.flatMap(({ id, source, target: text = '', revision = 0 }) => {
      const unit = indexes.get(id) ?? -1;
      const own = units[unit];
      const current = earlier.get(unit)?.text ?? (own?.verdict === 'rejected' ? '' : own?.text);
      if (own && (!text.trim() || oneLine(text) === oneLine(current!))) {
        result.unchanged++;
        return [];
      }
      const newer = (earlier.get(unit)?.revision ?? 0) > revision ? earlier.get(unit) : undefined;
      // A file that was exported before an edit still has an older text there.
      if (newer && [own!, ...(own!.others ?? [])].some((each) => oneLine(each.text) === oneLine(text))) {
        result.unchanged++;
        result.outdated.push(id);
        return [];
      }
      const sameSource =
        own &&
        oneLine(plainText(own.source)) === oneLine(plainText(source)) &&
        keepsPlaceholders(own.source, source);
      const findings = !sameSource
        ? [hard('segmentation', 'not-this-source', "This unit's id or source is not the job's.")]
        : newer && newer.by !== caller.name
          ? [
              hard(
                'segmentation',
                'edited-since',
                `${newer.by} has edited this unit since the export; export it again.`,
              ),
            ]
          : gates(unit, text).filter(blocks);
      const refused = findings.some(isHard);
      if (findings.length > 0) result.findings.push({ unit: id, refused, findings });
      return refused ? [] : [{ unit, text: text.trim(), revision: earlier.get(unit)?.revision ?? 0 }];
    });
    const distinct = [...new Map(edits.map((edit) => [edit.unit, edit])).values()];
    const saved = (await saveEdits(this.database, { job, language }, caller.name, distinct)).map(
      ({ unit }) => unit,
    );
    if (saved.length > 0) await this.decisions.record(caller, 'edit', job, { language, units: saved });
    return { ...result, saved: saved.length };
  }

  /** Makes a new edition of these languages, with people's edits, through the final gates. */
  async publish(caller: Caller, job: FoundJob, languages: readonly string[]): Promise<void> {
    for (const language of languages) await this.checkSettled(job, language);
    this.control.lendKeys(caller, job);
    await this.outbox.commit(async (tx) => {
      if (job.settings.task !== 'translate' || !(await changeJob(tx, job, ['reopen']))) {
        throw new ConflictException(`Job ${job.id} is ${job.status}, so there is nothing to publish yet.`);
      }
      await this.decisions.record(caller, 'publish', job, { languages }, tx);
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

  private async checkSettled(job: Job, language: string): Promise<void> {
    const desk = await this.desks.open(job, language);
    const open = blockingUnits(desk);
    if (open[0]) {
      throw new ConflictException(
        `The edition in ${language} has ${counted(open.length, 'rejected unit')} with no edit, the first being ${placeName(open[0])}; give each its text in review, then publish.`,
      );
    }
    const gates = await this.desks.gatesFor(job, language);
    for (const { unit, text } of desk.edits.values()) {
      const fault = gates(unit, text).find(breaksFile);
      if (fault)
        throw new ConflictException(
          `Mend the edit of unit ${placeName(desk.manifest.units[unit]!)} in ${language}, then publish: ${fault.message}`,
        );
    }
  }
}
