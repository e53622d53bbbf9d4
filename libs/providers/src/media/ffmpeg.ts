import { BadInput } from '#contracts';
import { randomUUID } from 'node:crypto';
import { dirname, extname, join, resolve } from 'node:path';
import { writeByWayOf } from '../files.js';

/** Formats that hold their own data. Playlists, concat scripts and image sequences name other files, and are left out. */
const CONTAINERS =
  `aac ac3 aiff amr ape asf au avi caf dsf dss dts dtshd dv eac3 flac flv gsm h264 hevc ivf loas m4v
  matroska mlp mov mp3 mpc mpc8 mpeg mpegts mpegvideo mxf nistsphere nut ogg oma qcp rm shn sox tak truehd tta voc
  w64 wav wtv wv xwma`.split(/\s+/);
const SUBTITLE_FORMATS = ['srt', 'ass', 'webvtt'];
/** A damaged recording can log a line for every packet. */
const LOG_TAIL = 8000;

/** With the protocol spelled out, a name such as `-i`, `concat:a|b` or `http://host` stays a name. */
export function fileArgument(path: string): string {
  return `file:${resolve(path)}`;
}

function input(path: string, formats: string[]): string[] {
  return ['-protocol_whitelist', 'file', '-format_whitelist', formats.join(), '-i', fileArgument(path)];
}

export const mediaInput = (path: string) => input(path, CONTAINERS);
export const subtitleInput = (path: string) => input(path, SUBTITLE_FORMATS);

export function cutShort(detail: string): BadInput {
  return new BadInput(`The recording is truncated (${detail}); copy or download it again.`);
}

function failure(log: string, task: string): Error {
  if (/not on whitelist/.test(log)) {
    return new BadInput(
      'The file is a playlist or another kind that is not a recording; give the audio or video file itself.',
    );
  }
  if (/moov atom not found|End of file|ended prematurely/.test(log))
    return cutShort('its index or its end is missing');
  const lines = log
    .replace(/\[[^\]\n]* @ \w+\] |file:.*: /g, '')
    .trim()
    .split(/\r?\n/);
  const misfit = lines.find((line) => /supported (?:in container|for WebM)/.test(line));
  if (misfit) return new BadInput(`ffmpeg could not ${task} (${misfit.slice(0, 200)}); write .mkv instead.`);
  const said = (lines.find((line) => /Unknown encoder|No such filter/.test(line)) ?? lines.at(-1))?.slice(
    0,
    200,
  );
  // These say nothing about the file, and trying again can help.
  if (!said || /No space left|Cannot allocate/.test(log))
    return new Error(`ffmpeg could not ${task}: ${said || 'it was stopped'}.`);
  return new BadInput(`ffmpeg could not ${task} (${said}); check that the file is whole and plays.`);
}

export interface RunOptions {
  /** Completes "ffmpeg could not …". */
  task: string;
  signal?: AbortSignal;
  cwd?: string;
  onOutput?: (chunk: Buffer) => void;
}

/** Runs the program to its end, and returns the tail of its warnings. */
export async function run(
  program: 'ffmpeg' | 'ffprobe',
  args: string[],
  options: RunOptions,
): Promise<string> {
  const { task, signal, cwd, onOutput } = options;
  const quiet = ['-v', 'warning', ...(program === 'ffmpeg' ? ['-nostdin', '-nostats', '-y'] : [])];
  // Not at the top, as every command loads this file.
  const { execa } = await import('execa');
  const child = execa(program, [...quiet, ...args], {
    cwd,
    cancelSignal: signal,
    stdin: 'ignore',
    buffer: false,
    reject: false,
  });
  let log = '';
  child.stderr.on('data', (chunk: Buffer) => (log = (log + chunk.toString()).slice(-LOG_TAIL)));
  child.stdout.on('data', (chunk: Buffer) => onOutput?.(chunk));
  const { failed, code, isTerminated } = await child;
  signal?.throwIfAborted();
  if (code === 'ENOENT') {
    throw new BadInput(
      `Recordings need ${program}, which is not installed; install ffmpeg ("sudo apt-get install ffmpeg" or "brew install ffmpeg").`,
    );
  }
  if (failed) throw failure(isTerminated ? '' : log, task);
  return log;
}

/** Has ffmpeg make the file under another name with the same extension, from which it takes the format. */
export function writeWhole<T>(output: string, write: (target: string) => Promise<T>): Promise<T> {
  const partial = join(dirname(output), `.${randomUUID()}${extname(output)}`);
  return writeByWayOf(partial, output, () => write(fileArgument(partial)));
}
