import type { Job, JobStatus } from '#contracts';
import { Deferred, JOB_COLUMNS, type Sql } from '#runtime';

/** A submitter that stops halfway must not hold up the jobs that it did submit. */
const PATIENCE_SECONDS = 600;

interface Member extends Job {
  status: JobStatus;
  size: number;
  quiet: boolean;
}

/**
 * The jobs that this one is to write the brief for, itself included, and the brief that their series already has.
 * The first running job of a series does that for all; the others wait here until they have theirs.
 */
export async function seriesOf(
  sql: Sql,
  job: Job,
): Promise<{ jobs: Job[]; earlierBrief?: string | undefined }> {
  const members = await sql.query<Member>(
    `select ${JOB_COLUMNS}, j.status, own.series_size as size, j.updated_at < now() - interval '${PATIENCE_SECONDS} seconds' as quiet
     from jobs own join jobs j on j.tenant = own.tenant and j.project = own.project and j.series = own.series
     where own.tenant = $1 and own.id = $2 order by j.serial`,
    [job.tenant, job.id],
  );
  if (members.length === 0) return { jobs: [job] };
  const alike = members.filter(
    ({ document, settings }) =>
      document?.language === job.document!.language && settings.to.join() === job.settings.to.join(),
  );
  const jobs = alike.filter(({ brief, status }) => !brief && (status === 'running' || status === 'paused'));
  const moreToCome = members.length < members[0]!.size && !members.every(({ quiet }) => quiet);
  const beingRead = members.some(({ status, document }) => status === 'running' && !document);
  if (moreToCome || beingRead || jobs.find(({ status }) => status === 'running')?.id !== job.id) {
    throw new Deferred(Math.min(2000, 100 + 20 * members.length));
  }
  return { jobs, earlierBrief: alike.findLast(({ brief }) => brief)?.brief ?? undefined };
}
