import { path } from '#client';
import { counted, dollars, duration, type FailedSteps, type History, type SpendingReport } from '#contracts';
import type { Action, Context } from '../context.js';
import { table } from '../terminal.js';

const ask = <T>(
  context: Context,
  route: string,
  call?: { method?: string; query?: Record<string, string | undefined>; body?: object },
) => context.session().call((client) => client.request<T>(route, call));

export const spending: Action = async (context) => {
  const query = Object.fromEntries(
    ['by', 'project', 'job', 'month'].map((name) => [name, context.flags[name]?.toString().toLowerCase()]),
  );
  const result = await ask<SpendingReport>(context, 'v1/spending', {
    query: { ...query, project: context.flags.project?.toString(), job: context.flags.job?.toString() },
  });
  const rows = result.rows.map(({ name, calls, inputTokens, outputTokens, usd, unpriced }) => [
    name,
    ...[calls, inputTokens, outputTokens].map((count) => count.toLocaleString('en')),
    dollars(usd) + (unpriced > 0 ? ` and ${counted(unpriced, 'call')} of unknown cost` : ''),
  ]);
  context.result(result, () =>
    rows.length > 0
      ? table([[result.by.toUpperCase(), 'CALLS', 'TOKENS IN', 'TOKENS OUT', 'COST'], ...rows])
      : 'Nothing has been spent.',
  );
};

export const history: Action = async (context) => {
  const result = await ask<History>(context, path`v1/jobs/${context.args[0]!}/history`);
  const rows = result.lines.map(({ service, subject, steps, done, start, end, error }) => [
    start ? new Date(start).toLocaleString('sv') : 'waiting',
    service,
    subject,
    `${done} of ${steps}`,
    start && end ? duration((Date.parse(end) - Date.parse(start)) / 1000) : '',
    error ?? '',
  ]);
  context.result(result, () => table([['STARTED', 'SERVICE', 'STEP', 'DONE', 'TOOK', ''], ...rows]));
};

export const steps: Action = async (context) => {
  if (context.flags.retry) {
    const result = await ask<{ jobs: string[] }>(context, 'v1/steps/retry', { body: {} });
    return context.result(
      result,
      () =>
        `${counted(result.jobs.length, 'job')} will go on under "dragoman serve", or with "dragoman resume JOB".`,
    );
  }
  const result = await ask<FailedSteps>(context, 'v1/steps');
  const rows = result.steps.map(({ job, step, error }) => [job, step.slice(0, 40), error]);
  context.result(result, () =>
    rows.length > 0 ? table([['JOB', 'STEP', 'CAUSE'], ...rows]) : 'No step has failed.',
  );
};

export const remove: Action = async (context) => {
  const result = await ask<{ id: string }>(context, path`v1/jobs/${context.args[0]!}`, { method: 'DELETE' });
  await (await import('../outputs.js')).forgetJob(context, result.id);
  context.result(result, () => `Deleted job ${result.id}.`);
};

export const prune: Action = async (context) => {
  const result = await ask<{ count: number }>(context, 'v1/prune', { body: { days: context.flags.days } });
  context.result(result, () => `Pruned ${counted(result.count, 'job')}.`);
};
