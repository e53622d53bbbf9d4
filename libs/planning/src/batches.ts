import { estimateTokens, plainText, type ModelChoice, type Unit } from '#contracts';
import { isLanguageModel, startingLimit } from '#providers';

export interface BatchLimits {
  units: number;
  /** Of source text. */
  tokens: number;
  /** Below this a request is mostly instructions. */
  fewestTokens: number;
  /** How many requests go out at once at the start. */
  slots: number;
}

/** A line's number, bar and line end. */
export const LINE_TOKENS = 3;
/** Of a small context, the source gets this share; instructions, brief and the longer reply take the rest. */
const SOURCE_SHARE = 1 / 6;
/** Units that need no request are still reviewed a batch at a time. */
const LONGEST_RANGE = 500;

export function batchLimits(model: ModelChoice): BatchLimits {
  const slots = startingLimit(model).start;
  // Apertium takes 0.2 s to start, and cannot lose count of lines.
  if (!isLanguageModel(model)) return { units: 400, tokens: 12_000, fewestTokens: 4000, slots };
  const tokens = Math.min(1200, Math.floor((model.contextTokens ?? Infinity) * SOURCE_SHARE));
  return { units: 32, tokens, fewestTokens: Math.min(400, tokens), slots };
}

export function hasWords(unit: Unit): boolean {
  return /\p{L}/u.test(plainText(unit.text));
}

export interface PlannedBatch {
  first: number;
  count: number;
  /** Those in the range that go to the engine. */
  units: number[];
}

/** How good a place it is to cut before `next`. */
function seam(last: Unit, next: Unit): number {
  if (last.section !== next.section) return 3;
  if (last.kind === 'heading') return 0;
  const pause = (next.start ?? 0) - (last.end ?? 0) > 2000;
  return Number(pause) + Number(last.kind !== 'cue' || /[.!?…。！？]\W*$/u.test(last.text));
}

/** Where the batch that starts at `from` ends: near `target` tokens, at the best seam there. */
function cut(
  units: readonly Unit[],
  wanted: readonly number[],
  sizes: number[],
  from: number,
  target: number,
  limits: BatchLimits,
) {
  let best = { end: from + 1, score: -Infinity };
  for (let end = from + 1, size = sizes[from]!; ; size += sizes[end++]!) {
    // A stretch of reused units parts the lines, which the model would take for neighbours.
    const parted = end === wanted.length || wanted[end]! - wanted[end - 1]! > 4;
    const score =
      (parted ? 4 : seam(units[wanted[end - 1]!]!, units[wanted[end]!]!)) -
      (Math.abs(size - target) / target) * 16;
    if (score >= best.score) best = { end, score };
    if (parted || end - from === limits.units || size + sizes[end]! > limits.tokens) return best.end;
  }
}

/**
 * Covers the document with ranges. A short work is spread evenly over the slots, since it takes as long as its
 * largest request; a long one gets full requests, which cost the fewest tokens.
 */
export function planBatches(
  units: readonly Unit[],
  wanted: readonly number[],
  limits: BatchLimits,
): PlannedBatch[] {
  const sizes = wanted.map((index) => estimateTokens(units[index]!.text) + LINE_TOKENS);
  let left = sizes.reduce((sum, size) => sum + size, 0);
  const slots = Math.max(1, Math.min(limits.slots, Math.floor(left / limits.fewestTokens)));
  const batches: PlannedBatch[] = [];
  let covered = 0;
  const coverUpTo = (end: number, own: number[] = []) => {
    batches.push({ first: covered, count: end - covered, units: own });
    covered = end;
  };
  for (let from = 0, requests = 0; from < wanted.length; requests++) {
    const target = Math.min(limits.tokens, left / Math.max(1, slots - requests));
    const end = cut(units, wanted, sizes, from, target, limits);
    while (wanted[from]! - covered > LONGEST_RANGE) coverUpTo(covered + LONGEST_RANGE);
    coverUpTo(wanted[end - 1]! + 1, wanted.slice(from, end));
    while (from < end) left -= sizes[from++]!;
  }
  while (covered < units.length) coverUpTo(Math.min(units.length, covered + LONGEST_RANGE));
  return batches;
}
