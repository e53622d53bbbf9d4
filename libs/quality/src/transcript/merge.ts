import type { Word } from '#contracts';
import { relativeTrust, type Weights } from '../choice/weights.js';
import { align } from './align.js';
import { compose } from './compose.js';
import { addConfidence, addDoubts } from './doubts.js';
import { markLoops, withoutSilent, withoutStrays, type Span } from './made-up.js';
import { joinWords } from './spacing.js';
import { addSpeakers, addTimes } from './timing.js';
import { tokenise, type Token } from './tokens.js';
import { estimateWeights, typicality } from './trust.js';
import { vote } from './vote.js';

interface MergeOptions {
  language?: string;
  weights?: Weights;
  /** Where the recording is silent, in order, in milliseconds. Words inside are made up. */
  silences?: readonly Span[];
}

/** An engine with no trust at all still breaks ties, and has a weight to divide by. */
const LEAST_RECORD = 0.01;

type Engines = Readonly<Record<string, readonly Word[]>>;

/** The engines that heard anything, the most typical first, whatever order they came in. */
function prepare(
  engines: Engines,
  { language, silences = [] }: MergeOptions,
): { name: string; tokens: Token[] }[] {
  const heard = Object.entries(engines)
    .map(([name, words]) => ({ name, tokens: withoutSilent(tokenise(words, language), silences) }))
    .filter(({ tokens }) => tokens.length > 0);
  const typical = typicality(heard.map(({ tokens }) => tokens));
  return heard
    .map((engine, i) => ({ ...engine, typical: typical[i] ?? 0 }))
    .sort((a, b) => b.typical - a.typical || (a.name < b.name ? -1 : 1));
}

/** One transcript from several engines' words. */
export function mergeTranscripts(engines: Engines, options: MergeOptions = {}): Word[] {
  const heard = prepare(engines, options);
  const tokens = heard.map((engine) => engine.tokens);
  tokens.forEach(markLoops);
  const columns = align(tokens);
  const records = relativeTrust(
    heard.map(({ name }) => name),
    options.weights,
  );
  // Squared, so that two engines with half the record of a third cannot outvote it.
  const weights = estimateWeights(columns).map(
    (weight, engine) => weight * Math.max(records[engine] ?? 1, LEAST_RECORD) ** 2,
  );
  const byWeight = [...weights.keys()].sort((a, b) => (weights[b] ?? 0) - (weights[a] ?? 0));

  const verdicts = vote(withoutStrays(columns, weights), weights);
  const words = compose(verdicts, tokens, weights);
  addTimes(words, verdicts, byWeight);
  addSpeakers(words, verdicts, byWeight);
  addConfidence(words, verdicts, weights);
  addDoubts(words, verdicts, byWeight);
  return words.map(({ word }) => word);
}

/** One row of `merge --rows`. */
export function mergeRow<Id>(
  { id, language, engines }: { id: Id; language?: string; engines: Engines },
  weights?: Weights,
): { id: Id; text: string; words: Word[] } {
  const words = mergeTranscripts(engines, { language, weights });
  return { id, text: joinWords(words), words };
}
