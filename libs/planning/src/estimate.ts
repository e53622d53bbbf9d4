import {
  estimateTokens,
  type Document,
  type Estimate,
  type JobSettings,
  type ModelChoice,
  type StepName,
} from '#contracts';
import { costOf, isLanguageModel } from '#providers';
import { batchLimits, hasWords, LINE_TOKENS, planBatches } from './batches.js';

/** Instructions and context, for each request. */
const PROMPT_TOKENS = 230;
const STYLE_TOKENS = 600;
/** Tokenizers favour English, so a translation takes more tokens than an English source. */
const EXPANSION = 1.05;
/** The share of units that an audit sends to repair, and the share of cues that fitting has condensed. */
const REPAIRED = 0.03;
const CONDENSED = 0.4;
/** A search puts the pages that it finds into the prompt. */
const RESEARCH = { input: 20_000, output: 2000 };
/** A usual hosted model, and Apertium on one core. */
const SPEED = {
  model: { startSeconds: 1, tokensPerSecond: 60 },
  apertium: { startSeconds: 0.3, tokensPerSecond: 15_000 },
};

/** Calls of one kind. */
interface Work {
  model: ModelChoice;
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

function workOf(
  { units }: Pick<Document, 'units'>,
  { models, steps, to, task, production }: JobSettings,
): Work[] {
  const wanted = units.flatMap((unit, index) => (hasWords(unit) ? index : []));
  const batches = planBatches(units, wanted, batchLimits(models.translator)).filter(
    (batch) => batch.units.length > 0,
  ).length;
  const text = wanted.reduce((sum, index) => sum + estimateTokens(units[index]!.text) + LINE_TOKENS, 0);
  const prompt = PROMPT_TOKENS + (steps.includes('style') ? STYLE_TOKENS + 150 : 0);
  const both = text * (1 + EXPANSION);
  const work = (
    model: ModelChoice | undefined,
    requests: number,
    input: number,
    outputTokens: number,
    each = prompt,
  ) =>
    model
      ? [{ model, requests: Math.ceil(requests), inputTokens: input + requests * each, outputTokens }]
      : [];
  const when = (step: StepName, ...works: Work[][]) => (steps.includes(step) ? works.flat() : []);
  const terms = Math.min(300, text / 200);
  const repairs = wanted.length * REPAIRED;

  const brief = [
    ...when('style', work(models.director, 1, Math.min(text, 2500 + text / 25), STYLE_TOKENS, PROMPT_TOKENS)),
    ...when('glossary', work(models.glossary, terms / 20, terms * 35, terms * 15, PROMPT_TOKENS)),
  ];
  const translation = [
    ...[models.translator, ...models.candidates].flatMap((model) => [
      ...work(model, batches, text, text * EXPANSION),
      ...when('audit', work(models.auditor, batches, both, wanted.length)),
    ]),
    ...when(
      'audit',
      work(models.translator, repairs, both * REPAIRED, text * REPAIRED),
      work(models.auditor, Math.min(repairs, batches), both * REPAIRED, repairs),
    ),
    ...when('drift', work(models.auditor, batches / 8, both * 0.25, batches)),
    ...when(
      'polish',
      work(models.polisher, batches, both, text * 0.2),
      work(models.auditor, batches, both * 0.2, batches),
    ),
    ...(units[0]?.kind === 'cue'
      ? when('condense', work(models.polisher, batches, both * CONDENSED, text * CONDENSED))
      : []),
  ];
  const scenes = when('style', work(models.director, text / 3000, text, text / 40, PROMPT_TOKENS));
  const research = production?.research ? work(models.researcher, 1, RESEARCH.input, RESEARCH.output) : [];
  const post = production?.post ? work(models.director, 1, RESEARCH.output, RESEARCH.output / 2) : [];
  const forEachLanguage = [...brief, ...post, ...(task === 'profile' ? [] : translation)].map((each) => ({
    model: each.model,
    requests: each.requests * to.length,
    inputTokens: each.inputTokens * to.length,
    outputTokens: each.outputTokens * to.length,
  }));
  return [...research, ...scenes, ...forEachLanguage];
}

function secondsOf({ model, requests, outputTokens }: Work, sequential = false): number {
  const speed = isLanguageModel(model) ? SPEED.model : SPEED.apertium;
  const waves = Math.ceil(requests / (sequential ? 1 : batchLimits(model).slots));
  return waves * (speed.startSeconds + outputTokens / Math.max(1, requests) / speed.tokensPerSecond);
}

/** What a job takes if nothing can be reused. */
export function estimate(document: Pick<Document, 'units'>, settings: JobSettings): Estimate {
  const work =
    settings.task === 'transcribe' || settings.task === 'narrate' ? [] : workOf(document, settings);
  const total = (value: (each: Work) => number) => work.reduce((sum, each) => sum + value(each), 0);
  return {
    requests: total(({ requests }) => requests),
    inputTokens: Math.round(total(({ inputTokens }) => inputTokens)),
    outputTokens: Math.round(total(({ outputTokens }) => outputTokens)),
    usd: work.every(({ model }) => model.price) ? total((each) => costOf(each, each.model.price!)) : null,
    seconds: Math.ceil(total((each) => secondsOf(each, settings.sequential))),
  };
}
