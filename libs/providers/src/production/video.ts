import { BadInput } from '#contracts';
import { join } from 'node:path';
import { withScratchFolder } from '../files.js';
import { fileArgument, mediaInput, writeWhole } from '../media/ffmpeg.js';
import { probeMedia } from '../media/probe.js';
import { muxSubtitles } from '../media/subtitles.js';
import { type Chapter, type Effort, encode, mp4Flags, pictureInput, stretch } from './encode.js';
import { pathOf, probe, prove } from './proof.js';

export interface VideoPlan {
  /** The narration, whose sound, tags and chapters are copied. */
  m4b: string;
  /** A JPEG, from `makeArtwork`. */
  frame: string;
  /** An SRT file in UTF-8. */
  captions: string;
  language: string;
  output: string;
}

/** The picture never changes, so only this much is encoded, as one closed group, and its bytes are repeated. */
const LOOP_MS = 10_000;
const FRAME_RATE = 25;
const STILL = [
  [
    '-vf',
    `scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,loop=-1:1,setpts=N/${FRAME_RATE}/TB`,
    '-r',
    String(FRAME_RATE),
  ],
  ['-c:v', 'libx264', '-preset', 'superfast', '-tune', 'stillimage', '-profile:v', 'high', '-crf', '22'],
  ['-g', String((FRAME_RATE * LOOP_MS) / 1000), '-bf', '2', '-flags', '+cgop'],
  ['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'bt709', '-color_range', 'tv'],
].flat();

/** The file appears under its name only once ffprobe has proved it. */
export function makeVideo(
  plan: VideoPlan,
  effort: Effort = {},
): Promise<{ durationMs: number; chapters: Chapter[] }> {
  const { signal } = effort;
  return withScratchFolder(async (folder) => {
    const { streams, chapters } = await probe(plan.m4b, signal);
    const durationMs = streams.find(({ codec }) => codec === 'aac')?.durationMs;
    if (!durationMs) throw new BadInput('The narration has no AAC sound to copy; make the audiobook again.');

    const [loop, captioned] = [join(folder, 'loop.mp4'), join(folder, 'captioned.mp4')];
    const loopMs = Math.min(LOOP_MS, durationMs);
    const still = [...pictureInput(plan.frame), ...STILL, '-t', `${loopMs}ms`, fileArgument(loop)];
    await encode(still, 'encode the picture', loopMs, stretch(effort, 0, 0.4));
    await muxSubtitles(
      await probeMedia(plan.m4b, signal),
      [{ path: plan.captions, language: plan.language }],
      captioned,
      signal,
    );

    const args = [
      ['-stream_loop', '-1', ...mediaInput(loop), ...mediaInput(captioned), ...mediaInput(plan.m4b)],
      ['-map', '0:v', '-map', '2:a', '-map', '1:s', '-map_metadata', '2', '-map_chapters', '2', '-c', 'copy'],
      // YouTube asks for the index at the front and no edit lists.
      [
        '-t',
        `${durationMs}ms`,
        '-use_editlist',
        '0',
        ...mp4Flags(chapters, 'negative_cts_offsets'),
        '-f',
        'mp4',
      ],
    ].flat();
    await writeWhole(plan.output, async (target) => {
      await encode([...args, target], 'make the video', durationMs, stretch(effort, 0.55, 0.99));
      await prove(
        pathOf(target),
        'video',
        { durationMs, chapters, running: ['h264', 'aac'], present: ['mov_text'] },
        signal,
      );
    });
    effort.onProgress?.(1);
    return { durationMs, chapters };
  });
}
