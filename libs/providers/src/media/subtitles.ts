import { BadInput, baseLanguage, knownTag, languageName } from '#contracts';
import { extname, join } from 'node:path';
import { withScratchFolder } from '../files.js';
import { cutShort, mediaInput, run, subtitleInput, writeWhole } from './ffmpeg.js';
import type { Media, Track } from './probe.js';
import { isPictureBased } from './tracks.js';

export interface EmbeddedSubtitles {
  extension: 'srt' | 'ass' | 'vtt';
  bytes: Buffer;
}

/** Containers label tracks in ISO 639-2. */
const THREE_LETTER_CODES =
  `afr amh ara aze bel ben bos bul cat ces cym dan deu ell eng epo est eus fas fil fin fra gle glg
  guj hau heb hin hrv hun hye ind isl ita jpn kan kat kaz khm kor lao lat lav lit mal mar mkd mlt mon msa mya nep nld nno
  nob nor pan pol por pus ron rus sin slk slv som spa sqi srp swa swe tam tel tha tur ukr urd uzb vie yid yor zho zul`.split(
    /\s+/,
  );

/** ASS and WebVTT are taken as they are, and any other text as SRT. */
export function trackExtension({ codec }: Track): EmbeddedSubtitles['extension'] {
  return codec === 'ass' ? 'ass' : codec === 'webvtt' ? 'vtt' : 'srt';
}

/** A text track as a file of its own. */
export async function extractSubtitles(
  media: Media,
  track: Track,
  signal?: AbortSignal,
): Promise<EmbeddedSubtitles> {
  const extension = trackExtension(track);
  const codec = ['ass', 'webvtt', 'subrip'].includes(track.codec) ? 'copy' : 'srt';
  const chunks: Buffer[] = [];
  const args = [
    ...mediaInput(media.path),
    '-map',
    `0:${track.stream}`,
    '-c:s',
    codec,
    '-f',
    extension === 'vtt' ? 'webvtt' : extension,
    'pipe:1',
  ];
  const log = await run('ffmpeg', args, {
    task: 'extract the subtitles',
    signal,
    onOutput: (chunk) => chunks.push(chunk),
  });
  if (/partial file|ended prematurely/.test(log)) throw cutShort('its end is missing');
  return { extension, bytes: Buffer.concat(chunks) };
}

function labels(language: string, index: number): string[] {
  const code = THREE_LETTER_CODES.find((each) => knownTag(each) === baseLanguage(language)) ?? 'und';
  return [`language=${code}`, `title=${languageName(language)}`].flatMap((tag) => [
    `-metadata:s:s:${index}`,
    tag,
  ]);
}

/** Adds UTF-8 SRT, ASS or WebVTT files as tracks, the first as the default. Picture and sound are copied as they are. */
export async function muxSubtitles(
  media: Media,
  subtitles: readonly { path: string; language: string }[],
  output: string,
  signal?: AbortSignal,
): Promise<void> {
  // Matroska takes subtitles as they are. MP4, the only other container written, has a codec of its own.
  const isMatroska = extname(output) === '.mkv';
  const codec = isMatroska ? 'copy' : 'mov_text';
  const kept = media.subtitles.filter((track) => isMatroska || !isPictureBased(track));
  const args = [
    mediaInput(media.path),
    subtitles.flatMap(({ path }) => subtitleInput(path)),
    ['-map', '0:v?', '-map', '0:a?', '-c', 'copy', '-c:s', codec],
    subtitles.flatMap(({ language }, i) => ['-map', `${i + 1}:0`, ...labels(language, i)]),
    kept.flatMap(({ stream }) => ['-map', `0:${stream}`]),
    kept.flatMap((track, i) =>
      isMatroska && track.codec === 'mov_text' ? [`-c:s:${subtitles.length + i}`, 'srt'] : [],
    ),
    [...subtitles, ...kept].flatMap((_, i) => [`-disposition:s:${i}`, i === 0 ? '+default' : '-default']),
    isMatroska ? ['-map', '0:t?'] : [],
  ].flat();
  await writeWhole(output, (target) =>
    run('ffmpeg', [...args, target], { task: 'add the subtitles', signal }),
  );
}

/** Refuses, before any work is done, what could not be embedded at its end. */
export function checkEmbedding({ hasVideo }: Media, embed: string | undefined): void {
  if (embed === 'burn' && !hasVideo)
    throw new BadInput('The recording has no picture to burn subtitles into; leave out --embed.');
}

/** Draws a UTF-8 SRT, ASS or WebVTT file into the picture, which is encoded again. */
export async function burnSubtitles(
  media: Media,
  subtitles: string,
  output: string,
  signal?: AbortSignal,
): Promise<void> {
  const sameContainer = extname(output).toLowerCase() === extname(media.path).toLowerCase();
  const copiesSound = sameContainer || extname(output).toLowerCase() === '.mkv';
  await withScratchFolder(async (cwd) => {
    // A filter's file name has an escape syntax of its own and no allow-list, so it gets a plain copy.
    const copy = [...subtitleInput(subtitles), join(cwd, 'burn.ass')];
    await run('ffmpeg', copy, { task: 'read the subtitles', signal });
    const args = [
      mediaInput(media.path),
      ['-map', '0:V:0', '-map', '0:a?', ...(copiesSound ? ['-c:a', 'copy'] : [])],
      ['-vf', 'pad=ceil(iw/2)*2:ceil(ih/2)*2,ass=burn.ass', '-pix_fmt', 'yuv420p'],
      ['-c:v', 'libx264', '-preset', 'veryfast', '-crf', '20'],
    ].flat();
    await writeWhole(output, (target) =>
      run('ffmpeg', [...args, target], { task: 'burn the subtitles in', signal, cwd }),
    );
  });
}
