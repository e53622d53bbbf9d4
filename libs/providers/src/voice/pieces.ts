import type { Speaker } from './port.js';

/** What an engine speaks in one call. */
export interface Piece {
  /** An index into the script's sections. */
  section: number;
  unit: string;
  speaker: Speaker;
  text: string;
}

interface Script {
  sections: readonly { lines: readonly { unit: string; speaker: Speaker; translation: string }[] }[];
}

/** An initial or a short capitalised word, such as Mr. or St., which the segmenter takes to end a sentence. */
const ABBREVIATION = /(?:^|[\s.(“"])(?:\p{L}|\p{Lu}\p{Ll}{1,2})\.\s*$/u;
/** For a text in lower case, or one sentence that is too long; the best first. */
const JOINTS = [/[.!?…]["'”’»)]*\s+/g, /[;:]\s+|[；：—]/g, /[,،]\s+|[，、]/g, /\s+/g];

let segmenters: Intl.Segmenter[] | undefined;

/** Where to end a piece that may be `limit` long. `window` runs a little past that. */
function cutIn(window: string, limit: number): number {
  segmenters ??= (['sentence', 'word', 'grapheme'] as const).map(
    (granularity) => new Intl.Segmenter('en', { granularity }),
  );
  const starts = (level: number) => Array.from(segmenters![level]!.segment(window), ({ index }) => index);
  const last = (cuts: number[]) =>
    cuts.findLast(
      (cut) => cut > 0 && cut <= limit && !ABBREVIATION.test(window.slice(Math.max(0, cut - 8), cut)),
    );
  let cut = last(starts(0));
  for (const joint of JOINTS)
    cut ??= last(Array.from(window.matchAll(joint), (match) => match.index + match[0].length));
  return cut ?? last(starts(1)) ?? last(starts(2)) ?? limit;
}

function cutText(text: string, limit: number): string[] {
  const parts: string[] = [];
  for (let at = 0; at < text.length;) {
    const rest = text.length - at;
    // A closing quote or the like, left over, would be a piece with nothing to say.
    const room =
      rest > limit && !/[\p{L}\p{N}]/u.test(text.slice(at + limit, at + 2 * limit))
        ? Math.ceil(limit / 2)
        : limit;
    const length = rest <= limit ? rest : cutIn(text.slice(at, at + room + 8), room);
    parts.push(text.slice(at, (at += length)).trim());
  }
  return parts.filter(Boolean);
}

/** The script's lines in order, each cut at sentences into pieces of at most `limit` characters. */
export function piecesOf({ sections }: Script, limit: number): Piece[] {
  return sections.flatMap(({ lines }, section) =>
    lines.flatMap(({ unit, speaker, translation }) =>
      cutText(translation, limit).map((text) => ({ section, unit, speaker, text })),
    ),
  );
}
