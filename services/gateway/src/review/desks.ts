import type { ApprovedPage, Job, Manifest } from '#contracts';
import { checkerFor } from '#planning';
import { Database, Documents, findTarget, jobKey, loadEdits, TARGET, targetKey } from '#runtime';
import { ConflictException, Injectable } from '@nestjs/common';
import type { Desk, Gates } from './review-page.js';

/** Reads what a reviewer works from. */
@Injectable()
export class Desks {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
  ) {}

  async open(job: Job, language: string): Promise<Desk> {
    const target = { job, language };
    const seal = job.settings.task === 'translate' && (await findTarget(this.database, target))?.seal;
    if (!seal)
      throw new ConflictException(`Job ${job.id} has no finished translation; wait for it, or resume it.`);
    const [manifest, { units }, edits] = await Promise.all([
      this.documents.load<Manifest>(jobKey(job, `manifest-${seal}.json`)),
      this.documents.of(job),
      loadEdits(this.database, target),
    ]);
    return { manifest, units, edits: new Map(edits.map((edit) => [edit.unit, edit])) };
  }

  /** The gates, on a person's text for any unit. */
  async gatesFor(job: Job, language: string): Promise<Gates> {
    const { units } = await this.documents.of(job);
    const checker = await checkerFor(job, await this.documents.briefOf(job), language);
    return (index, target) => {
      const { text: source, kind, language } = units[index]!;
      return checker.check([{ source, target, kind, language }])[0]!;
    };
  }

  async approvedSoFar(
    job: Job,
    language: string,
    { offset, limit }: { offset: number; limit: number },
  ): Promise<ApprovedPage> {
    if (!job.document) return { total: 0, next: null, units: [] };
    const { units } = await this.documents.of(job);
    const [row] = await this.database.query<{
      total: number;
      page: { index: number; text: string }[] | null;
    }>(
      `with approved as (
         select unit, body ->> 'choice' as choice from verdicts
         where ${TARGET} and body ->> 'state' in ('approved', 'unverified')
       ), page as (
         select unit as index,
           (select body ->> 'text' from candidates c where ${TARGET} and c.unit = a.unit and id = choice) as text
         from (select * from approved order by unit offset $4 limit $5) a
       ) select (select count(*)::int from approved) as total, (select json_agg(page order by index) from page) as page`,
      [...targetKey({ job, language }), offset, limit],
    );
    const { total, page } = row!;
    return {
      total,
      next: offset + limit < total ? offset + limit : null,
      units: (page ?? []).map(({ index, text }) => {
        const { id, start, end, text: source, shown } = units[index]!;
        return { index, id, start, end, source, shown, text };
      }),
    };
  }
}
