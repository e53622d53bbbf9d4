import { splitEdges } from '../text/phrase.js';
import { WORD_JOINER } from '../text/words.js';
import { hasRole, type Inline } from './marks.js';

export function isSpace(piece: Inline | undefined): boolean {
  return piece?.type === 'text' ? !piece.text.trim() : hasRole(piece, 'break');
}

/** Emphasis cannot be empty, nor start or end with white space. */
export function tightenEmphasis(pieces: readonly Inline[]): Inline[] {
  const tight: Inline[] = [];
  const opensEmphasis = (piece?: Inline) => piece?.type === 'open' && hasRole(piece, 'emphasis');
  const takeWhile = (test: (piece: Inline) => boolean) =>
    tight.splice(tight.findLastIndex((piece) => !test(piece)) + 1);
  for (const piece of splitEdges(pieces)) {
    const closes = piece.type === 'close' && hasRole(piece, 'emphasis');
    const moved = isSpace(piece) ? takeWhile(opensEmphasis) : closes ? takeWhile(isSpace) : [];
    if (closes && opensEmphasis(tight.at(-1))) tight.pop();
    else tight.push(piece);
    for (const each of moved) tight.push(each);
  }
  return tight;
}

const isWord = (character: string) => /[\p{L}\p{N}\p{M}]/u.test(character);
const isPunctuation = (character: string) => /[\p{P}\p{S}]/u.test(character);

/** Whether a delimiter between these characters works, may also close something else, or fails. */
function flanking(outside: string, inside: string): 'works' | 'ambiguous' | 'fails' {
  if (/[*_~]/.test(outside + inside)) return 'fails';
  if (!outside.trim()) return 'works';
  if (isPunctuation(outside)) return isWord(inside) ? 'works' : 'ambiguous';
  return isWord(inside) ? 'ambiguous' : 'fails';
}

/**
 * Asterisks do not work everywhere: not between punctuation and a letter, as is common in Chinese and Japanese.
 * There the emphasis is written as HTML. `printed` holds the source of each piece, and is changed in place.
 */
export function secureEmphasis(pieces: readonly Inline[], printed: string[]): void {
  const open: number[] = [];
  // A template tag or a formula may turn into anything, so it counts as neither letter nor punctuation.
  const edgesOf = (at: number) =>
    hasRole(pieces[at], 'template', 'math') ? WORD_JOINER : (printed[at] ?? '');
  const last = (at: number) => edgesOf(at - 1).slice(-1);
  const next = (at: number) => edgesOf(at + 1).charAt(0);
  pieces.forEach((piece, end) => {
    if (piece.type === 'text' || piece.mark.role !== 'emphasis') return;
    if (piece.type === 'open') return void open.push(end);
    const start = open.pop() ?? 0;
    const opening = flanking(last(start), next(start));
    const works = opening === 'works' || (opening === 'ambiguous' && open.length === 0);
    if (!works || flanking(next(end), last(end)) === 'fails') {
      const names = piece.mark.names ?? [];
      printed[start] = names.map((name) => `<${name}>`).join('');
      printed[end] = names.reduce((tags, name) => `</${name}>${tags}`, '');
    } else if (/[^\s\p{P}]/u.test(last(start) + next(end)) || /\*_|_\*/.test(printed[start] ?? '')) {
      // Underscores do not work inside a word.
      printed[start] = printed[end] = printed[start]?.replaceAll('_', '*') ?? '';
    }
  });
}
