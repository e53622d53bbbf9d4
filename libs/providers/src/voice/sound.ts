import { readFile } from 'node:fs/promises';
import { mediaInput, run } from '../media/ffmpeg.js';

/** Mono samples. A piece lasts a minute or so, and is held whole. */
export interface Sound {
  rate: number;
  samples: Int16Array;
}

/** What the narration gate needs to know of a piece. */
export interface Clip {
  durationMs: number;
  /** How much of it is not silence. */
  soundMs: number;
}

const FALLBACK_RATE = 24_000;
const FRAMES_A_SECOND = 50;
/** -55 dB, as a mean square of 16-bit samples. */
const SILENCE = 2 ** 30 * 10 ** -5.5;

function samplesOf(bytes: Uint8Array): Int16Array {
  const samples = new Int16Array(bytes.length >> 1);
  new Uint8Array(samples.buffer).set(bytes.subarray(0, samples.byteLength));
  return samples;
}

/** Only 16-bit mono PCM, which engines write. One that streams cannot know the length that it declares. */
function parseWav(bytes: Buffer): Sound | undefined {
  if (bytes.toString('latin1', 0, 4) !== 'RIFF') return undefined;
  let rate = 0;
  for (let at = 12; at + 8 <= bytes.length;) {
    const [name, size, body] = [bytes.toString('latin1', at, at + 4), bytes.readUInt32LE(at + 4), at + 8];
    if (name === 'data')
      return rate
        ? { rate, samples: samplesOf(bytes.subarray(body, size ? body + size : undefined)) }
        : undefined;
    if (name === 'fmt ' && body + 16 <= bytes.length) {
      const [coding, channels, bits] = [0, 2, 14].map((offset) => bytes.readUInt16LE(body + offset));
      if (coding === 1 && channels === 1 && bits === 16) rate = bytes.readUInt32LE(body + 4);
    }
    at = body + size + (size % 2);
  }
  return undefined;
}

/** Starts ffmpeg only for a file that needs decoding or another rate, since a book has thousands of pieces. */
export async function readSound(path: string, wanted?: number, signal?: AbortSignal): Promise<Sound> {
  const sound = parseWav(await readFile(path, { signal }));
  if (sound && sound.rate === (wanted ?? sound.rate)) return sound;
  const rate = wanted ?? FALLBACK_RATE;
  const chunks: Buffer[] = [];
  const args = [...mediaInput(path), '-ac', '1', '-ar', String(rate), '-f', 's16le', 'pipe:1'];
  await run('ffmpeg', args, { task: 'read the speech', signal, onOutput: (chunk) => chunks.push(chunk) });
  return { rate, samples: samplesOf(Buffer.concat(chunks)) };
}

/** The frames that are not silence: the first one's start and the last one's end, their samples and their mean square. */
export function soundingPart({ rate, samples }: Sound): {
  from: number;
  to: number;
  count: number;
  power: number;
} {
  const frame = Math.ceil(rate / FRAMES_A_SECOND);
  let [from, to, count, energy] = [0, 0, 0, 0];
  for (let start = 0; start < samples.length; start += frame) {
    const end = Math.min(start + frame, samples.length);
    let sum = 0;
    for (let at = start; at < end; at++) sum += samples[at]! * samples[at]!;
    if (sum < SILENCE * (end - start)) continue;
    if (count === 0) from = start;
    to = end;
    count += end - start;
    energy += sum;
  }
  return { from, to, count, power: energy / (count || 1) };
}

export async function measureClip(path: string, signal?: AbortSignal): Promise<Clip> {
  const sound = await readSound(path, undefined, signal);
  const milliseconds = (samples: number) => Math.round((samples * 1000) / sound.rate);
  return { durationMs: milliseconds(sound.samples.length), soundMs: milliseconds(soundingPart(sound).count) };
}
