import { counted, languageName, type JobView } from '#contracts';
import type { Context } from './context.js';
import { closingLines, nextSteps, objectionsIn } from './endings.js';
import { EXIT } from './exit.js';
import { saveOutputs, saveReports, saveTranscript } from './outputs.js';
import { ProgressBar } from './progress-bar.js';
import { commandLine, say } from './terminal.js';

export interface Errand {
  job: JobView;
  folder: string;
}

const WORST_FIRST = [EXIT.badInput, EXIT.failed, EXIT.needsPerson, EXIT.paused, EXIT.interrupted];

function exitStatusOf({ status, halt }: JobView): number {
  if (status === 'failed' && halt?.cause === 'input') return EXIT.badInput;
  const { done, failed, needsPerson, paused, interrupted } = EXIT;
  return {
    published: done,
    needs_review: needsPerson,
    paused,
    failed,
    cancelled: failed,
    running: interrupted,
  }[status];
}

/** Ctrl-C pauses local jobs, and leaves a server's running. A second one quits at once. */
export async function waitFor(context: Context, jobs: JobView[]): Promise<JobView[]> {
  const session = context.session();
  const bar = new ProgressBar();
  const interrupted = new AbortController();
  const interrupt = () => {
    if (interrupted.signal.aborted) process.exit(EXIT.interrupted);
    interrupted.abort();
    if (!session.isRemote)
      say('Pausing; the calls in flight are paid for, so they may finish. Ctrl-C again quits at once.');
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return Promise.all(
    jobs.map(async ({ id }) => {
      try {
        return await session.follow(id, (job) => bar.show(job), interrupted.signal);
      } catch (error) {
        if (!interrupted.signal.aborted) throw error;
        return session.call((client) =>
          session.isRemote ? client.job(id) : client.act(id, 'pause').catch(() => client.job(id)),
        );
      }
    }),
  );
}

async function conclude(context: Context, job: JobView, folder: string) {
  const outputs = await saveOutputs(context, job, folder);
  const transcript = await saveTranscript(context, job, folder);
  if (transcript) say(`The transcript is in ${transcript}`);
  const reports: string[] = [];
  if (job.status === 'published' || job.status === 'needs_review')
    for (const notice of job.notices) say(notice);
  for (const { language, state, units } of job.targets) {
    const title = `${job.source} in ${languageName(language === 'und' ? (job.from ?? language) : language)}`;
    const all = counted(units.translatable, 'unit');
    if (state === 'published' || state === 'staged') {
      const doubts =
        units.unverified > 0
          ? `, ${units.unverified} unverified (see: ${commandLine(['report', job.id])})`
          : '';
      say(
        `${title}: ${state === 'staged' ? 'staged in private' : 'published'}, ${units.exported.toLocaleString('en')} of ${all}${doubts}.`,
      );
    } else if (state === 'withheld') {
      const report = await saveReports(context, job, language);
      reports.push(report);
      const objections = await objectionsIn(report);
      if (job.held && objections.length === 0) {
        say(`${title}: all ${all} translated, and held for your review.`);
        continue;
      }
      say(
        `${title}: withheld${units.rejected > 0 ? `, as ${units.rejected} of ${all} could not be settled` : ''}.`,
      );
      for (const line of objections) say(`  ${line}`);
      say(`  The report and the failure manifest are in ${report}`);
    }
  }
  return { ...job, outputs, transcript, reports };
}

/** For a job that stopped short: says why and what next, and returns the exit status. */
export function stoppedShort(context: Context, job: JobView, repeatable = true): number {
  for (const line of nextSteps(context, job, repeatable)) say(line);
  context.result({ jobs: [job] }, () => '');
  return exitStatusOf(job);
}

/** Follows jobs to their end, writes their files, says how they ended, and returns the exit status. */
export async function seeThrough(context: Context, errands: Errand[]): Promise<number> {
  const started = errands.map(({ job }) => job);
  const ended = await waitFor(context, started);
  const jobs = [];
  for (const [i, job] of ended.entries()) jobs.push(await conclude(context, job, errands[i]!.folder));
  for (const line of closingLines(started, ended)) say(line);
  for (const line of new Set(ended.flatMap((job) => nextSteps(context, job)))) say(line);
  const paths = jobs.flatMap(({ outputs }) => outputs);
  context.result({ jobs }, () => paths.join('\n'));
  return WORST_FIRST.find((status) => ended.some((job) => exitStatusOf(job) === status)) ?? EXIT.done;
}
