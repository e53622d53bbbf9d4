import type { PhrasingContent } from 'mdast';
import { inScript, unmirrorBrackets, UNSPACED } from './characters.js';
import { mendSigns } from './formulas.js';
import { dropHyphen, type Hyphens } from './hyphens.js';
import { listMarkerOf, textOf } from './lines.js';
import type { Line, Span } from './page.js';
import { BROKEN_WORD } from './paragraphs.js';
import { splitBefore } from './sequences.js';

/** Whether a space stands where `line` wraps onto `next`. A hyphen that only broke a word is taken out. */
function wrap(line: Line, next: Line, hyphens: Hyphens): boolean {
  const end = line.text.slice(-100);
  if (BROKEN_WORD.test(end)) {
    const hyphen = hyphens.resolve(line, next);
    if (hyphen === '') dropHyphen(line);
    return hyphen === '- ';
  }
  if (UNSPACED.test(end.slice(-1)) || UNSPACED.test(next.text.charAt(0))) return false;
  const inAddress =
    /(?:https?:|www\.)\S*[/_=?&%]$|https?:$/.test(end) ||
    (/(?:https?:|www\.?)\S*$/.test(end) && /^[^\s\p{Lu}(]\S*[/.]\w/u.test(next.text.slice(0, 100)));
  return !inAddress && !/[^\s][-–—/@]$/.test(end);
}

/** The spans of a passage, in runs that meant line breaks part. `spaced` then holds across the wraps too. */
export function unwrap(lines: readonly Line[], isBreak: (line: Line) => boolean, hyphens: Hyphens): Span[][] {
  return splitBefore(lines, isBreak).map((run) =>
    run.flatMap((line, index) => {
      const [above, first] = [run[index - 1], line.spans[0]];
      if (first) first.spaced = !above || wrap(above, line, hyphens);
      return line.spans;
    }),
  );
}

export const startsItem = (line: Line): boolean => listMarkerOf(line.text) !== undefined;

/** mdast has no raised or lowered text, so it is spelled out: x², or x^(a+b) where Unicode has no such letters. */
function spellScripts(spans: readonly Span[]): void {
  for (const run of splitBefore(
    spans,
    (span, [first]) => span.script !== first?.script || !!span.note || !!first?.note,
  )) {
    const [first, last] = [run[0] as Span, run.at(-1) as Span];
    const { script } = first;
    if (!script || first.note) continue;
    if (inScript(textOf(run), script)) for (const span of run) span.text = inScript(span.text, script) ?? '';
    else if (first.role === 'math') {
      const long = textOf(run).length > 1;
      first.text = `${script === 'raised' ? '^' : '_'}${long ? '(' : ''}${first.text}`;
      if (long) last.text += ')';
    }
  }
}

function styleOf(span: Span, plain: boolean): string {
  if (span.note) return `note ${span.note}`;
  if (span.role !== 'prose') return 'code';
  return plain ? '' : `${span.bold ? 'bold ' : ''}${span.italic ? 'italic' : ''}`;
}

function nodeOf(run: readonly Span[], plain: boolean): PhrasingContent {
  const { note, role, bold, italic } = run[0] as Span;
  if (note) return { type: 'footnoteReference', identifier: note, label: note };
  if (role !== 'prose')
    return { type: 'inlineCode', value: role === 'math' ? mendSigns(textOf(run)) : textOf(run) };
  let node: PhrasingContent = { type: 'text', value: unmirrorBrackets(textOf(run)) };
  if (italic && !plain) node = { type: 'emphasis', children: [node] };
  return bold && !plain ? { type: 'strong', children: [node] } : node;
}

/** `plain` leaves bold and italic out, as a heading has its own look. */
export function phrasingOf(runs: readonly Span[][], plain = false): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  const add = (node: PhrasingContent) => {
    const last = nodes.at(-1);
    if (node.type === 'text' && last?.type === 'text') last.value += node.value;
    else nodes.push(node);
  };
  for (const run of runs) {
    const spans = run.filter((span) => span.text);
    spellScripts(spans);
    if (nodes.length > 0) add({ type: 'break' });
    const styled = splitBefore(spans, (span, [first]) => {
      // Dashes and quotation marks often come from another font, and should not cut an emphasis in two.
      if (
        first?.role === 'prose' &&
        !first.note &&
        span.role === 'prose' &&
        !span.note &&
        /^[-–—’']$/.test(span.text)
      )
        return false;
      return !first || styleOf(span, plain) !== styleOf(first, plain);
    });
    styled.forEach((same, index) => {
      if (index > 0 && same[0]?.spaced && !same[0].note) add({ type: 'text', value: ' ' });
      add(nodeOf(same, plain));
    });
  }
  return nodes;
}
