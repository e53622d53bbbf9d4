import type { ReviewClient } from '#client';
import { BadInput, languageName, parseLanguage, placeName } from '#contracts';
import type { Finding, JobView, ReviewPage, ReviewQuery, ReviewUnit } from '#contracts';
import type { Context } from './context.js';

const LARGEST_PAGE = 500;

export function inReview<T>(
  context: Context,
  { job, language }: Pick<ReviewPage, 'job' | 'language'>,
  use: (review: ReviewClient) => Promise<T>,
): Promise<T> {
  return context.session().call((client) => use(client.review(job, language)));
}

/** The one in --to, or else all of the job's. */
export function languagesToReview({ flags }: Context, { id, targets }: JobView): string[] {
  const all = targets.map(({ language }) => language);
  if (!flags.to) return all;
  const wanted = parseLanguage(flags.to.toString());
  if (all.includes(wanted)) return [wanted];
  throw new BadInput(`Job ${id} is in ${all.join(', ')}; choose one of them with --to.`);
}

/** All pages as one. */
export function wholeReview(
  context: Context,
  job: string,
  language: string,
  query: ReviewQuery = {},
): Promise<ReviewPage> {
  return inReview(context, { job, language }, async (review) => {
    const whole = await review.page({ ...query, limit: LARGEST_PAGE });
    while (whole.next !== null) {
      const { units, next } = await review.page({ ...query, limit: LARGEST_PAGE, offset: whole.next });
      whole.units.push(...units);
      whole.next = next;
    }
    return whole;
  });
}

export const oneLine = (text: string) => text.replaceAll('\n', '\\n');
export const findingLines = (findings: Finding[]) => findings.map(({ message }) => `       ! ${message}`);

/** Repairs often bring the same text back, which is shown once. */
export function distinct(candidates: ReviewUnit['candidates']): ReviewUnit['candidates'] {
  return candidates.filter(({ text }, i) => candidates.findIndex((other) => other.text === text) === i);
}

export function describeUnit({
  id,
  start,
  verdict,
  source,
  before,
  after,
  edit,
  ...unit
}: ReviewUnit): string {
  return [
    `${placeName({ unit: id, start })}: ${verdict}`,
    before && `    before  ${oneLine(before.source)}`,
    `    SOURCE  ${oneLine(source)}`,
    after && `    after   ${oneLine(after.source)}`,
    ...unit.doubts.map(
      ({ heard, alternatives }) => `       ? "${heard}" may be: ${alternatives.join(' | ')}`,
    ),
    ...distinct(unit.candidates).flatMap(({ id, text, system, by, origin, findings }, i) => [
      `    ${i + 1}. ${oneLine(text) || '(no text)'}  [${by ?? system ?? origin}${id === unit.recommendation ? ', recommended' : ''}]`,
      ...findingLines(findings),
    ]),
    edit && [`    Edit by ${edit.by}: ${oneLine(edit.text)}`, ...findingLines(edit.findings)].join('\n'),
  ]
    .filter(Boolean)
    .join('\n');
}

export function describeWhole({ language, counts, findings, units }: ReviewPage): string {
  const unfinished = units.filter(({ edit }) => edit?.publishable === false).length;
  return [
    `${languageName(language)}: ${counts.flagged} of ${counts.units} flagged, ${counts.edited} edited, ${counts.blocking + unfinished} in need of an edit.`,
    ...findingLines(findings),
  ].join('\n');
}
