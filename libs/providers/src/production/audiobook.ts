import { BadInput } from '#contracts';
import { join } from 'node:path';
import { withScratchFolder } from '../files.js';
import { fileArgument, writeWhole } from '../media/ffmpeg.js';
import type { Span } from '../media/loudness.js';
import {
  type Chapter,
  type Effort,
  encode,
  metadataInput,
  mp4Flags,
  pictureInput,
  stretch,
} from './encode.js';
import { type Joined, joinPieces, PAUSES, type PieceFile } from './join.js';
import { pathOf, prove } from './proof.js';

export interface AudiobookPlan {
  /** The listening script, or as much of it. */
  script: { title: string; author?: string; sections: readonly { title: string }[] };
  /** In the order of listening. */
  pieces: readonly PieceFile[];
  /** A JPEG, from `makeArtwork`. */
  cover: string;
  m4b: string;
  mp3: string;
}

export interface Audiobook {
  durationMs: number;
  chapters: Chapter[];
  /** When each piece is heard, in milliseconds. */
  spans: Span[];
}

const TARGET_LUFS = -19;
/** -3 dB. With `latency` the limiter shifts nothing in time. */
const LIMITER = 'alimiter=limit=0.708:level=false:latency=true';
/**
 * The video copies this track, and YouTube asks for 48 kHz. The default coder takes eight times as long,
 * and a set bit rate has frames encoded again and again to meet it.
 */
const AAC = ['-c:a', 'aac', '-aac_coder', 'fast', '-aac_pns', '0', '-q:a', '1', '-ar', '48000', '-f', 'ipod'];
const MP3 = [
  '-c:a',
  'libmp3lame',
  '-b:a',
  '64k',
  '-compression_level',
  '7',
  '-id3v2_version',
  '3',
  '-f',
  'mp3',
];
/** The ID3 table of contents counts its entries in one byte. */
const MOST_MP3_CHAPTERS = 255;
/** The meter's answer when it hears nothing. */
const SILENT_LUFS = -70;

function chaptersOf({ script, pieces }: AudiobookPlan, { spans, durationMs }: Joined): Chapter[] {
  const starts = pieces.flatMap(({ section }, at) =>
    section === pieces[at - 1]?.section
      ? []
      : { title: script.sections[section]?.title ?? script.title, start: spans[at]!.start - PAUSES.opening },
  );
  return starts.map((chapter, at) => ({ ...chapter, end: starts[at + 1]?.start ?? durationMs }));
}

/** One measurement and one gain for the whole book cost a small part of what the loudnorm filter does. */
async function gainFor(input: string[], durationMs: number, effort: Effort): Promise<number> {
  const args = ['-v', 'info', ...input, '-af', 'ebur128=framelog=verbose', '-f', 'null', '-'];
  const log = await encode(args, 'measure the loudness', durationMs, effort);
  const loudness = Number([...log.matchAll(/\bI:\s+(-?[\d.]+) LUFS/g)].at(-1)?.[1]);
  if (Number.isNaN(loudness)) throw new Error('ffmpeg did not report the loudness.');
  if (loudness <= SILENT_LUFS) throw new BadInput('The narration is silent; check the voice engine.');
  return TARGET_LUFS - loudness;
}

/** Runs the tasks at once. If one fails the others are stopped, and all have ended before this does. */
async function sideBySide(
  tasks: ((effort: Effort) => Promise<void>)[],
  { signal, onProgress }: Effort,
): Promise<void> {
  const failure = new AbortController();
  const stop = AbortSignal.any(signal ? [signal, failure.signal] : [failure.signal]);
  const shares = tasks.map(() => 0);
  const report = (at: number) => (share: number) => {
    shares[at] = share;
    onProgress?.(Math.min(...shares));
  };
  await Promise.all(
    tasks.map((task, at) =>
      task({ signal: stop, onProgress: report(at) }).catch((error: unknown) => failure.abort(error)),
    ),
  );
  stop.throwIfAborted();
}

/** Each file appears under its name only once ffprobe has proved it. */
export function makeAudiobook(plan: AudiobookPlan, effort: Effort = {}): Promise<Audiobook> {
  return withScratchFolder(async (folder) => {
    const raw = join(folder, 'speech.pcm');
    const joined = await joinPieces(plan.pieces, raw, stretch(effort, 0, 0.05));
    const { rate, durationMs, spans } = joined;
    const chapters = chaptersOf(plan, joined);
    const speech = ['-f', 's16le', '-ar', String(rate), '-ac', '1', '-i', fileArgument(raw)];
    const gain = await gainFor(speech, durationMs, stretch(effort, 0.05, 0.12));
    const common = [
      speech,
      pictureInput(plan.cover),
      await metadataInput(folder, plan.script, chapters),
      ['-map', '0:a', '-map', '1:v', '-map_metadata', '2', '-c:v', 'copy', '-disposition:v', 'attached_pic'],
      ['-af', `volume=${gain.toFixed(2)}dB,${LIMITER}`],
    ].flat();
    const write = (output: string, codec: string, options: string[], marks: Chapter[]) => (own: Effort) =>
      writeWhole(output, async (target) => {
        const args = [...common, '-map_chapters', marks.length > 0 ? '2' : '-1', ...options, target];
        await encode(args, 'encode the audiobook', durationMs, own);
        await prove(
          pathOf(target),
          'audiobook',
          { durationMs, chapters: marks, running: [codec], present: ['mjpeg'] },
          own.signal,
        );
      });
    const asBook = ['-brand', 'M4B ', '-metadata', 'media_type=2', ...mp4Flags(chapters)];
    const asFrontCover = ['-metadata:s:v', 'comment=Cover (front)'];
    await sideBySide(
      [
        write(plan.m4b, 'aac', [...AAC, ...asBook], chapters),
        write(
          plan.mp3,
          'mp3',
          [...MP3, ...asFrontCover],
          chapters.length > MOST_MP3_CHAPTERS ? [] : chapters,
        ),
      ],
      stretch(effort, 0.12, 0.99),
    );
    effort.onProgress?.(1);
    return { durationMs, chapters, spans };
  });
}
