import { BadInput } from '#contracts';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Span } from '../media/loudness.js';
import type { Piece } from '../voice/pieces.js';
import { readSound, type Sound, soundingPart } from '../voice/sound.js';
import type { Effort } from './encode.js';

export interface PieceFile extends Omit<Piece, 'text'> {
  path: string;
}

export interface Joined {
  rate: number;
  durationMs: number;
  /** One for each piece. */
  spans: Span[];
}

/** Milliseconds. */
export const PAUSES = { opening: 500, sentence: 350, paragraph: 750, heading: 1200, chapter: 2200 };
/** Kept around a piece's sound, so that a soft first or last consonant is not cut. */
const MARGIN_S = 0.04;
/** -28 dB: low enough that no peak of speech clips. */
const COMMON_LEVEL = 2 ** 15 * 10 ** (-28 / 20);

function pauseAfter(piece: PieceFile, next: PieceFile | undefined): number {
  if (next?.section !== piece.section) return PAUSES.chapter;
  if (next.unit === piece.unit) return PAUSES.sentence;
  return piece.speaker === 'announcer' || next.speaker === 'announcer' ? PAUSES.heading : PAUSES.paragraph;
}

/** Without the engine's own silence at either end, and as loud as every other piece, whichever voice spoke it. */
function levelled(sound: Sound): Int16Array {
  const { from, to, power } = soundingPart(sound);
  const margin = Math.round(sound.rate * MARGIN_S);
  const samples = sound.samples.subarray(Math.max(0, from - margin), to + margin);
  const gain = power ? COMMON_LEVEL / Math.sqrt(power) : 0;
  for (let at = 0; at < samples.length; at++)
    samples[at] = Math.max(-32_768, Math.min(32_767, Math.round(samples[at]! * gain)));
  return samples;
}

/** Writes the pieces and their pauses as raw 16-bit samples, holding one piece at a time. */
export async function joinPieces(
  pieces: readonly PieceFile[],
  output: string,
  { signal, onProgress }: Effort,
): Promise<Joined> {
  const first = pieces.find(({ speaker }) => speaker === 'narrator') ?? pieces[0];
  if (!first) throw new BadInput('There is no speech to make an audiobook from; check the listening text.');
  const { rate } = await readSound(first.path, undefined, signal);
  const spans: Span[] = [];
  let written = 0;
  const now = () => Math.round((written * 1000) / rate);
  const silence = (ms: number) => new Int16Array(Math.round((rate * ms) / 1000));
  function counted({ buffer, byteOffset, byteLength, length }: Int16Array): Buffer {
    written += length;
    return Buffer.from(buffer, byteOffset, byteLength);
  }
  async function* stream(): AsyncGenerator<Buffer> {
    yield counted(silence(PAUSES.opening));
    for (const [at, piece] of pieces.entries()) {
      const start = now();
      yield counted(levelled(await readSound(piece.path, rate, signal)));
      spans.push({ start, end: now() });
      yield counted(silence(pauseAfter(piece, pieces[at + 1])));
      onProgress?.((at + 1) / pieces.length);
    }
  }
  await pipeline(stream, createWriteStream(output), { signal });
  return { rate, durationMs: now(), spans };
}
