import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileArgument, run } from '../media/ffmpeg.js';

export interface Chapter {
  title: string;
  /** Milliseconds. */
  start: number;
  end: number;
}

export interface Effort {
  signal?: AbortSignal;
  /** From 0 to 1. It reaches 1 only when the result is proved. */
  onProgress?: (share: number) => void;
}

/** The list of chapters that some players read has room for no more; the chapter track has no limit. */
const MOST_LISTED_CHAPTERS = 255;

/** Runs ffmpeg, and reports how much of `durationMs` it has written. */
export function encode(
  args: string[],
  task: string,
  durationMs: number,
  { signal, onProgress }: Effort,
): Promise<string> {
  const onOutput = (chunk: Buffer) => {
    const microseconds = [...chunk.toString().matchAll(/^out_time_us=(\d+)\r?\n/gm)].at(-1)?.[1];
    if (microseconds) onProgress?.(Math.min(1, Number(microseconds) / 1000 / durationMs));
  };
  return run('ffmpeg', ['-progress', 'pipe:1', ...args], { task, signal, onOutput });
}

/** Gives a part of the work its stretch of the whole's progress. */
export function stretch({ signal, onProgress }: Effort, from: number, to: number): Effort {
  return { signal, onProgress: (share) => onProgress?.(from + share * (to - from)) };
}

export function mp4Flags(chapters: readonly Chapter[], ...more: string[]): string[] {
  const unlisted = chapters.length > MOST_LISTED_CHAPTERS ? ['disable_chpl'] : [];
  return ['-movflags', ['faststart', ...unlisted, ...more].join('+')];
}

/** ffmpeg reads a line that ends in a backslash, even an escaped one, as running on. */
function entry(name: string, value: string): string {
  const line = value.replace(/\p{Cc}+/gu, ' ').replace(/\\$/, '\\ ');
  return `${name}=${line.replace(/[=;#\\]/g, '\\$&')}\n`;
}

/** Writes the tags and chapters to a file, so that no command line grows with them, and returns it as an input. */
export async function metadataInput(
  folder: string,
  { title, author }: { title: string; author?: string },
  chapters: readonly Chapter[],
): Promise<string[]> {
  const tags = { title, album: title, artist: author, album_artist: author, genre: 'Audiobook' };
  const lines = [
    ...Object.entries(tags).map(([name, value]) => (value ? entry(name, value) : '')),
    ...chapters.map(
      ({ title, start, end }) =>
        `[CHAPTER]\nTIMEBASE=1/1000\nSTART=${start}\nEND=${end}\n${entry('title', title)}`,
    ),
  ];
  const path = join(folder, 'metadata.txt');
  await writeFile(path, `;FFMETADATA1\n${lines.join('')}`);
  return ['-f', 'ffmetadata', '-i', fileArgument(path)];
}

export function pictureInput(path: string): string[] {
  return ['-protocol_whitelist', 'file', '-f', 'jpeg_pipe', '-i', fileArgument(path)];
}
