import {
  clock,
  counted,
  dollars,
  duration,
  jobRequestSchema,
  languageName,
  parseInput,
  parseLanguage,
  withDefaults,
} from '#contracts';
import type { Estimate, JobSettings } from '#contracts';
import { estimate, examine, outlineOf, settleJob, type Outline } from '#planning';
import { systemName } from '#providers';
import type { Action } from '../context.js';
import { sourceAt } from '../files.js';
import { table } from '../terminal.js';

const UNITS_SHOWN = 5;

export function describeOutline(name: string, outline: Outline): string {
  const { format, language, encoding, units, words, tokens, chapters, exclusions, mends, notices } = outline;
  const excluded = new Map<string, number>();
  for (const { reason } of exclusions) excluded.set(reason, (excluded.get(reason) ?? 0) + 1);
  return [
    `${name}: ${[format, language ? languageName(language) : 'language unclear', encoding].filter(Boolean).join(', ')}`,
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
    mends.length > 0 ? `  Mended in the source: ${counted(mends.length, 'place')}` : '',
    ...notices.map((notice) => `  ${notice}`),
  ]
    .filter(Boolean)
    .join('\n');
}

export function describeEstimate(
  { models, preset, to }: JobSettings,
  { requests, inputTokens, outputTokens, usd, seconds }: Estimate,
): string {
  const tokens = `${counted(inputTokens, 'token')} in and ${outputTokens.toLocaleString('en')} out`;
  return `Into ${counted(to.length, 'language')} with ${systemName(models.translator)}, preset ${preset}:
  about ${counted(requests, 'request')}, ${tokens}, cost ${dollars(usd)}, ${duration(seconds)}`;
}

export const inspect: Action = async (context) => {
  const source = await sourceAt(context.args[0]!, context.option('encoding'));
  const from = context.option('from');
  const { document } = await examine(source, { from: from && parseLanguage(from) });
  const outline = outlineOf(document);
  const { settings } = settleJob(
    parseInput(jobRequestSchema, withDefaults({ to: context.option('to') ?? 'es' }, context.settings)),
    context.settings,
  );
  const cost = estimate(document, settings);
  context.result({ ...outline, estimate: cost }, () => {
    const opening = outline.units
      .slice(0, UNITS_SHOWN)
      .map(({ id, start, text }) => [
        `  ${start === undefined ? id : clock(start)}`,
        text.replace(/\s+/g, ' ').slice(0, 90),
      ]);
    return `${describeOutline(source.name, outline)}\n${describeEstimate(settings, cost)}\nIt begins (--json lists every unit):\n${table(opening)}`;
  });
};
