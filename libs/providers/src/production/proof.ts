import { mediaInput, run } from '../media/ffmpeg.js';
import type { Chapter } from './encode.js';

export interface Probed {
  durationMs: number;
  chapters: Chapter[];
  streams: { codec: string; durationMs: number }[];
}

export interface Expected {
  durationMs: number;
  chapters: readonly Chapter[];
  /** The streams that last the whole length. */
  running: string[];
  /** Those that only have to be there. */
  present: string[];
}

interface Report {
  format?: { duration?: string };
  streams?: { codec_name?: string; duration?: string }[];
  chapters?: { start_time: string; end_time: string; tags?: { title?: string } }[];
}

/** Encoders pad to whole frames. */
const TOLERANCE_MS = 500;

const milliseconds = (seconds = '0') => Math.round(Number(seconds) * 1000);

export async function probe(path: string, signal?: AbortSignal): Promise<Probed> {
  const report: Buffer[] = [];
  const args = ['-of', 'json', '-show_format', '-show_streams', '-show_chapters', ...mediaInput(path)];
  await run('ffprobe', args, { task: 'read the narration', signal, onOutput: (chunk) => report.push(chunk) });
  const { format, streams = [], chapters = [] } = JSON.parse(Buffer.concat(report).toString()) as Report;
  return {
    durationMs: milliseconds(format?.duration),
    chapters: chapters.map(({ start_time, end_time, tags }) => ({
      title: tags?.title ?? '',
      start: milliseconds(start_time),
      end: milliseconds(end_time),
    })),
    streams: streams.map(({ codec_name = '', duration }) => ({
      codec: codec_name,
      durationMs: milliseconds(duration),
    })),
  };
}

/** Throws unless ffprobe finds in the file all that it should hold. */
export async function prove(
  path: string,
  what: string,
  expected: Expected,
  signal?: AbortSignal,
): Promise<void> {
  const { streams, chapters } = await probe(path, signal);
  const differ = (a: number, b = NaN) => !(Math.abs(a - b) <= TOLERANCE_MS);
  const lengthOf = (codec: string) => streams.find((stream) => stream.codec === codec)?.durationMs;
  const faults = [
    ...[...expected.running, ...expected.present]
      .filter((codec) => lengthOf(codec) === undefined)
      .map((codec) => `it has no ${codec} stream`),
    ...expected.running
      .filter((codec) => differ(expected.durationMs, lengthOf(codec)))
      .map((codec) => `its ${codec} stream lasts ${lengthOf(codec)} ms of ${expected.durationMs}`),
  ];
  if (
    chapters.length !== expected.chapters.length ||
    chapters.some(({ start }, at) => differ(start, expected.chapters[at]?.start))
  )
    faults.push(`its ${chapters.length} chapters are not the ${expected.chapters.length} that were written`);
  if (faults.length > 0) throw new Error(`The ${what} is not whole: ${faults[0]}.`);
}

/** The path within what `writeWhole` hands to ffmpeg. */
export function pathOf(target: string): string {
  return target.replace(/^file:/, '');
}
