import { Client } from '#client';
import { afterEach, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { startArchive } from '../stand-ins/archive.js';
import { startSpeechServer } from '../stand-ins/voice.js';
import { startYouTube } from '../stand-ins/youtube.js';
import { describeWith } from '../support/programs.js';
import { scene } from '../support/scene.js';
import { until } from '../support/until.js';
import { through } from '../support/workspace.js';

const TREATISE = `LIBER PRIMUS

Gallia est regio magna, in qua multi populi habitant et de agris inter se saepe contendunt.

LIBER SECUNDUS

Hieme nautae in portu manent, quod mare periculosum est et venti naves ad saxa ferunt.

Vere autem vela dant, et mercatores cum vino atque oleo ad insulas navigant.
`;
const WORK = [
  '--title',
  'On Sailing',
  '--author',
  'Marcus Nauta',
  '--original-title',
  'De navigatione',
  '--section',
  '2',
];

const standIns = [];
afterEach(() => Promise.all(standIns.splice(0).map((standIn) => standIn.close())));

/** A publisher with a treatise, signed in to YouTube, with Archive.org's keys and a blog. */
async function publisher(simulated = {}) {
  const settings = {};
  const { user, simulator } = await scene({ ...simulated, settings });
  const [youtube, archive] = await Promise.all([startYouTube(), startArchive()]);
  standIns.push(youtube, archive);
  const signedIn = await youtube.signedIn(user.path('youtube.json'));
  await execa('git', ['init', '-q', '--bare', '-b', 'main', user.path('blog.git')]);
  Object.assign(settings, signedIn, archive.settings, {
    DRAGOMAN_TRUSTED_ORIGINS: [signedIn, archive.settings]
      .map((each) => each.DRAGOMAN_TRUSTED_ORIGINS)
      .join(),
    DRAGOMAN_GIT_URL: user.path('blog.git'),
    DRAGOMAN_GIT_SITE_URL: 'https://blog.example',
    DRAGOMAN_RELEASE_FOLDER: user.path('site'),
  });
  user.write('treatise.txt', TREATISE);
  const command = (...more) => [
    'translate',
    'treatise.txt',
    '--from',
    'la',
    '--to',
    'en',
    ...through(simulator),
    '--job-id',
    'work',
    ...WORK,
    '--release',
    'youtube,archive,git,folder',
    '--json',
    ...more,
  ];
  const commits = async () =>
    Number((await execa('git', ['-C', user.path('blog.git'), 'rev-list', '--all', '--count'])).stdout);
  const exposure = async () => ({
    youtube: youtube.everPublic.length,
    archive: archive.everPublic.length,
    commits: await commits(),
    folder: user.has('site') && readdirSync(user.path('site')).length > 0,
  });
  const release = (...more) => user.run(['release', 'work', '--json', ...more]);
  const spent = async (stage) =>
    (await user.run(['spending', '--by', 'stage', '--json'])).json.rows.find(({ name }) => name === stage)
      ?.calls;
  return { user, simulator, youtube, archive, command, exposure, release, commits, spent };
}

const NOTHING = { youtube: 0, archive: 0, commits: 0, folder: false };

describeWith(['ffmpeg', 'espeak-ng', 'git'], 'a release', () => {
  it('cannot go public under an author whom nobody has approved', async () => {
    const { user, youtube, archive, command, exposure, release, commits } = await publisher();
    expect((await user.run(command())).status).toBe(3);
    expect(user.read('treatise.section-2.en.txt')).not.toMatch(/Gallia/);
    const staged = (await release()).json;
    expect(staged.files.map(({ role }) => role).sort()).toEqual([
      'audiobook',
      'captions',
      'edition',
      'mp3',
      'post',
      'thumbnail',
      'video',
    ]);
    expect([await exposure(), archive.requests]).toEqual([NOTHING, []]);

    const mended = (await release('--author', 'Julia Nauta')).json;
    expect((await release('--approve', staged.edition)).status).toBe(2);
    expect(await exposure()).toEqual(NOTHING);

    const released = await release('--approve', mended.edition.slice(0, 12));
    expect(released.json).toMatchObject({ state: 'released', approvedBy: expect.any(String) });
    expect(
      JSON.stringify([
        youtube.everPublic,
        archive.everPublic,
        user.read('treatise.section-2.en.script.json'),
      ]),
    ).not.toContain('Marcus');
    const links = Object.fromEntries(released.json.targets.map(({ id, url }) => [id, url]));
    expect(youtube.everPublic[0].description).toContain(links.archive);
    const { stdout: post } = await execa('git', [
      '-C',
      user.path('blog.git'),
      'grep',
      '-h',
      '',
      'main',
      '--',
      '_posts',
    ]);
    for (const text of ['Julia Nauta', links.youtube, links.archive, 'Codex Sessorianus'])
      expect(post).toContain(text);

    expect((await release('--approve', mended.edition)).status).toBe(2);
    expect((await release('--title', 'Another')).status).toBe(2);
    expect([youtube.videos.size, await commits()]).toEqual([1, 1]);
  });

  it('shows where each file can be read, and stays staged when its target is no longer set up', async () => {
    const { user, command, release } = await publisher();
    await user.run(command('--release', 'folder'));
    const { stdout } = await user.run(['release', 'work', '--out', 'preview']);
    expect(stdout).toContain(user.path('preview/treatise.section-2.en.txt'));
    const hash = /--approve (\w+)/.exec(stdout)[1];
    const unset = await user.run(['release', 'work', '--approve', hash], { DRAGOMAN_RELEASE_FOLDER: '' });
    expect(unset).toMatchObject({ status: 2, stderr: expect.stringContaining('DRAGOMAN_RELEASE_FOLDER') });
    expect((await release('--approve', hash)).json.state).toBe('released');
  });

  it('cannot leave out a saved correction, or be cancelled with its upload left behind', async () => {
    const { user, command, exposure, release } = await publisher();
    await user.run(command('--release', 'folder'));
    const { edition } = (await release()).json;
    const { url } = await user.serve();
    await new Client({ url }).review('work', 'en').save(1, { text: 'The second book', revision: 0 });
    expect((await release('--approve', edition)).stderr).toContain('corrections that this edition lacks');
    expect((await user.run(['cancel', 'work'])).stderr).toContain('--abort');
    expect(await exposure()).toEqual(NOTHING);
  });

  it('cannot be of a translation that stopped part of the way', async () => {
    const { user, youtube, command, exposure, release } = await publisher({
      always: { fault: 'drop', text: 'mercatores' },
    });
    expect((await user.run(command())).status).toBe(3);
    expect((await user.run(['approve', 'work'])).status).not.toBe(0);
    expect((await release('--approve', 'a'.repeat(64))).status).toBe(2);
    expect([await exposure(), youtube.requests, user.has('treatise.section-2.en.m4b')]).toEqual([
      NOTHING,
      [],
      false,
    ]);
  });

  it('cannot have a post whose research failed, or that goes beyond it', async () => {
    const { user, simulator, command, exposure } = await publisher({ noSearch: true, inventPost: true });
    const onlyPost = command('--release', 'git');
    expect(await user.run(onlyPost)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('cited no source'),
    });
    expect(Object.keys(simulator.stats.roles)).toEqual(['the researcher']);

    simulator.options.noSearch = false;
    expect(await user.run(onlyPost)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('example.org/invented'),
    });
    expect([await exposure(), readdirSync(user.path()).filter((name) => /^\d{4}-/.test(name))]).toEqual([
      NOTHING,
      [],
    ]);

    simulator.options.inventPost = false;
    expect((await user.run(onlyPost)).status).toBe(3);
    expect(user.read('treatise.section-2.en.dossier.md')).toMatch(
      /^Researched by openai:simulator, in call [\da-f]{64}/,
    );
    expect((await user.run(['release', 'work', '--redo-research'])).status).toBe(3);
    expect(simulator.stats.roles['the researcher']).toBe(3);
  });

  it("marks a user's own dossier as theirs", async () => {
    const { user, simulator, command } = await publisher();
    user.write(
      'notes.md',
      'Marcus Nauta wrote at Ostia in 120, as [the harbour records](https://example.org/ostia) show, and Pliny Minor knew the work well.',
    );
    expect((await user.run(command('--release', 'folder', '--dossier', 'notes.md'))).status).toBe(3);
    expect([user.read('treatise.section-2.en.dossier.md'), simulator.stats.roles['the researcher']]).toEqual([
      expect.stringContaining("user's own"),
      undefined,
    ]);
  });

  it('refuses a cover that is no picture and a dossier with no links, before any call', async () => {
    const { user, simulator, command } = await publisher();
    user.write('notes.md', 'Marcus Nauta wrote at Ostia.');
    for (const [flag, cause] of [
      ['--cover', 'not a picture'],
      ['--dossier', 'cites nothing'],
    ]) {
      const refused = await user.run(command(flag, 'notes.md'));
      expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    }
    expect(simulator.stats.calls).toBe(0);
  });

  it('pauses on an expired sign-in, leaves the credentials alone, and deletes what was staged on an abort', async () => {
    const { user, youtube, command, exposure, release } = await publisher();
    const credentials = user.read('youtube.json');
    youtube.revoke();
    const onlyVideo = command('--release', 'youtube');
    expect(await user.run(onlyVideo)).toMatchObject({
      status: 4,
      stderr: expect.stringContaining('dragoman sign-in youtube'),
    });
    expect(user.read('youtube.json')).toBe(credentials);

    await youtube.signedIn(user.path('youtube.json'));
    expect((await user.run(['resume', 'work'])).status).toBe(3);
    expect(youtube.videos.size).toBe(1);
    expect((await release('--abort')).json.state).toBe('aborted');
    expect([youtube.videos.size, await exposure()]).toEqual([0, NOTHING]);
    expect((await user.run(onlyVideo)).status).toBe(3);
    expect([youtube.videos.size, await exposure()]).toEqual([1, NOTHING]);

    const { edition } = (await release()).json;
    user.write('treatise.section-2.en.txt', 'Mended by hand.');
    expect((await release('--approve', edition)).stderr).toContain('changes that the release lacks');
    expect(await exposure()).toEqual(NOTHING);
  });

  it('encodes once and uploads one video, through two commands at once and a kill during the upload', async () => {
    const { user, youtube, command, release, spent } = await publisher();
    const onlyVideo = command('--release', 'youtube');
    const held = youtube.hold(/^PUT /, { after: true });
    const twins = [user.start(onlyVideo), user.start(onlyVideo)];
    await held.reached;
    await Promise.all(twins.map((twin) => twin.kill()));
    expect((await user.run(onlyVideo)).status).toBe(3);
    await release('--description', 'A short treatise on the sailing season.');
    expect([await spent('video'), await spent('audiobook'), youtube.uploaded.length]).toEqual([1, 1, 1]);
  });

  it('buys no piece of a narration twice after a kill', async () => {
    const voice = await startSpeechServer();
    standIns.push(voice);
    const { user } = await scene({ settings: voice.settings });
    user.write(
      'story.md',
      Array.from(
        { length: 3 },
        (_, chapter) =>
          `# Chapter ${chapter + 1}\n\n${Array.from({ length: 12 }, (_, i) => `On day ${chapter * 20 + i} the boat was still in the harbour.`).join('\n\n')}`,
      ).join('\n\n'),
    );
    const killed = user.start(['narrate', 'story.md']);
    await until(() => voice.requests.length > 16);
    await killed.kill();
    expect((await user.run(['narrate', 'story.md'])).status).toBe(0);
    const texts = voice.requests.map(({ body }) => JSON.stringify(body));
    expect(texts.length - new Set(texts).size).toBeLessThanOrEqual(16);
    const { stdout } = await execa('ffprobe', [
      '-v',
      'error',
      '-of',
      'json',
      '-show_chapters',
      user.path('story.m4b'),
    ]);
    expect(JSON.parse(stdout).chapters.map(({ tags }) => tags.title)).toEqual(
      expect.arrayContaining(['Chapter 1', 'Chapter 2', 'Chapter 3']),
    );
  });
});
