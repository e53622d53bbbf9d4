// What a command says when its jobs have stopped.
import { blocks, collapseSpaces, dollars, placeName, plainText, totalUsd } from '#contracts';
import type { Finding, JobView, ManifestUnit } from '#contracts';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context } from './context.js';
import { commandLine } from './terminal.js';

const UNITS_SHOWN = 10;

/** A line for each thing that stands between an edition and publishing. */
export async function objectionsIn(folder: string): Promise<string[]> {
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
        `${placeName(unit)} "${collapseSpaces(plainText(unit.source)).slice(0, 60)}": ${reasons(unit.findings)}`,
    ),
    ...(lines.length > UNITS_SHOWN ? [`and ${lines.length - UNITS_SHOWN} more`] : []),
  ];
}

/** `repeatable`: the command that started the job would also continue it. */
export function nextSteps({ flags }: Context, job: JobView, repeatable = true): string[] {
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
    `All work so far is kept. To continue${repeatable && more.length === 0 ? ', run the same command again, or' : ''}: ${command('resume', job.id, ...more)}`,
  ];
}

const totalCost = (jobs: JobView[]) => totalUsd(jobs.map(({ cost }) => cost));

/** Tells this run's cost from that of earlier ones, or a re-run would seem to have paid twice. */
export function closingLines(started: JobView[], ended: JobView[]): string[] {
  const [before, after] = [totalCost(started), totalCost(ended)];
  const published = ended.filter(({ status }) => status === 'published').length;
  const count = ended.length > 1 ? [`${published} of ${ended.length} files published.`] : [];
  if (after === 0 || ended.every(({ units }) => units.approved + units.exported === 0)) return count;
  const what = ended.length > 1 ? 'these jobs' : `job ${ended[0]!.id}`;
  const now =
    before && after ? `, ${after > before ? dollars(after - before) : 'none'} of it in this run` : '';
  return [...count, `Cost of ${what}: ${dollars(after)}${now}.`];
}
