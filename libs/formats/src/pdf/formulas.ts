import { boxAround, padded } from './geometry.js';
import { lengthOf, listMarkerOf, textOf, textShare } from './lines.js';
import type { Figure, Line, Span } from './page.js';
import { commonest, splitBefore } from './sequences.js';

const FUNCTIONS =
  /\b(?:(?:arc)?(?:sin|cos|tan|cot)h?|exp|log|ln|lim|max|min|sup|inf|det|dim|ker|deg|mod|gcd|id)\b/g;
const MATH_SIGN = /[\u2200-\u22ee\u27c0-\u27ef\u2a00-\u2aff\u{1d400}-\u{1d7ff}]/u;

function isWordless({ text, script }: Span): boolean {
  return (
    script !== undefined ||
    !/\p{L}{2}|[^\P{L}\p{sc=Latin}\p{sc=Greek}\p{sc=Common}]/u.test(text.replace(FUNCTIONS, ''))
  );
}

/** Widens each formula from its symbols to the digits, brackets and operators around them, which text fonts set. */
export function markFormulas({ spans, text }: Line): void {
  const marker = listMarkerOf(text)?.trim();
  const rest = spans[0] && marker === spans[0].text ? spans.slice(1) : spans;
  if (rest !== spans && spans[0]) spans[0].role = 'prose';
  const fits = (span: Span) => span.role === 'math' || isWordless(span);
  for (const run of splitBefore(rest, (span, [first]) => !first || !fits(span) || !fits(first))) {
    if (!run.every(fits) || !run.some((span) => span.role === 'math' || MATH_SIGN.test(span.text))) continue;
    const end = run.findLastIndex((span) => !/^[.,;:]$/.test(span.text)) + 1;
    run.forEach((span, index) => (span.role = index < end ? 'math' : 'prose'));
  }
}

const hasMath = ({ spans }: Line) => spans.some((span) => span.role === 'math');
/** TeX's large brackets and operators hang from a baseline far above their line's. */
const hangs = ({ spans }: Line) => spans.every((span) => /^\w{1,4}EX\d*$|MathExt/i.test(span.font));

function isProse(lines: readonly Line[]): boolean {
  const spans = lines.flatMap((line) => line.spans);
  return textShare(spans, (span) => span.role === 'prose') > 0.6;
}

function inDrawnOrder(stack: readonly Line[]): Line {
  const phrases = stack.flatMap((line) => line.phrases).sort((a, b) => a.order - b.order);
  for (const { spans } of phrases) (spans[0] as Span).spaced = true;
  const spans = phrases.flatMap((phrase) => phrase.spans);
  const main = commonest(stack, (line) => line, lengthOf) as Line;
  return { ...main, ...boxAround(stack), phrases, spans, text: textOf(spans) };
}

/**
 * Fractions, matrices and limits stand on several levels, which a line of text cannot show.
 * Each such stack becomes one line, with a picture of it unless it is mostly words.
 */
export function flattenFormulas(lines: readonly Line[]): { lines: Line[]; figures: Figure[] } {
  const stacks = splitBefore(lines, (line, stack) => {
    const above = stack.at(-1);
    if (!above || !(hasMath(line) || stack.some(hasMath))) return true;
    if (hangs(line) && isProse([above])) return true;
    const pitch = (line.baseline - above.baseline) / Math.max(line.size, above.size, stack[0]?.size ?? 0);
    const small =
      line.size < 0.85 * above.size && textShare(line.spans, (span) => span.role === 'math') > 0.5;
    return pitch > (hangs(above) ? 1.7 : small ? 1.25 : 0.95);
  });
  const figures = stacks
    .filter((stack) => stack.length > 1 && !isProse(stack))
    .map((stack) => ({ ...padded(boxAround(stack), 3), scale: 2, labels: [] }));
  return {
    lines: stacks.map((stack) => (stack.length > 1 ? inDrawnOrder(stack) : (stack[0] as Line))),
    figures,
  };
}

/** TeX builds these signs from two glyphs. */
export function mendSigns(formula: string): string {
  return formula
    .replace(/⧸ ?(.)/g, (_, sign: string) => `${sign}\u0338`.normalize())
    .replace(/∣ ?→/g, '↦')
    .replace(/∼=/g, '≅');
}
