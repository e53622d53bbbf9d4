import type { Client } from '#client';
import { counted, dollars, duration, languageName, type JobView } from '#contracts';
import type { Action, Context } from '../context.js';
import { destinationOf } from '../outputs.js';
import { seeThrough } from '../see-through.js';
import { commandLine, table } from '../terminal.js';

/** A job whose process was killed is stored as running, although nothing runs it. */
const isInterrupted = (context: Context, { status }: JobView) =>
  status === 'running' && context.session().isAlone;

const statusName = (context: Context, job: JobView) =>
  isInterrupted(context, job) ? 'interrupted' : job.status.replace('_', ' ');

const sourceName = ({ source, section }: JobView) => (section ? `${source} (section ${section})` : source);

function describe(context: Context, job: JobView): string {
  const outlook = isInterrupted(context, job)
    ? `${commandLine(['resume', job.id])} goes on with it`
    : job.secondsLeft && `about ${duration(job.secondsLeft)} left`;
  return table([
    ['Job', `${job.id} (project ${job.project})`],
    [
      'Source',
      [sourceName(job), job.transcribes ? 'recording' : job.format, job.from && languageName(job.from)]
        .filter(Boolean)
        .join(', '),
    ],
    ['Engine', `${job.engine}, ${job.model}, preset ${job.preset}`],
    ['Status', [statusName(context, job), job.halt?.message, outlook].filter(Boolean).join(': ')],
    ...job.targets.map(({ language, state, units }) => [
      languageName(language),
      `${state}: ${units.approved} of ${counted(units.translatable, 'unit')} approved, ${units.unverified} unverified, ${units.rejected} rejected`,
    ]),
    ['Cost', dollars(job.cost.usd) + (job.cost.budget === null ? '' : ` of ${dollars(job.cost.budget)}`)],
    ['Trace', job.traceId],
  ]);
}

export const list: Action = async (context) => {
  const query = { project: context.option('project'), limit: Number(context.option('limit') ?? 50) };
  const page = await context.session().call((client) => client.jobs(query));
  const rows = page.jobs.map((job) => [
    job.id,
    statusName(context, job),
    sourceName(job),
    job.targets.map(({ language }) => language).join(),
    job.task === 'translate' ? `${job.units.approved}/${job.units.translatable}` : job.task,
    dollars(job.cost.usd),
    new Date(job.createdAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' }),
  ]);
  context.result(page, () =>
    rows.length > 0
      ? table([['JOB', 'STATUS', 'SOURCE', 'TO', 'UNITS', 'COST', 'SUBMITTED'], ...rows])
      : 'No jobs yet.',
  );
};

type OnJob = (client: Client, id: string, context: Context) => Promise<JobView>;

function showing(call: OnJob): Action {
  return async (context) => {
    const job = await context.session().call((client) => call(client, context.args[0]!, context));
    context.result(job, () => describe(context, job));
  };
}

function following(call: OnJob): Action {
  return async (context) => {
    const job = await context.session(true).call((client) => call(client, context.args[0]!, context));
    return seeThrough(context, [{ job, folder: await destinationOf(context, job.id) }]);
  };
}

export const status = showing((client, id) => client.job(id));
export const pause = showing((client, id) => client.act(id, 'pause'));
export const cancel = showing((client, id) => client.act(id, 'cancel'));
export const repair = following((client, id) => client.act(id, 'repair'));

export const resume = following(async (client, id, context) => {
  const job = await client.job(id);
  // A job that has ended has nothing to resume, but its files may not have been written yet.
  const ended = job.status === 'published' || job.status === 'needs_review';
  return ended ? job : client.resume(id, { maxCost: context.flags.maxCost?.toString() });
});
