import { writeCues } from '#formats/subtitles/index';
import { withScratchFolder } from '#providers/files';
import { makeArtwork, makeAudiobook, makeVideo } from '#providers/production/index';
import { openVoiceEngine } from '#providers/voice/index';
import { captionsOf } from '#quality/narration/index';
import { execa } from 'execa';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { row, seconds, timed } from './harness.js';

const HOUR_MS = 3_600_000;
/** The plain encode is timed on this many seconds, and scaled. */
const PLAIN_SECONDS = 60;
const PARAGRAPH = `The tide went out at noon, and the boats lay on the mud until evening. Nobody came down to the quay that day,
  except a boy with a bucket, who turned over every stone between the steps and the harbour light. When the water came
  back it came quickly, and he ran home along the wall with his shoes in his hand.`;

/** An hour of narration as an audiobook and as a video, beside a plain still-image encode of the same frame. */
export async function video() {
  await withScratchFolder(async (folder) => {
    const [path, m4b, mp3, captions] = ['piece.wav', 'book.m4b', 'book.mp3', 'book.srt'].map((name) =>
      join(folder, name),
    );
    const language = 'en';
    const engine = await openVoiceEngine('espeak-ng', {}, language);
    const clip = await engine.speak(
      { text: PARAGRAPH, voice: engine.voices.narrator, language },
      path,
      new AbortController().signal,
    );
    const pieces = Array.from({ length: Math.ceil(HOUR_MS / clip.durationMs) }, (_, at) => ({
      path,
      section: Math.floor(at / 20),
      unit: `u${at}`,
      speaker: 'narrator',
    }));
    const sections = Array.from({ length: pieces.at(-1).section + 1 }, (_, at) => ({
      title: `Chapter ${at + 1}`,
    }));
    const script = { title: 'Low Water', author: 'A. Reed', language, sections };
    const { cover, frame } = await makeArtwork(script, folder);

    const book = await timed(() => makeAudiobook({ script, pieces, cover, m4b, mp3 }));
    const perHour = HOUR_MS / book.result.durationMs;
    const cues = captionsOf(
      book.result.spans.map((span) => ({ ...span, text: PARAGRAPH })),
      language,
    );
    await writeFile(captions, await writeCues(cues, 'srt', language));
    const made = await timed(() =>
      makeVideo({ m4b, frame, captions, language, output: join(folder, 'book.mp4') }),
    );
    const plainArguments = [
      ['-v', 'error', '-loop', '1', '-framerate', '25', '-i', frame, '-i', m4b, '-map', '0:v', '-map', '1:a'],
      [
        '-c:v',
        'libx264',
        '-tune',
        'stillimage',
        '-pix_fmt',
        'yuv420p',
        '-c:a',
        'copy',
        '-t',
        String(PLAIN_SECONDS),
      ],
    ].flat();
    const plain = await timed(() => execa('ffmpeg', [...plainArguments, join(folder, 'plain.mp4')]));

    const [hour, plainHour] = [made.took * perHour, (plain.took * 3600) / PLAIN_SECONDS];
    row('audiobook: M4B and MP3 of an hour', seconds(book.took * perHour), 'no goal');
    row('video: an hour at 1080p, 25 fps', seconds(hour), 'goal 120 s', hour < 120);
    row(
      'video: speed against a plain x264 encode',
      `${(plainHour / hour).toFixed(0)}x`,
      `goal 2x; plain takes ${seconds(plainHour)}, scaled from ${PLAIN_SECONDS} s of video`,
      plainHour / hour >= 2,
    );
  });
}
