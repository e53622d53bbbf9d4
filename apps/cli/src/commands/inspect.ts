import {
  clock,
  collapseSpaces,
  counted,
  dollars,
  duration,
  jobRequestSchema,
  languageName,
  parseInput,
  totalUsd,
  withDefaults,
} from '#contracts';
import type { JobRequest, Profile } from '#contracts';
import { preview, type Preview } from '#planning';
import { basename } from 'node:path';
import type { Action, Context } from '../context.js';
import { checkReadable } from '../files.js';
import { table } from '../terminal.js';

const UNITS_SHOWN = 5;

function describe({
  source,
  format,
  language,
  encoding,
  units,
  words,
  tokens,
  chapters,
  exclusions,
  mends,
  notices,
  ...job
}: Preview): string {
  const excluded = new Map<string, number>();
  for (const { reason } of exclusions) excluded.set(reason, (excluded.get(reason) ?? 0) + 1);
  const { requests, inputTokens, outputTokens, usd, seconds } = job.estimate;
  return [
    `${source}: ${[format, language ? languageName(language) : 'language unclear', encoding].filter(Boolean).join(', ')}`,
    units.length > 0 &&
      `  ${counted(units.length, 'unit')}, ${counted(words, 'word')}, about ${counted(tokens, 'token')}`,
    table(
      chapters.map((chapter) => [
        `  ${chapter.number}`,
        chapter.title.slice(0, 60),
        counted(chapter.units, 'unit'),
        counted(chapter.words, 'word'),
      ]),
    ),
    ...[...excluded].map(([reason, count]) => `  Left as it is: ${reason} (${count})`),
    mends.length > 0 && `  Mended in the source: ${counted(mends.length, 'place')}`,
    ...notices.map((notice) => `  ${notice}`),
    `Into ${counted(job.to.length, 'language')} with ${[...new Set([job.engine, job.model])].join(' ')}, preset ${job.preset}:`,
    `  about ${counted(requests, 'request')}, ${counted(inputTokens, 'token')} in and ${outputTokens.toLocaleString('en')} out, cost ${dollars(usd)}, ${duration(seconds)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export const inspect: Action = async (context) => {
  const path = context.args[0]!;
  await checkReadable(path);
  const { from, encoding } = context.flags;
  // The estimate is for one language, whichever it is.
  const request = parseInput(
    jobRequestSchema,
    withDefaults({ from, encoding, to: context.option('to') ?? 'es' }, context.settings),
  );
  const found = await preview({ name: basename(path), path }, request, context.settings, { strict: false });
  context.result(found, () => {
    const opening = found.units
      .slice(0, UNITS_SHOWN)
      .map(({ id, start, text }) => [
        `  ${start === undefined ? id : clock(start)}`,
        collapseSpaces(text).slice(0, 90),
      ]);
    return (
      describe(found) +
      (opening.length > 0 ? `\nIt begins (--json lists every unit):\n${table(opening)}` : '')
    );
  });
};

function describeTotal(previews: Preview[]): string[] {
  if (previews.length < 2) return [];
  const estimates = previews.map(({ estimate }) => estimate);
  const requests = estimates.reduce((sum, each) => sum + each.requests, 0);
  return [
    `All ${previews.length} files: about ${counted(requests, 'request')}, cost ${dollars(totalUsd(estimates))}, less what earlier runs have done.`,
  ];
}

export async function dryRun(
  context: Context,
  files: string[],
  request: JobRequest,
  profile?: Profile,
): Promise<void> {
  const previews: Preview[] = [];
  for (const path of files)
    previews.push(
      await preview({ name: basename(path), path }, request, context.settings, { profile, strict: true }),
    );
  const jobs = previews.map(({ units, ...job }) => ({
    ...job,
    status: 'dry-run',
    outputs: [],
    units: { translatable: units.length * job.to.length, approved: 0, exported: 0 },
    cost: { usd: 0 },
  }));
  context.result({ jobs }, () => [...previews.map(describe), ...describeTotal(previews)].join('\n'));
}
