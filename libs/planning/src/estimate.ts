import { estimateTokens, type Document, type Estimate, type JobSettings } from '#contracts';
import { costOf, isLanguageModel } from '#providers';
import { batchLimits, hasWords, LINE_TOKENS, planBatches } from './batches.js';

/** Instructions and context, for each request. */
const PROMPT_TOKENS = 270;
/** Tokenizers favour English, so a translation takes more tokens than an English source. */
const EXPANSION = 1.15;
/** A usual hosted model, and Apertium on one core. */
const SPEED = {
  model: { startSeconds: 1, tokensPerSecond: 60 },
  apertium: { startSeconds: 0.3, tokensPerSecond: 15_000 },
};

/** What translating a document takes if nothing can be reused. */
export function estimate({ units }: Document, { models, to }: JobSettings): Estimate {
  const limits = batchLimits(models.translator);
  const wanted = units.flatMap((unit, index) => (hasWords(unit) ? index : []));
  const requests =
    planBatches(units, wanted, limits).filter((batch) => batch.units.length > 0).length * to.length;
  const text =
    wanted.reduce((sum, index) => sum + estimateTokens(units[index]!.text) + LINE_TOKENS, 0) * to.length;
  const usage = { inputTokens: text + requests * PROMPT_TOKENS, outputTokens: Math.round(text * EXPANSION) };
  const speed = isLanguageModel(models.translator) ? SPEED.model : SPEED.apertium;
  const each = speed.startSeconds + usage.outputTokens / Math.max(1, requests) / speed.tokensPerSecond;
  const { price } = models.translator;
  return {
    requests,
    ...usage,
    usd: price ? costOf(usage, price) : null,
    seconds: Math.ceil(Math.ceil(requests / limits.slots) * each),
  };
}
