import type { Line, Span } from './page.js';
import { BROKEN_WORD } from './paragraphs.js';
import { share } from './sequences.js';

const LAST_WORD = /[\p{L}\p{M}]+(?=[-‐\u00ad]$)/u;
const FIRST_WORD = /^[\p{L}\p{M}]+/u;
/** After these, the hyphen stands for a word left out: "pre- and post-war". */
const CONJUNCTIONS = new Set(['and', 'or', 'und', 'oder', 'bzw', 'sowie', 'och', 'og', 'eller']);
const KEEPS_HYPHEN = new Set(['self', 'well', 'half', 'cross', 'ill', 'non', 'quasi']);

/** Tells a hyphen that only breaks a line from one that belongs to its word, by how the document spells elsewhere. */
export class Hyphens {
  private readonly words = new Set<string>();
  /** Word processors seldom break words, so that a hyphen at the end of one of their lines is the word's own. */
  private readonly breaksWords: boolean;

  constructor(passages: readonly (readonly Line[])[]) {
    const breaks: [string, string][] = [];
    for (const lines of passages) {
      lines.forEach((line, index) => {
        const words = line.text.toLowerCase().match(/[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*/gu) ?? [];
        const above = lines[index - 1];
        if (above && BROKEN_WORD.test(above.text.slice(-3)))
          breaks.push([lastWord(above), words.shift() ?? '']);
        if (BROKEN_WORD.test(line.text.slice(-3))) words.pop();
        for (const word of words) {
          const parts = word.split('-');
          parts.forEach((part, at) => this.words.add(part).add(`${parts[at - 1] ?? ''}-${part}`));
        }
      });
    }
    const wholeElsewhere = share(breaks, ([head, tail]) => this.words.has(head + tail));
    const madeOfWords = share(breaks, (halves) => halves.some((half) => this.words.has(half)));
    this.breaksWords = breaks.length < 4 || wholeElsewhere > 0.1 || madeOfWords < 0.7;
  }

  /** What a line's closing hyphen becomes when `next` is joined to it. */
  resolve(line: Line, next: Line): '' | '-' | '- ' {
    if (line.text.endsWith('\u00ad')) return '';
    const following = FIRST_WORD.exec(next.text)?.[0] ?? '';
    const [head, tail] = [lastWord(line), following.toLowerCase()];
    if (!tail || /(?:\/|www\.)\S*$/.test(line.text.slice(-80))) return '-';
    if (this.words.has(head + tail)) return '';
    if (this.words.has(`${head}-${tail}`)) return '-';
    if (CONJUNCTIONS.has(tail) && (tail !== 'or' || this.words.has(head))) return '- ';
    if (/^\p{Lu}/u.test(following) && /\p{Ll}/u.test(following + line.text.slice(-2))) return '-';
    return !this.breaksWords || KEEPS_HYPHEN.has(head) || head.length === 1 ? '-' : '';
  }
}

function lastWord(line: Line): string {
  return LAST_WORD.exec(line.text.slice(-40))?.[0].toLowerCase() ?? '';
}

export function dropHyphen({ spans }: Line): void {
  const last = spans.at(-1) as Span;
  last.text = last.text.slice(0, -1);
}
