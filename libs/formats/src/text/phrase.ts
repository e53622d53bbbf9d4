import { type InlinePart, parseInline, printInline } from '#contracts';
import { hasWords, surelyHasWords, WEB_ADDRESS, WORD_JOINER } from './words.js';

/** A block's content, flat. The two ends of a pair share one mark, which holds the format's own markup. */
export type Piece<Mark> =
  | { type: 'text'; text: string }
  | { type: 'open'; mark: Mark }
  | { type: 'close'; mark: Mark }
  | { type: 'lone'; mark: Mark; shown: string };

/** A block as a unit's text, and the way back. */
export interface Phrase<Mark> {
  text: string;
  shown?: Record<number, string>;
  /** The whole block, with this text in place of its own. */
  fill(translation: string): Piece<Mark>[];
}

export function seenIn<Mark>(pieces: readonly Piece<Mark>[]): string {
  return pieces.map((piece) => (piece.type === 'lone' ? piece.shown : wordsOf(piece))).join('');
}

function wordsOf<Mark>(piece: Piece<Mark>): string {
  return piece.type === 'text' ? piece.text : '';
}

export function joinTexts<Mark>(pieces: readonly Piece<Mark>[]): Piece<Mark>[] {
  const joined: Piece<Mark>[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (piece.type !== 'text') joined.push(piece);
    else if (last?.type === 'text') last.text += piece.text;
    else if (piece.text) joined.push({ ...piece });
  }
  return joined;
}

/** Gives the white space at the edges of each text a piece of its own. */
export function splitEdges<Mark>(pieces: readonly Piece<Mark>[]): Piece<Mark>[] {
  return joinTexts(pieces).flatMap((piece): Piece<Mark>[] => {
    if (piece.type !== 'text') return [piece];
    const core = piece.text.trim();
    const lead = piece.text.length - piece.text.trimStart().length;
    return [piece.text.slice(0, lead), core, piece.text.slice(lead + core.length)]
      .filter(Boolean)
      .map((text) => ({ type: 'text', text }));
  });
}

/** The range from the first thing seen to the last, widened so that it cuts no pair in two. */
function coreOf<Mark>(pieces: readonly Piece<Mark>[]): [number, number] {
  const seen = (piece: Piece<Mark>) => /\S/.test(seenIn([piece]));
  const [first, last] = [pieces.findIndex(seen), pieces.findLastIndex(seen)];
  let [from, to] = [first, last];
  const open: number[] = [];
  pieces.forEach(({ type }, at) => {
    if (type === 'open') open.push(at);
    if (type !== 'close') return;
    const start = open.pop() ?? at;
    if (start < first && at > first && at < last) from = Math.min(from, start);
    if (start > first && start < last && at > last) to = at;
  });
  return [from, to + 1];
}

/** Markup around the whole of the words gets no placeholder. A block without words is no phrase. */
export function phraseOf<Mark>(block: readonly Piece<Mark>[]): Phrase<Mark> | undefined {
  if (!hasWords(block.map((piece) => (piece.type === 'lone' ? ' ' : wordsOf(piece))).join('')))
    return undefined;
  const pieces = splitEdges(block);
  const [from, to] = coreOf(pieces);
  const ids = new Map<Mark, number>();
  const byId: Exclude<Piece<Mark>, { type: 'text' }>[] = [];
  const shown: Record<number, string> = {};
  const parts = pieces.slice(from, to).map((piece): InlinePart => {
    if (piece.type === 'text') return piece;
    if (piece.type !== 'close') ids.set(piece.mark, byId.push(piece));
    const id = ids.get(piece.mark) ?? 0;
    if (piece.type === 'lone' && piece.shown) shown[id] = piece.shown;
    return { type: piece.type, id };
  });

  function pieceFor(part: InlinePart): Piece<Mark> {
    if (part.type === 'text') return { type: 'text', text: withPlainLineEnds(part.text) };
    const piece = byId[part.id - 1];
    if (!piece) throw new Error(`The source has no placeholder ${part.id}.`);
    return part.type === 'close' ? { type: 'close', mark: piece.mark } : piece;
  }

  const [before, after] = [pieces.slice(0, from), pieces.slice(to)];
  return {
    text: printInline(parts),
    ...(Object.keys(shown).length > 0 && { shown }),
    fill(translation) {
      const filled = parseInline(translation.trim()).map(pieceFor);
      if (!surelyHasWords(filled.map(wordsOf).join(''))) filled.unshift({ type: 'text', text: WORD_JOINER });
      return joinTexts(before.concat(filled, after));
    },
  };
}

function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?|[\v\f\u2028\u2029]/g, '\n');
}

/** Text with each web address in it as a lone piece. */
export function withAddresses<Mark>(text: string, markFor: (address: string) => Mark): Piece<Mark>[] {
  const pieces: Piece<Mark>[] = [];
  let at = 0;
  for (const { 0: shown, index } of text.matchAll(WEB_ADDRESS)) {
    pieces.push({ type: 'text', text: text.slice(at, index) }, { type: 'lone', mark: markFor(shown), shown });
    at = index + shown.length;
  }
  return [...pieces, { type: 'text', text: text.slice(at) }];
}

const ENDS_WITH_ADDRESS = /(?::\/\/|www\.)\S*$/i;

/** Puts a space between a web address and words that would otherwise become part of it. */
export function spaceAddresses<Mark>(pieces: readonly Piece<Mark>[], isAddress: (mark: Mark) => boolean) {
  const space: Piece<Mark> = { type: 'text', text: ' ' };
  return joinTexts(
    pieces.flatMap((piece, at) => {
      if (piece.type !== 'lone' || !isAddress(piece.mark)) return [piece];
      const before = seenIn(pieces.slice(Math.max(0, at - 2), at));
      const after = seenIn(pieces.slice(at + 1, at + 5));
      const touchesBefore =
        /[\p{L}\p{N}_]/u.test(before.slice(-1)) || ENDS_WITH_ADDRESS.test(before.slice(-200));
      const touchesAfter = !/^[.,;:!?)'"”’»]*(\s|$)/.test(after);
      return [...(touchesBefore ? [space] : []), piece, ...(touchesAfter ? [space] : [])];
    }),
  );
}
