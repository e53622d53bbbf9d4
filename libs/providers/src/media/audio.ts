import { BadInput } from '#contracts';
import { extname } from 'node:path';
import { cutShort, mediaInput, run, writeWhole } from './ffmpeg.js';
import { LoudnessMeter, SAMPLE_RATE, type Span, type Survey } from './loudness.js';
import type { Media, Track } from './probe.js';

/** Extracted audio is Opus in Ogg, which every speech service takes. */
export const AUDIO_EXTENSION = '.ogg';
/** The most that a second of it takes. */
export const AUDIO_BYTES_PER_SECOND = 4400;

const MONO = ['-ac', '1', '-ar', String(SAMPLE_RATE)];
/** The same sound gives the same bytes, and none of the source's tags go to a service. */
const BARE = ['-bitexact', '-map_metadata', '-1', '-map_chapters', '-1'];
const OPUS = [
  '-c:a',
  'libopus',
  '-b:a',
  '32k',
  '-vbr',
  'constrained',
  '-compression_level',
  '3',
  '-f',
  'ogg',
];
const SAMPLES = [...MONO, '-f', 's16le', 'pipe:1'];
const DAMAGE = /partial file|ended prematurely|corrupt|truncat|invalid|do not match|error/i;

export interface ExtractOptions {
  signal?: AbortSignal;
  onProgress?: (doneMs: number) => void;
}

function checkWhole(heardMs: number, media: Media, track: Track, log: string): void {
  const statedMs = track.durationMs === undefined ? media.durationMs : track.delayMs + track.durationMs;
  // Stated lengths are often estimates, and sound may end before the picture, so a shortfall alone proves nothing.
  if (statedMs && heardMs < statedMs * 0.98 - 500 && DAMAGE.test(log)) {
    throw cutShort(`it ends after ${Math.round(heardMs / 1000)} s of ${Math.round(statedMs / 1000)} s`);
  }
}

/** Decodes the track once. A late start and gaps are filled with silence, so that its times are the video's. */
export function extractAudio(
  media: Media,
  track: Track,
  output: string,
  options: ExtractOptions = {},
): Promise<Survey> {
  const filters = [
    `[0:${track.stream}]aresample=async=1`,
    `aformat=sample_rates=${SAMPLE_RATE}:channel_layouts=mono`,
    `adelay=${track.delayMs}`,
    'asetpts=N/SR/TB',
    'asplit[kept][measured]',
  ].join();
  const meter = new LoudnessMeter();
  const onOutput = (chunk: Buffer) => {
    meter.add(chunk);
    options.onProgress?.(meter.durationMs);
  };
  return writeWhole(output, async (target) => {
    const outputs = ['-map', '[kept]', ...BARE, ...OPUS, target, '-map', '[measured]', ...SAMPLES];
    const args = [...mediaInput(media.path), '-filter_complex', filters, ...outputs];
    const log = await run('ffmpeg', args, { task: 'extract the audio', signal: options.signal, onOutput });
    checkWhole(meter.durationMs, media, track, log);
    if (!meter.isSilent) return meter.survey();
    const advice = media.audio.length > 1 ? 'choose another track' : 'give a recording with speech in it';
    throw new BadInput(`Audio track ${track.number} is silent; ${advice}.`);
  });
}

/** The survey of audio that is extracted already. */
export async function surveyAudio(path: string, signal?: AbortSignal): Promise<Survey> {
  const meter = new LoudnessMeter();
  const onOutput = (chunk: Buffer) => meter.add(chunk);
  await run('ffmpeg', [...mediaInput(path), ...SAMPLES], { task: 'read the audio', signal, onOutput });
  return meter.survey();
}

/** Copies a span of extracted audio as it is, or decodes it for a local engine if `output` ends in `.wav`. */
export async function cutAudio(
  path: string,
  span: Span | undefined,
  output: string,
  signal?: AbortSignal,
): Promise<void> {
  const range = span ? ['-ss', `${span.start}ms`, '-t', `${span.end - span.start}ms`] : [];
  // Seeking in the input is exact only when decoding.
  const args =
    extname(output) === '.wav'
      ? [...range, ...mediaInput(path), ...MONO, '-c:a', 'pcm_s16le']
      : [...mediaInput(path), ...range, '-c:a', 'copy', '-f', 'ogg'];
  await writeWhole(output, (target) =>
    run('ffmpeg', [...args, ...BARE, target], { task: 'cut the audio', signal }),
  );
}
