import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '#providers/media/ffmpeg';
import * as media from '#providers/media/index';
import { describeWith } from '../../support/programs.js';

const folder = mkdtempSync(join(tmpdir(), 'media-'));
const at = (name) => join(folder, name);
afterAll(() => rmSync(folder, { recursive: true }));

const ffmpeg = (line) =>
  execa('ffmpeg', ['-v', 'error', '-y', ...line.split(' ')], { cwd: folder, encoding: 'buffer' });
const badInput = (words) => ({ name: 'BadInput', message: expect.stringContaining(words) });
const PICTURE = '-f lavfi -i color=black:s=160x120:r=5:d=6';
const TONE = '-f lavfi -i sine=d=6:r=16000';

async function extract(name, wish?) {
  const probed = await media.probeMedia(at(name));
  return media.extractAudio(probed, media.chooseAudioTrack(probed, wish), at(`${name}.ogg`));
}

describeWith(['ffmpeg', 'ffprobe'], 'recordings', () => {
  beforeAll(async () => {
    writeFileSync(at("it's [1],a.srt"), '1\n00:00:01,000 --> 00:00:03,000\n¿Qué <i>tal</i>?\n');
    await ffmpeg(
      `${PICTURE} ${TONE} -movflags +faststart film.mp4 film.mkv index-last.mp4 -vn a.wav -vn a.flac -vn a.mp3`,
    );
  });

  it.each(['film.mp4', 'film.mkv', 'a.wav', 'a.flac', 'a.mp3'])(
    'knows, reads and notices the truncation of %s',
    async (name) => {
      const bytes = readFileSync(at(name));
      expect(media.looksLikeMedia(bytes)).toBe(true);
      expect((await extract(name)).durationMs).toBeCloseTo(6000, -2.5);
      writeFileSync(at(`half-${name}`), bytes.subarray(0, bytes.length * 0.6));
      await expect(extract(`half-${name}`)).rejects.toMatchObject(badInput('truncated'));
      expect(existsSync(at(`half-${name}.ogg`))).toBe(false);
    },
  );

  it.each(['ogg', 'ts'])(
    'takes a capture in %s that stops in mid-packet for as long as it is',
    async (kind) => {
      await ffmpeg(`-f lavfi -i anoisesrc=d=10:seed=1 live.${kind}`);
      const bytes = readFileSync(at(`live.${kind}`));
      writeFileSync(at(`stopped.${kind}`), bytes.subarray(0, bytes.length * 0.65));
      expect((await extract(`stopped.${kind}`)).durationMs).toBeCloseTo(6300, -3.3);
    },
  );

  it('calls a file that lost its index truncated', async () => {
    writeFileSync(at('no-index.mp4'), readFileSync(at('index-last.mp4')).subarray(0, 9000));
    await expect(extract('no-index.mp4')).rejects.toMatchObject(badInput('truncated'));
  });

  it('gives the same bytes each time, whatever the file is called', async () => {
    const name = "-i concat:a|b %03d 'é'.mp4";
    copyFileSync(at('film.mp4'), at(name));
    await Promise.all([extract(name), extract('film.mp4')]);
    expect(readFileSync(at(`${name}.ogg`)).equals(readFileSync(at('film.mp4.ogg')))).toBe(true);
  });

  it.each(['mkv', 'mp4', 'ts'])(
    'keeps the offset of sound that starts late and ends early in %s',
    async (kind) => {
      await ffmpeg(`${PICTURE} -itsoffset 2 -f lavfi -i sine=d=2 late.${kind}`);
      const { durationMs, silences } = await extract(`late.${kind}`);
      expect(durationMs).toBeCloseTo(4000, -2.3);
      expect(silences).toEqual([{ start: 0, end: expect.closeTo(2000, -2.3) }]);
    },
  );

  it('tells silence and no sound from a quiet recording', async () => {
    await ffmpeg(
      `${PICTURE} ${TONE} -an mute.mp4 -vn -af volume=0 silent.wav -vn -af volume=-40dB quiet.wav`,
    );
    await expect(extract('mute.mp4')).rejects.toMatchObject(badInput('no audio track'));
    await expect(extract('silent.wav')).rejects.toMatchObject(badInput('silent'));
    expect((await extract('quiet.wav')).silences).toEqual([]);
  });

  it.each([
    ['list.mp4', 'ffconcat version 1.0\nfile a.wav\n'],
    ['list.m3u8', '#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\na.mp3\n#EXT-X-ENDLIST\n'],
  ])('does not follow %s to another file', async (name, text) => {
    writeFileSync(at(name), text);
    await expect(extract(name)).rejects.toMatchObject(badInput('playlist'));
  });

  it.each(['ogg', 'wav'])('cuts a span as %s', async (kind) => {
    await ffmpeg(`${TONE} -af volume=0:enable=between(t\\,3\\,4) gap.wav`);
    await extract('gap.wav');
    await media.cutAudio(at('gap.wav.ogg'), { start: 2000, end: 5000 }, at(`piece.${kind}`));
    const { durationMs, silences } = await extract(`piece.${kind}`);
    expect(durationMs).toBeCloseTo(3000, -2);
    expect(silences).toEqual([{ start: expect.closeTo(1050, -2.3), end: expect.closeTo(2000, -2.3) }]);
  });

  it.each(['mp4', 'mkv'])(
    'muxes subtitles into %s without touching the picture, and reads them back',
    async (kind) => {
      const add = async (from, language, to) =>
        media.muxSubtitles(
          await media.probeMedia(at(from)),
          [{ path: at("it's [1],a.srt"), language }],
          at(to),
        );
      await add('film.mp4', 'de', 'once.mp4');
      await add('once.mp4', 'es-MX', `twice.${kind}`);
      const muxed = await media.probeMedia(at(`twice.${kind}`));
      expect(muxed.subtitles).toMatchObject([
        { language: 'es', isDefault: true },
        { language: 'de', isDefault: false },
      ]);
      const { bytes, extension } = await media.extractSubtitles(muxed, media.chooseSubtitleTrack(muxed));
      expect(extension).toBe('srt');
      expect(bytes.toString()).toMatch(/00:00:01,0\d\d --> .*\n¿Qué <i>tal<\/i>\?/);
      const hash = async (name) =>
        String.fromCharCode(...(await ffmpeg(`-i ${name} -map 0:v -c copy -f md5 -`)).stdout);
      expect(await hash(`twice.${kind}`)).toBe(await hash('film.mp4'));
    },
  );

  it('burns a cue in for as long as it lasts', async () => {
    await media.burnSubtitles(await media.probeMedia(at('film.mp4')), at("it's [1],a.srt"), at('burned.mp4'));
    const brightest = async (second) =>
      Math.max(
        ...(await ffmpeg(`-ss ${second} -i burned.mp4 -frames:v 1 -pix_fmt gray -f rawvideo -`)).stdout,
      );
    expect(await brightest(2)).toBeGreaterThan(80);
    expect(await brightest(4)).toBeLessThan(30);
  });
});

it('says how to get ffmpeg', async () => {
  await expect(run(at('ffmpeg'), [], { task: 'start' })).rejects.toMatchObject(badInput('install ffmpeg'));
});

it.each([
  Buffer.from('ID3 tags explained\n'),
  Buffer.from('The free world\n'),
  Buffer.from('\ufeff1\n00:00:01,000', 'utf16le'),
  Buffer.from('PK\x03\x04\0\0'),
  Buffer.from('RIFF\0\0\0\0WEBP'),
  Buffer.alloc(0),
])('does not take other files for media (%#)', (head) => {
  expect(media.looksLikeMedia(head)).toBe(false);
});

describe('tracks', () => {
  const numbered = (...tracks) => tracks.map((track, i) => ({ number: i + 1, codec: 'subrip', ...track }));
  const audio = numbered(
    { language: 'en', isSecondary: true },
    { language: 'fr', isDefault: true },
    { language: 'en' },
  );

  it.each([
    [{}, 2],
    [{ language: 'en-GB' }, 3],
    [{ language: 'ja' }, 2],
    [{ wish: 1, language: 'fr' }, 1],
    [{ wish: 'English' }, 3],
  ])('chooses for %j', (wish, number) => {
    expect(media.chooseAudioTrack({ audio }, wish).number).toBe(number);
  });

  it('lists what there is', () => {
    expect(() => media.chooseAudioTrack({ audio }, { wish: 'de' })).toThrow('1 (en), 2 (fr), 3 (en)');
  });

  it('prefers text subtitles, and names pictures as the cause', () => {
    const subtitles = numbered({ codec: 'hdmv_pgs_subtitle', isDefault: true }, {});
    expect(media.chooseSubtitleTrack({ subtitles }).number).toBe(2);
    expect(() => media.chooseSubtitleTrack({ subtitles }, { wish: 1 })).toThrow('picture-based');
  });
});

it.each([
  [[{ start: 44_000, end: 46_000 }], [49_000], 45_000],
  [[], [20_000, 49_000, 61_000], 49_000],
  [[], [], 50_000],
])('cuts in a silence, else at a pause, else evenly', (silences, pauses, cut) => {
  expect(media.planPieces({ durationMs: 100_000, silences, pauses }, 60_000)).toEqual([
    { start: 0, end: cut },
    { start: cut, end: 100_000 },
  ]);
});
