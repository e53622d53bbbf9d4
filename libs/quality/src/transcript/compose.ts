import type { Word } from '#contracts';
import { endsSentence, type Token, type Written } from './tokens.js';
import type { Verdict } from './vote.js';

/** A word of the merged transcript, and the verdicts `from` to `to` (exclusive) that it stands for. */
export interface Composed {
  word: Word;
  from: number;
  to: number;
}

type Draft = Omit<Composed, 'word'> & Pick<Written, 'opening' | 'text' | 'closing'> & { writing?: Written };

/** Engines by whose writing to follow: those that punctuate, then those that use capitals, each by weight. */
function byStyle(engines: Token[][], weights: number[]): number[] {
  const rateOf = (test: (written: Written) => boolean) => {
    const rates = engines.map(
      (tokens) => tokens.filter(({ written }) => test(written)).length / tokens.length,
    );
    return rates.map((rate) => Number(rate > 0 && rate >= Math.max(...rates) / 2));
  };
  const punctuates = rateOf(({ closing }) => closing !== '');
  const capitalises = rateOf(({ text }) => /\p{Lu}/u.test(text));
  const by = (values: number[], a: number, b: number) => (values[b] ?? 0) - (values[a] ?? 0);
  return [...engines.keys()].sort(
    (a, b) => by(punctuates, a, b) || by(capitalises, a, b) || by(weights, a, b),
  );
}

/** How an engine wrote the winning tokens from `at` on. The longest figure is best: "2021", not "2020 one". */
function bestWriting(winners: Token[], at: number, offered: (Token | undefined)[]): Written | undefined {
  const figureLength = ({ text, tokens }: Written) =>
    /\d/.test(text) && tokens.length > 1 ? tokens.length : 0;
  return offered
    .flatMap((token) => (token && token === token.written.tokens[0] ? [token.written] : []))
    .filter(({ tokens }) => tokens.every(({ key }, i) => key === winners[at + i]?.key))
    .sort((a, b) => figureLength(b) - figureLength(a))[0];
}

function draftWords(verdicts: Verdict[], order: number[]): Draft[] {
  const places = verdicts.flatMap(({ winner }, at) => (winner ? [at] : []));
  const winners = verdicts.flatMap(({ winner }) => winner ?? []);
  const drafts: Draft[] = [];
  for (let i = 0; i < places.length;) {
    const from = places[i] ?? 0;
    const offered = order.map((engine) => verdicts[from]?.column[engine]);
    const writing = bestWriting(winners, i, offered);
    const text = (writing ?? winners[i])?.text ?? '';
    i += writing?.tokens.length ?? 1;
    const to = (places[i - 1] ?? from) + 1;
    drafts.push({ text, from, to, opening: '', closing: '', writing });
  }
  return drafts;
}

/**
 * Marks come from one engine for as long as it has anything, so that pairs such as ¿ and ? stay pairs.
 * They are kept even where the word that carried them lost the vote. A word that this engine lacks keeps its own comma.
 */
function punctuate(drafts: Draft[], verdicts: Verdict[], order: number[]): void {
  drafts.forEach((draft, i) => {
    const tokensOf = (engine: number, from: number, to: number) =>
      verdicts.slice(from, to).flatMap(({ column }) => column[engine] ?? []);
    const nearby = [drafts[i - 1]?.from ?? 0, drafts[i + 1]?.to ?? verdicts.length] as const;
    const engine = order.find((candidate) => tokensOf(candidate, ...nearby).length > 0) ?? 0;
    const first = tokensOf(engine, drafts[i - 1]?.to ?? 0, draft.to).find(
      (token) => token === token.written.tokens[0] && token.written.opening && !token.looped,
    );
    const closers = tokensOf(engine, draft.to - 1, drafts[i + 1]?.from ?? verdicts.length)
      .filter((token) => token === token.written.tokens.at(-1))
      .map(({ written }) => written);
    draft.opening = first?.written.opening ?? '';
    const borrowed = drafts[i - 1]?.closing
      ? undefined
      : /^[,;:、，]$/.exec(draft.writing?.closing ?? '')?.[0];
    draft.closing = (closers.find(endsSentence) ?? closers[0])?.closing ?? borrowed ?? '';
  });
}

/** A word from another engine, or whose sentence now starts elsewhere, is cased as the leading engine would. */
function recase(drafts: Draft[], lead: Token[]): void {
  const own = new Set(lead.map(({ written }) => written));
  if (!lead.some(({ written }) => /\p{Lu}/u.test(written.text))) return;
  const withinSentences = new Map<string, string>();
  for (const { text, startsSentence } of own) {
    const lowered = text.toLowerCase();
    if (!startsSentence && withinSentences.get(lowered) !== lowered) withinSentences.set(lowered, text);
  }
  drafts.forEach((draft, i) => {
    const { text, writing } = draft;
    const previous = drafts[i - 1];
    const startsSentence = !previous || endsSentence(previous);
    if (writing && own.has(writing) && writing.startsSentence === startsSentence) return;
    const lowered = text.toLowerCase();
    const onlyAsFirst = writing?.startsSentence && /^(?!I\b)\p{Lu}\P{Lu}*$/u.test(text);
    if (text !== lowered && !onlyAsFirst) return;
    const usual = withinSentences.get(lowered) ?? lowered;
    draft.text =
      startsSentence && usual === lowered ? usual.replace(/^./u, (first) => first.toUpperCase()) : usual;
  });
}

/** Turns the winning tokens back into written words, with case and punctuation. */
export function compose(verdicts: Verdict[], engines: Token[][], weights: number[]): Composed[] {
  const order = byStyle(engines, weights);
  const drafts = draftWords(verdicts, order);
  punctuate(drafts, verdicts, order);
  recase(drafts, engines[order[0] ?? 0] ?? []);
  return drafts.map(({ opening, text, closing, from, to }) => ({
    word: { text: opening + text + closing },
    from,
    to,
  }));
}
