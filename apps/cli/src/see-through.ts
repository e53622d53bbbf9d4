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

/** A line for each thing that stands between an edition and publishing. */
async function objectionsIn(folder: string): Promise<string[]> {
  const read = (name: string) => readFile(join(folder, name), 'utf8');
  const reasons = (findings: Finding[]) =>
    findings
      .filter(blocks)
      .map(({ message }) => message)
      .join(' ');
  const whole = reasons((JSON.parse(await read('scorecard.json')) as { findings: Finding[] }).findings);
  const lines = (await read('failed-units.jsonl')).split('\n').filter(Boolean);
  const shown = lines.slice(0, UNITS_SHOWN).map((line) => JSON.parse(line) as ManifestUnit);
  return [
    ...(whole ? [whole] : []),
    ...shown.map(
      (unit) =>
        `${placeName(unit)} "${plainText(unit.source).replace(/\s+/g, ' ').slice(0, 60)}": ${reasons(unit.findings)}`,
    ),
    ...(lines.length > UNITS_SHOWN ? [`and ${lines.length - UNITS_SHOWN} more`] : []),
  ];
}

/** `repeatable`: the command that started the job would also continue it. */
function nextSteps({ flags }: Context, job: JobView, repeatable = true): string[] {
  const server = flags.server?.toString();
  const command = (...words: string[]) => commandLine([...words, ...(server ? ['--server', server] : [])]);
  if (job.targets.some(({ state }) => state === 'staged'))
    return [`Nothing is public yet. To look at it and approve it: ${command('release', job.id)}`];
  if (job.status === 'needs_review' && job.units.rejected === 0)
    return [
      `To read it and correct it: ${command('review', job.id, ...(job.held ? ['--all'] : []))}`,
      ...(job.held ? [`To publish it: ${command('approve', job.id)}`] : []),
    ];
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
    `All work so far is kept. To continue${repeatable ? ', run the same command again, or' : ''}: ${command('resume', job.id, ...more)}`,
  ];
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

function totalCost(jobs: JobView[]): number | null {
  return jobs.some(({ cost }) => cost.usd === null)
    ? null
    : jobs.reduce((sum, { cost }) => sum + cost.usd!, 0);
}

/** Tells this run's cost from that of earlier ones, or a re-run would seem to have paid twice. */
function closingLines(started: JobView[], ended: JobView[]): string[] {
  const [before, after] = [totalCost(started), totalCost(ended)];
  const published = ended.filter(({ status }) => status === 'published').length;
  const count = ended.length > 1 ? [`${published} of ${ended.length} files published.`] : [];
  if (after === 0 || ended.every(({ units }) => units.approved + units.exported === 0)) return count;
  const what = ended.length > 1 ? 'these jobs' : `job ${ended[0]!.id}`;
  const now =
    before && after ? `, ${after > before ? dollars(after - before) : 'none'} of it in this run` : '';
  return [...count, `Cost of ${what}: ${dollars(after)}${now}.`];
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
