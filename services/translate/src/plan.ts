import { plainText, type Brief, type Candidate, type Job, type Unit } from '#contracts';
import { batchLimits, bindingTerms, hasWords, planBatches, termsIn } from '#planning';
import { rendersTerm } from '#quality';
import type { ApprovedUnit, Remembered } from '#runtime';
import { finishPersonsText } from './finish.js';
import { peoplesTexts, reusable } from './reuse.js';

const FIRST = { id: '0', round: 0 };

/** The units that need no engine: a person's texts, then earlier approved ones that still follow the glossary. */
export function recalled(
  units: readonly Unit[],
  brief: Brief,
  to: string,
  approved: readonly ApprovedUnit[],
  memory: readonly Remembered[],
) {
  const binding = new Set(bindingTerms(brief.languages[to]!));
  const followsGlossary = ({ source, text }: ApprovedUnit) =>
    termsIn(brief.languages[to]!, [source]).every(
      (term) => !binding.has(term) || rendersTerm(plainText(text), term, to),
    );
  // The gate cannot see that a term was withdrawn, or changed by only an accent or an ending.
  const renderings = new Map(brief.languages[to]!.terms.map(({ source, target }) => [source, target]));
  const current = approved.filter(({ given = [] }) =>
    given.every(({ source, target }) => renderings.get(source) === target),
  );
  const ready = new Map<number, Candidate>();
  for (const [unit, earlier] of reusable(units, current)) {
    const { text, system, prompt, call, verified, glossed } = earlier;
    // One that was approved although it departed from the glossary would only be approved again.
    if (!glossed || followsGlossary(earlier))
      ready.set(unit, { ...FIRST, unit, origin: 'memory', text, system, prompt, call, verified });
  }
  for (const [unit, text] of peoplesTexts(units, memory)) {
    ready.set(unit, {
      ...FIRST,
      unit,
      origin: 'memory',
      text: finishPersonsText(text, units[unit]!, to),
      by: 'a person',
      verified: true,
    });
  }
  return [...ready.values()];
}

export function planLanguage(
  { settings: { models } }: Job,
  units: readonly Unit[],
  reused: readonly Candidate[],
) {
  const ready = [...reused];
  const covered = new Set(reused.map(({ unit }) => unit));
  const wanted: number[] = [];
  units.forEach((unit, index) => {
    if (covered.has(index)) return;
    if (hasWords(unit)) wanted.push(index);
    else ready.push({ ...FIRST, unit: index, origin: 'kept', text: unit.text });
  });
  // A batch is also the auditor's and every other translator's, so it must suit the most limited of them.
  const limits = [models.translator, ...models.candidates, ...(models.auditor ? [models.auditor] : [])].map(
    batchLimits,
  );
  return {
    ready,
    batches: planBatches(
      units,
      wanted,
      limits.reduce((a, b) => (b.tokens < a.tokens ? b : a)),
    ),
  };
}
