import { blocks, counted, dollars, languageName, placeName, plainText } from '#contracts';
import type { Finding, JobView, ManifestUnit } from '#contracts';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context } from './context.js';
import { EXIT } from './exit.js';
import { saveOutputs, saveReports, saveTranscript } from './outputs.js';
import { ProgressBar } from './progress-bar.js';
import { commandLine, say } from './terminal.js';

export interface Errand {
  job: JobView;
  folder: string;
}

const UNITS_SHOWN = 10;
const WORST_FIRST = [EXIT.badInput, EXIT.failed, EXIT.needsPerson, EXIT.paused, EXIT.interrupted];

export function exitStatusOf({ status, halt }: JobView): number {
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

async function explainWithheld(folder: string): Promise<void> {
  const read = (name: string) => readFile(join(folder, name), 'utf8');
  const reasons = (findings: Finding[]) =>
    findings
      .filter(blocks)
      .map(({ message }) => message)
      .join(' ');
  const whole = reasons((JSON.parse(await read('scorecard.json')) as { findings: Finding[] }).findings);
  if (whole) say(`  ${whole}`);
  const lines = (await read('failed-units.jsonl')).split('\n').filter(Boolean);
  for (const unit of lines.slice(0, UNITS_SHOWN).map((line) => JSON.parse(line) as ManifestUnit)) {
    say(
      `  ${placeName(unit)} "${plainText(unit.source).replace(/\s+/g, ' ').slice(0, 60)}": ${reasons(unit.findings)}`,
    );
  }
  if (lines.length > UNITS_SHOWN) say(`  and ${lines.length - UNITS_SHOWN} more`);
  say(`  The report and the failure manifest are in ${folder}`);
}

function nextSteps(job: JobView, server: string | undefined): string[] {
  const command = (...words: string[]) => commandLine([...words, ...(server ? ['--server', server] : [])]);
  if (job.targets.some(({ state }) => state === 'staged'))
    return [`Nothing is public yet. To look at it and approve it: ${command('release', job.id)}`];
  if (job.status === 'needs_review' && job.units.rejected === 0)
    return [`To read it and publish it: ${command('review', job.id)}`];
  if (job.status === 'needs_review')
    return [
      `All that was approved is kept. To settle the rest yourself: ${command('review', job.id)}`,
      `To have it tried again: ${command('repair', job.id)}`,
    ];
  if (job.status === 'running')
    return [`The job goes on at the server. To follow it again: ${command('resume', job.id)}`];
  if (job.status === 'cancelled') return [`Job ${job.id} was cancelled.`];
  if (!job.halt) return [];
  if (job.halt.cause === 'input' && job.units.approved === 0) return [job.halt.message];
  if (job.halt.cause === 'estimate')
    return [
      job.halt.message,
      `To approve: ${command('resume', job.id, '--max-cost', ((job.estimate?.usd ?? 1) * 1.5).toPrecision(2))}`,
    ];
  const more = job.halt.cause === 'budget' ? ['--max-cost', String((job.cost.budget || 0.5) * 2)] : [];
  return [
    job.halt.message,
    `All work so far is kept. To continue, run the same command again, or: ${command('resume', job.id, ...more)}`,
  ];
}

async function conclude(context: Context, job: JobView, folder: string) {
  const outputs = await saveOutputs(context, job, folder);
  const transcript = await saveTranscript(context, job, folder);
  if (transcript) say(`The transcript is in ${transcript}`);
  const reports: string[] = [];
  if (job.status === 'published') for (const notice of job.notices) say(notice);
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
      say(
        `${title}: withheld${units.rejected > 0 ? `, as ${units.rejected} of ${all} could not be settled` : ''}.`,
      );
      reports.push(await saveReports(context, job, language));
      await explainWithheld(reports.at(-1)!);
    }
  }
  if (job.cost.usd !== 0 && job.units.approved + job.units.exported > 0)
    say(`Cost of job ${job.id}: ${dollars(job.cost.usd)}.`);
  return { ...job, outputs, transcript, reports };
}

/** For a job that stopped short: says why and what next, and returns the exit status. */
export function stoppedShort(context: Context, job: JobView): number {
  for (const line of nextSteps(job, context.flags.server?.toString())) say(line);
  context.result({ jobs: [job] }, () => '');
  return exitStatusOf(job);
}

/** Follows jobs to their end, writes their files, says how they ended, and returns the exit status. */
export async function seeThrough(context: Context, errands: Errand[]): Promise<number> {
  const ended = await waitFor(
    context,
    errands.map(({ job }) => job),
  );
  const jobs = [];
  for (const [i, job] of ended.entries()) jobs.push(await conclude(context, job, errands[i]!.folder));
  for (const line of new Set(ended.flatMap((job) => nextSteps(job, context.flags.server?.toString()))))
    say(line);
  const paths = jobs.flatMap(({ outputs }) => outputs);
  context.result({ jobs }, () => paths.join('\n'));
  return WORST_FIRST.find((status) => ended.some((job) => exitStatusOf(job) === status)) ?? EXIT.done;
}
