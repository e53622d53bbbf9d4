import {
  plainText,
  type Evaluation,
  type Job,
  type LanguageBrief,
  type Manifest,
  type ManifestUnit,
} from '#contracts';
import { readSource, type Source } from '#formats';
import { systemName } from '#providers';
import { pairUp, rendersTerm } from '#quality';
import { chrF } from '#quality/choice/index';
import { termsIn } from './brief-view.js';

/** For each term that occurs: in how many units, and in how many of those the translation renders it. */
export function glossaryUse(
  brief: LanguageBrief,
  units: readonly Pick<ManifestUnit, 'source' | 'text'>[],
  to: string,
) {
  const use = new Map(brief.terms.map((term) => [term, { ...term, to, uses: 0, followed: 0 }]));
  for (const { source, text } of units) {
    for (const term of termsIn(brief, [source])) {
      use.get(term)!.uses++;
      if (rendersTerm(plainText(text), term, to)) use.get(term)!.followed++;
    }
  }
  return [...use.values()].filter(({ uses }) => uses > 0).sort((a, b) => b.uses - a.uses);
}

/** Scores jobs of one source against a reference translation. All are held to the first one's glossary. */
export async function evaluate(
  entrants: readonly { job: Job; manifest: Manifest }[],
  file: Source,
  brief: LanguageBrief,
): Promise<Evaluation> {
  const { to, from, job } = entrants[0]!.manifest;
  const reference = { ...(await readSource(file)).document, language: to };
  const scores = entrants.map(({ job, manifest: { units } }) => {
    const sources = units.map(({ unit: id, source: text, checksum, kind, start, end }) => ({
      id,
      text,
      checksum,
      kind,
      start,
      end,
    }));
    const { method, pairs } = pairUp({ ...reference, language: from, units: sources }, reference);
    const texts = new Map(
      units.map(({ unit, text, verdict }) => [unit, verdict === 'rejected' ? '' : plainText(text)]),
    );
    const hypotheses = pairs.map(({ sourceIds }) => sourceIds.map((id) => texts.get(id)).join(' '));
    const use = glossaryUse(brief, units, to);
    const total = (field: 'uses' | 'followed') => use.reduce((sum, term) => sum + term[field], 0);
    return {
      method,
      score: {
        job: job.id,
        system: systemName(job.settings.models.translator),
        preset: job.settings.preset,
        chrF: chrF(
          hypotheses,
          pairs.map(({ target }) => target),
        ),
        glossary: use.length > 0 ? total('followed') / total('uses') : null,
      },
    };
  });
  return { job, language: to, pairedBy: scores[0]!.method, scores: scores.map(({ score }) => score) };
}
