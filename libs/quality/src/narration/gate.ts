import { hard, scriptOf, suspect, type Finding } from '#contracts';
import { lengthModel, sizeOf } from '../languages/lengths.js';

/** A piece of text and the measure of its audio. */
interface HeardPiece {
  text: string;
  durationMs: number;
  /** How much of it is not silence. */
  soundMs: number;
}

interface Script {
  language: string;
  sections: readonly { lines: readonly { unit: string; translation: string }[] }[];
}

/** Of English read aloud at about 165 words a minute. Other languages take as long to say the same thing. */
const LETTER_MS = 80;
const FASTEST = 0.45;
const SLOWEST = 2.2;
const SLACK_MS = 2500;
const LEAST_SOUND_MS = 60;
/** A digit, a symbol, a capital or a letter of a foreign script may be read as a word of this many letters. */
const SPELLED_OUT = 8;

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

/** The shortest and longest that a reading of the text can plausibly last, and the length to expect. */
function readingTime(text: string, language: string): { least: number; usual: number; most: number } {
  const letterMs = LETTER_MS / Math.exp(lengthModel('en', language).centre);
  const usual = sizeOf(text.replace(/[^\p{L}\p{N}\p{M}]/gu, '')) * letterMs;
  const foreign = scriptOf(language) === 'Latn' ? /[^\P{L}\p{sc=Latin}]/gu : /\p{sc=Latin}/gu;
  const spelled = [/[\p{N}\p{S}\p{Lu}%&*/@#§]|(?<!\p{L})\p{L}(?!\p{L})/gu, foreign].reduce(
    (sum, pattern) => sum + (text.match(pattern)?.length ?? 0),
    0,
  );
  const pauses = text.match(/\p{P}/gu)?.length ?? 0;
  return {
    least: usual * FASTEST,
    usual,
    most: usual * SLOWEST + (spelled * SPELLED_OUT + pauses * 3) * letterMs + SLACK_MS,
  };
}

/** What is wrong with one piece's audio, so that it can be asked for again. */
export function checkPiece({ text, durationMs, soundMs }: HeardPiece, language: string): Finding[] {
  const { least, usual, most } = readingTime(text, language);
  if (usual > 0 && soundMs < LEAST_SOUND_MS)
    return [hard('artifact', 'audio-silent', 'The audio is silent.')];
  const expected = `its text takes about ${seconds(usual)} to read`;
  if (durationMs < least)
    return [
      suspect('artifact', 'audio-too-short', `The audio lasts ${seconds(durationMs)}, but ${expected}.`),
    ];
  // A reading that stops early and is padded with silence has the right length.
  if (soundMs < least * 0.7)
    return [
      suspect('artifact', 'audio-too-short', `The audio has ${seconds(soundMs)} of sound, but ${expected}.`),
    ];
  return durationMs > most
    ? [suspect('artifact', 'audio-too-long', `The audio lasts ${seconds(durationMs)}, but ${expected}.`)]
    : [];
}

/** Proves that each line of the script is spoken whole, in audio of a plausible length. */
export function checkNarration(
  { language, sections }: Script,
  pieces: readonly (HeardPiece & { unit: string })[],
): (Finding & { unit: string })[] {
  const unspaced = (text: string) => text.replace(/\s+/g, '');
  const spoken = new Map<string, string>();
  for (const { unit, text } of pieces) spoken.set(unit, (spoken.get(unit) ?? '') + unspaced(text));
  const missing = sections
    .flatMap(({ lines }) => lines)
    .filter(({ unit, translation }) => spoken.get(unit) !== unspaced(translation))
    .map(({ unit }) => ({
      unit,
      ...hard(
        'artifact',
        'audio-missing',
        spoken.has(unit) ? 'The audio does not cover the text exactly once.' : 'There is no audio.',
      ),
    }));
  return missing.concat(
    pieces.flatMap((piece) => checkPiece(piece, language).map((found) => ({ unit: piece.unit, ...found }))),
  );
}
