import { knownTag } from '#contracts';
import { open } from 'node:fs/promises';
import { cutShort, mediaInput, run } from './ffmpeg.js';

export interface Track {
  /** ffmpeg's index, among all of the file's streams. */
  stream: number;
  /** From 1, among the tracks of its kind, as players count. */
  number: number;
  codec: string;
  language?: string;
  title?: string;
  isDefault: boolean;
  /** A commentary, an audio description, or subtitles for the foreign lines only. */
  isSecondary: boolean;
  /** How long after the start of the file it begins. */
  delayMs: number;
  durationMs?: number;
}

export interface Media {
  path: string;
  durationMs?: number;
  /** Moving pictures: cover art does not count. */
  hasVideo: boolean;
  audio: Track[];
  subtitles: Track[];
}

interface Timed {
  start_time?: string;
  duration?: string;
}

interface Stream extends Timed {
  index: number;
  codec_type?: string;
  codec_name?: string;
  disposition?: Record<string, number>;
  tags?: Record<string, string>;
}

function milliseconds(seconds: string | undefined): number | undefined {
  return Number.isFinite(Number(seconds)) ? Math.round(Number(seconds) * 1000) : undefined;
}

function trackOf(stream: Stream, position: number, format: Timed): Track {
  const { disposition: is = {}, tags = {} } = stream;
  const tag = (name: string) => tags[name] ?? tags[name.toUpperCase()];
  const fileStart = milliseconds(format.start_time) ?? 0;
  return {
    stream: stream.index,
    number: position + 1,
    codec: stream.codec_name ?? 'unknown',
    language: knownTag(tag('language') ?? ''),
    title: tag('title'),
    isDefault: Boolean(is.default),
    isSecondary:
      Boolean(is.comment || is.visual_impaired || is.forced) || /commentary|forced/i.test(tag('title') ?? ''),
    delayMs: Math.max(0, (milliseconds(stream.start_time) ?? fileStart) - fileStart),
    durationMs: milliseconds(stream.duration),
  };
}

/** Programs that write WAV to a pipe cannot go back to fill in its size, and put one at least this large. */
const UNKNOWN_RIFF_SIZE = 0x7fff0000;

/** ffmpeg takes a short WAV file to be as long as it is, whatever its header says. */
async function checkRiffSize(path: string): Promise<void> {
  const file = await open(path);
  try {
    const [{ buffer }, { size }] = await Promise.all([file.read(Buffer.alloc(8)), file.stat()]);
    const stated = buffer.toString('latin1', 0, 4) === 'RIFF' ? buffer.readUInt32LE(4) : 0;
    if (stated < UNKNOWN_RIFF_SIZE && size < stated * 0.98)
      throw cutShort(`it has ${size} of ${stated + 8} bytes`);
  } finally {
    await file.close();
  }
}

export async function probeMedia(path: string, signal?: AbortSignal): Promise<Media> {
  const chunks: Buffer[] = [];
  const entries =
    'format=start_time,duration:stream=index,codec_type,codec_name,start_time,duration:stream_disposition:stream_tags=language,title';
  await run('ffprobe', ['-of', 'json', '-show_entries', entries, ...mediaInput(path)], {
    task: 'read the recording',
    signal,
    onOutput: (chunk) => chunks.push(chunk),
  });
  await checkRiffSize(path);
  const { format = {}, streams = [] } = JSON.parse(Buffer.concat(chunks).toString()) as {
    format?: Timed;
    streams?: Stream[];
  };
  const ofKind = (kind: string) => streams.filter((stream) => stream.codec_type === kind);
  return {
    path,
    durationMs: milliseconds(format.duration),
    hasVideo: ofKind('video').some(({ disposition }) => !disposition?.attached_pic),
    audio: ofKind('audio').map((stream, i) => trackOf(stream, i, format)),
    subtitles: ofKind('subtitle').map((stream, i) => trackOf(stream, i, format)),
  };
}
