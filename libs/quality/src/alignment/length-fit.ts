import type { LengthModel } from '../languages/lengths.js';

/** Added to both sizes, so that a word more or less in a tiny text is no great ratio. */
const PADDING = 6;
/** Short texts vary more: at this size the variance is double that of a long text. */
const SHORT_TEXT = 90;
/** How many units the language pair's own figures are worth, against those of a passage. */
const PRIOR_UNITS = 8;

function logRatio(source: number, target: number, { centre }: LengthModel): number {
  return Math.log((target / Math.exp(centre) + PADDING) / (source + PADDING));
}

export function spreadAt(size: number, { spread }: LengthModel): number {
  return spread * Math.sqrt(1 + SHORT_TEXT / (size + PADDING));
}

/** How much longer (above 0) or shorter than expected a target is, in standard deviations. */
export function deviation(source: number, target: number, model: LengthModel): number {
  return logRatio(source, target, model) / spreadAt(source, model);
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
}

/**
 * Moves the expectation towards what a passage shows, such as a subtitler's condensing. Medians ignore a few
 * faulty units, and the limits keep a passage that is faulty throughout from passing as its own norm.
 */
export function adaptLengths(model: LengthModel, sizes: readonly (readonly [number, number])[]): LengthModel {
  if (sizes.length < 5) return model;
  const trust = sizes.length / (sizes.length + PRIOR_UNITS);
  const limit = 3 * model.spread;
  const drift = median(sizes.map(([source, target]) => logRatio(source, target, model)));
  const moved = { ...model, centre: model.centre + trust * Math.max(-limit, Math.min(limit, drift)) };
  const looseness =
    1.48 * median(sizes.map(([source, target]) => Math.abs(deviation(source, target, moved))));
  return { ...moved, spread: model.spread * (1 + trust * (Math.max(1, Math.min(1.8, looseness)) - 1)) };
}
