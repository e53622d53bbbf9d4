import { coverPrompt, openImageModel } from '#providers/image/index';
import { makeArtwork, makeAudiobook, makeVideo } from '#providers/production/index';
import { probe, prove } from '#providers/production/proof';
import { readSound, soundingPart } from '#providers/voice/sound';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { execa } from 'execa';
import { imageMeta } from 'image-meta';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plainPicture, startImageModel } from '../../stand-ins/image.js';
import { toneWav } from '../../stand-ins/voice.js';
import { describeWith } from '../../support/programs.js';

const root = mkdtempSync(join(tmpdir(), "dragoman 50%d 'production'-"));
afterAll(() => rmSync(root, { recursive: true }));
const newFolder = () => mkdtempSync(join(root, 'out-'));
function write(name, content) {
  writeFileSync(join(root, name), content);
  return join(root, name);
}

describeWith(['ffmpeg'], 'narration', () => {
  const script = {
    title: 'Tides; #1 = “Ebb”',
    author: 'Ада Рид',
    sections: [{ title: 'One\\' }, { title: '[CHAPTER]\n草枕' }],
  };
  const cover = write('cover.jpg', plainPicture(320, 180));
  const pieces = [
    {
      section: 0,
      unit: 'a',
      speaker: 'announcer',
      path: write('a.wav', toneWav(1000, { level: 0.9, rate: 16_000 })),
    },
    { section: 0, unit: 'b', speaker: 'narrator', path: write('b.wav', toneWav(3000, { level: 0.02 })) },
    { section: 1, unit: 'c', speaker: 'narrator', path: write('c.wav', toneWav(3000, { streamed: true })) },
  ];
  const planIn = (folder) => ({
    script,
    pieces,
    cover,
    m4b: join(folder, 'book.m4b'),
    mp3: join(folder, 'book.mp3'),
  });
  const plan = planIn(newFolder());
  const shares = [];
  let book;
  beforeAll(async () => {
    book = await makeAudiobook(plan, { onProgress: (share) => shares.push(share) });
  });

  it('places pieces with pauses, and reports progress that never goes back', () => {
    expect(book.spans).toEqual([
      { start: 500, end: 1500 },
      { start: 2700, end: 5700 },
      { start: 7900, end: 10_900 },
    ]);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  it.each(['m4b', 'mp3'])(
    '%s has its tags, chapters and loudness, with every voice at one level',
    async (kind) => {
      const { chapters } = await probe(plan[kind]);
      expect(chapters.map(({ title, start }) => [title.trim(), start])).toEqual([
        ['One\\', 0],
        ['[CHAPTER] 草枕', 7400],
      ]);
      const { stderr } = await execa('ffmpeg', [
        '-i',
        plan[kind],
        '-vn',
        '-af',
        'ebur128=framelog=verbose',
        '-f',
        'null',
        '-',
      ]);
      for (const tag of [script.title, script.author, 'attached pic']) expect(stderr).toContain(tag);
      expect(Math.abs(Number([...stderr.matchAll(/I:\s+(\S+) LUFS/g)].at(-1)[1]) + 19)).toBeLessThan(1);
      const { rate, samples } = await readSound(plan[kind]);
      const parts = book.spans.map(({ start, end }) =>
        soundingPart({ rate, samples: samples.subarray((start * rate) / 1000, (end * rate) / 1000) }),
      );
      expect(parts.map(({ count }) => Math.round((10 * count) / rate))).toEqual([10, 30, 30]);
      expect(parts[0].power / parts[1].power).toBeCloseTo(1, 0);
    },
  );

  it('becomes a video with captions and chapters, its index first and no edit list', async () => {
    const captions = write('captions.srt', '1\n00:00:00,500 --> 00:00:01,500\nEbb\n');
    const output = join(newFolder(), 'book.mp4');
    await makeVideo({ m4b: plan.m4b, frame: cover, captions, language: 'en', output });
    const { streams, chapters } = await probe(output);
    expect(streams.map(({ codec }) => codec).slice(0, 3)).toEqual(['h264', 'aac', 'mov_text']);
    expect(chapters.map(({ start }) => start)).toEqual([0, 7400]);
    const bytes = readFileSync(output);
    expect(
      bytes
        .subarray(0, bytes.indexOf('mdat'))
        .toString('latin1')
        .match(/moov|elst/g),
    ).toEqual(['moov']);
    expect((await execa('ffmpeg', ['-v', 'warning', '-i', output, '-f', 'null', '-'])).stderr).toBe('');
  });

  it.each([
    [{ durationMs: 20_000 }, /aac stream lasts/],
    [{ present: ['mov_text'] }, /no mov_text/],
    [{ chapters: [] }, /chapters/],
  ])('the proof refuses a file that is not as expected: %j', async (change, message) => {
    await expect(
      prove(plan.m4b, 'audiobook', { ...book, running: ['aac'], present: [], ...change }),
    ).rejects.toThrow(message);
  });

  it('leaves nothing behind when it is stopped, or when the speech is silent', async () => {
    const folder = newFolder();
    const abort = new AbortController();
    const onProgress = (share) => share >= 0.12 && abort.abort();
    await expect(makeAudiobook(planIn(folder), { signal: abort.signal, onProgress })).rejects.toMatchObject({
      name: 'AbortError',
    });
    const silent = [{ ...pieces[1], path: write('silent.wav', toneWav(1000, { level: 0 })) }];
    await expect(makeAudiobook({ ...planIn(folder), pieces: silent })).rejects.toThrow(/silent/);
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe('artwork', () => {
  const work = { title: 'Tides', author: 'Ada Reed', language: 'en' };

  it('is typeset from the title, in three sizes', async () => {
    const [one, other] = await Promise.all(
      [work, { ...work, title: "%{pts}: it's {\\b1}" }].map((plan) => makeArtwork(plan, newFolder())),
    );
    const sizes = Object.values(one).map((path) => imageMeta(readFileSync(path)));
    expect(sizes.map(({ width, height }) => `${width}x${height}`)).toEqual([
      '1400x1400',
      '1920x1080',
      '1280x720',
    ]);
    expect(readFileSync(one.thumbnail).equals(readFileSync(other.thumbnail))).toBe(false);
  });

  it('fits a tall picture whole', async () => {
    const { cover } = await makeArtwork({ ...work, picture: plainPicture(100, 200, 'red') }, newFolder());
    const context = createCanvas(1400, 1400).getContext('2d');
    context.drawImage(await loadImage(readFileSync(cover)), 0, 0);
    expect([300, 400, 1000, 1100].map((x) => context.getImageData(x, 20, 1, 1).data[0] > 200)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });

  it('refuses a cover that is no picture', async () => {
    await expect(makeArtwork({ ...work, picture: Buffer.from('Dear reader') }, root)).rejects.toThrow(
      /not a picture/,
    );
  });

  it('can be generated, and a reply with no picture is a failure', async () => {
    const service = await startImageModel();
    const generate = () =>
      openImageModel(service.settings).generate(
        coverPrompt(work),
        join(root, 'made.jpg'),
        new AbortController().signal,
      );
    try {
      expect(await generate()).toEqual({ usd: 0 });
      expect(imageMeta(readFileSync(join(root, 'made.jpg'))).width).toBe(1024);
      service.next.push({ body: { data: [] } });
      await expect(generate()).rejects.toMatchObject({ fault: 'passing' });
    } finally {
      await service.close();
    }
  });

  it('has a worst-case price at OpenAI', () => {
    expect(openImageModel({ OPENAI_API_KEY: 'k' }).worstCase(coverPrompt(work))).toBeCloseTo(0.24, 2);
  });
});
