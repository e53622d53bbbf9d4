import { afterEach, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { startSimulator } from '../simulator/simulator.js';
import { startAssemblyAi } from '../stand-ins/assemblyai.js';
import { startDeepgram } from '../stand-ins/deepgram.js';
import { startSpeechmatics } from '../stand-ins/speechmatics.js';
import { cueTexts, sentences, srt } from '../support/film.js';
import { describeWith } from '../support/programs.js';
import { scene } from '../support/scene.js';
import { until } from '../support/until.js';

const standIns = [];
afterEach(() => Promise.all(standIns.splice(0).map((standIn) => standIn.close())));

const ffmpeg = (...words) => execa('ffmpeg', ['-v', 'error', ...words]);
const PICTURE = ['-f', 'lavfi', '-i', 'color=s=160x90:r=5:d=12'];

/** A user with a video, and keys for the given speech services. */
async function studio(...starts) {
  const engines = await Promise.all(starts.map((start) => start()));
  standIns.push(...engines);
  const settings = Object.assign({}, ...engines.map((each) => each.settings));
  settings.DRAGOMAN_TRUSTED_ORIGINS = engines.map((each) => each.settings.DRAGOMAN_TRUSTED_ORIGINS).join();
  const made = await scene({ settings });
  await ffmpeg(...PICTURE, '-f', 'lavfi', '-i', 'anoisesrc=d=12:a=0.3', made.user.path('talk.mp4'));
  return { ...made, engines };
}

describeWith(['ffmpeg'], 'a recording', () => {
  it('becomes a transcript and subtitles in the video, although one engine fails', async () => {
    const { user, engine, engines } = await studio(startDeepgram, startSpeechmatics, startAssemblyAi);
    engines[2].jobError = 'The audio could not be decoded.';
    const { status, json, stderr } = await user.run([
      'translate',
      'talk.mp4',
      '--to',
      'nl',
      ...engine,
      '--embed',
      'mux',
      '--json',
    ]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringContaining('Degraded: the transcript is without assemblyai'),
    ]);
    expect(json.jobs[0]).toMatchObject({
      degraded: true,
      from: 'en',
      transcript: user.path('talk.en.srt'),
      outputs: [user.path('talk.nl.srt'), user.path('talk.nl.mp4')],
    });
    const { stdout } = await ffmpeg('-i', user.path('talk.nl.mp4'), '-f', 'srt', '-');
    expect(cueTexts(stdout)).toEqual(cueTexts(user.read('talk.nl.srt')));
  });

  it('keeps its transcript when the translation fails', async () => {
    const { user, engine, simulator } = await studio(startDeepgram);
    simulator.options.key = 'not ours';
    expect((await user.run(['translate', 'talk.mp4', '--to', 'nl', ...engine])).status).toBe(2);
    expect([user.has('talk.en.srt'), user.has('talk.nl.srt')]).toEqual([true, false]);
  });

  it('is submitted once, although the worker is killed while it polls', async () => {
    const { user, engines } = await studio(startAssemblyAi, startSpeechmatics);
    for (const each of engines) each.holding = true;
    const killed = user.start(['transcribe', 'talk.mp4']);
    await until(() => engines.every(({ requests }) => requests.some(({ method }) => method === 'GET')));
    await killed.kill();
    for (const each of engines) each.holding = false;
    expect(await user.run(['transcribe', 'talk.mp4'])).toMatchObject({
      status: 0,
      stdout: `${user.path('talk.en.srt')}\n`,
    });
    expect(engines.map(({ submissions }) => submissions.length)).toEqual([1, 1]);
  });

  it('says why when every engine fails, and tries again when it is run again', async () => {
    const { user, engines } = await studio(startAssemblyAi);
    engines[0].jobError = 'The audio could not be decoded.';
    expect(await user.run(['transcribe', 'talk.mp4'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('could not be decoded'),
    });
    expect(engines[0].submissions).toHaveLength(1);
    engines[0].jobError = undefined;
    expect((await user.run(['transcribe', 'talk.mp4'])).status).toBe(0);
  });

  it("is submitted again after a server's error, but only twice a run", async () => {
    const { user, engines } = await studio(startAssemblyAi);
    const [older, newer] = [
      'Server error, developers have been alerted.',
      'Internal server error. Please retry your request.',
    ];
    engines[0].errorsByJob = [older, newer, newer, newer];
    expect(await user.run(['transcribe', 'talk.mp4'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Internal server error'),
    });
    expect(engines[0].submissions).toHaveLength(3);
    expect((await user.run(['transcribe', 'talk.mp4'])).status).toBe(0);
    expect(engines[0].submissions).toHaveLength(5);
  });

  it('is refused at once if it has no picture to burn subtitles into', async () => {
    const { user, engine, engines } = await studio(startAssemblyAi);
    await ffmpeg('-i', user.path('talk.mp4'), user.path('talk.wav'));
    for (const more of [[], ['--dry-run']]) {
      expect(
        await user.run(['translate', 'talk.wav', '--to', 'nl', ...engine, '--embed', 'burn', ...more]),
      ).toMatchObject({ status: 2, stderr: expect.stringContaining('leave out --embed') });
    }
    expect(engines[0].submissions).toEqual([]);
  });

  it("keeps an ASS track's styles, unless another format is asked for", async () => {
    const { user, engine } = await scene({ cues: sentences(2) });
    await ffmpeg('-i', user.path('film.en.srt'), user.path('film.ass'));
    const lines = user.read('film.ass').replace('Arial', 'Georgia').trim().split('\n');
    user.write('film.ass', [...lines.slice(0, -2), ...lines.slice(-2).reverse(), ''].join('\n'));
    await ffmpeg(...PICTURE, '-i', user.path('film.ass'), '-c:s', 'copy', user.path('show.mkv'));
    const track = ['show.mkv', '--subtitle-track', '--from', 'en'];
    const translate = (...words) => user.run(['translate', ...track, '--to', 'nl', ...engine, ...words]);
    expect((await translate('--embed', 'mux')).status).toBe(0);
    expect((await user.run(['transcribe', ...track])).status).toBe(0);
    const { stdout } = await ffmpeg('-i', user.path('show.nl.mkv'), '-map', '0:s:0', '-f', 'ass', '-');
    for (const script of [user.read('show.nl.ass'), user.read('show.en.ass'), stdout])
      expect(script).toContain('Georgia');
    expect((await translate('--format', 'vtt')).status).toBe(0);
    const times = user.read('show.nl.vtt').match(/^\S+(?= -->)/gm);
    expect(times).toEqual(times.toSorted());
  });

  it('is refused with no audio or only silence, and can give its own subtitle track', async () => {
    const { user, engine } = await scene({ cues: sentences(2) });
    await ffmpeg(...PICTURE, '-i', user.path('film.en.srt'), '-c:s', 'srt', user.path('mute.mkv'));
    await ffmpeg('-f', 'lavfi', '-i', 'anullsrc=d=3', user.path('silent.wav'));
    const run = (...words) => user.run(['translate', ...words, '--to', 'nl', ...engine]);
    expect(await run('mute.mkv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no audio track'),
    });
    expect(await run('silent.wav')).toMatchObject({ status: 2, stderr: expect.stringMatching(/silen/) });
    expect((await run('mute.mkv', '--subtitle-track')).status).toBe(0);
    expect(cueTexts(user.read('mute.nl.srt'))).toHaveLength(2);
  });
});

it('fits cues by moving ends and then condensing, and only when asked', async () => {
  const { user, simulator, translate } = await scene();
  const source = [
    '1\n00:00:01,000 --> 00:00:03,000\nWe must go home before it rains.',
    '2\n00:00:08,000 --> 00:00:10,000\nNobody has told her about it yet.',
    '3\n00:00:10,100 --> 00:00:15,000\nThat is the end of it.',
  ];
  const texts = [
    'Wij moeten nu toch echt wel naar huis voor het regent.',
    'Nog niemand heeft er ook maar iets aan haar van verteld.',
    'Dat is het einde ervan.',
  ];
  user.write('film.en.srt', source.join('\n\n'));
  const paired = await startSimulator({
    pairs: [user.path('film.en.srt'), user.path(user.write('pairs.srt', srt(texts)))],
  });
  standIns.push(paired);
  const times = () => user.read('film.nl.srt').match(/[\d:,]{12}/g);
  await translate('--base-url', paired.url);
  expect(times()).toEqual(source.join().match(/[\d:,]{12}/g));
  await translate('--base-url', paired.url, '--fit');
  expect(times().map((time, i) => time === source.join().match(/[\d:,]{12}/g)[i])).toEqual([
    true,
    false,
    true,
    true,
    true,
    true,
  ]);
  expect(cueTexts(user.read('film.nl.srt')).map((text, i) => text.length < texts[i].length)).toEqual([
    false,
    true,
    false,
  ]);
  expect(simulator.stats.calls).toBe(0);
});
