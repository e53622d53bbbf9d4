import { collapseSpaces, estimateTokens, plainText, type Unit } from '#contracts';
import { flatText } from '#planning';

const CONTEXT = { before: { units: 4, tokens: 64 }, after: { units: 2, tokens: 32 } };

/** The part of a text that lies nearest to the batch, cut between words. */
function nearest(text: string, tokens: number, side: 'before' | 'after'): string {
  const length = Math.floor((text.length * tokens) / estimateTokens(text));
  if (length >= text.length) return text;
  const part =
    side === 'before'
      ? `…${text.slice(-length).replace(/^\S{1,20} /, '')}`
      : `${text.slice(0, length).replace(/ \S{1,20}$/, '')}…`;
  return part.toWellFormed();
}

/** Source text on one side of a batch, in reading order. `texts` runs outward from the batch. */
export function contextFrom(texts: readonly string[], side: 'before' | 'after'): string[] {
  const lines: string[] = [];
  let left = CONTEXT[side].tokens;
  for (const text of texts.slice(0, CONTEXT[side].units)) {
    const line = collapseSpaces(plainText(text));
    if (left < 12) break;
    lines.push(nearest(line, left, side));
    left -= estimateTokens(line);
  }
  return side === 'before' ? lines.reverse() : lines;
}

/** The texts before and after some units, each running outward. */
export function neighboursOf(units: readonly Unit[], first: number, last: number) {
  return {
    before: units
      .slice(Math.max(0, first - CONTEXT.before.units), first)
      .map(flatText)
      .reverse(),
    after: units.slice(last + 1, last + 1 + CONTEXT.after.units).map(flatText),
  };
}
