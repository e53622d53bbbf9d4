import { estimateTokens, scriptOf } from '#contracts';

/** From the best places to cut to the worst: after a sentence, a clause, a word, any character outside a tag. */
const CUTS = [
  /(?<=\p{L}{4}[.!?…]["'”’»)]{0,2}(?:<\/\d+>)?\s)(?=\S)|(?<=[。！？][」』”]?)(?![」』”])/u,
  /(?<=[.!?;:,]\s)(?=\S)|(?<=[；：，、])/u,
  /(?<=\s)(?=\S)/u,
  /(?<!<\\?\/?\d{0,5}\/?)(?!\p{M})/u,
];

function fragments(text: string, most: number, level: number): string[] {
  const cut = CUTS[level];
  if (!cut || estimateTokens(text) <= most) return [text];
  return text.split(cut).flatMap((part) => fragments(part, most, level + 1));
}

/** Splits a paragraph that is too long for one request into pieces of about equal size. */
export function splitLongText(text: string, most: number): string[] {
  const total = estimateTokens(text);
  const even = total / Math.ceil(total / (most * 0.85));
  const pieces = [''];
  let size = 0;
  for (const fragment of fragments(text, most, 0)) {
    const more = estimateTokens(fragment);
    if (size > 0 && (size >= even || size + more > most)) {
      pieces.push('');
      size = 0;
    }
    pieces[pieces.length - 1] += fragment;
    size += more;
  }
  return pieces;
}

export function joinPieces(
  pieces: readonly string[],
  translations: readonly string[],
  language: string,
): string {
  const space = ['Hans', 'Hant', 'Jpan'].includes(scriptOf(language) ?? '') ? '' : ' ';
  return translations
    .map((text, i) => text + (pieces[i]!.endsWith('\n') ? '\n' : space))
    .join('')
    .trimEnd();
}
