// Orders in which every command has work to do.
import { cpSync, rmSync } from 'node:fs';
import { startYouTube } from '../../tests/stand-ins/youtube.js';
import { invented } from '../../tests/support/film.js';
import { through } from '../../tests/support/workspace.js';
import { timed } from '../harness.js';
import { confirm, some } from './confirm.js';
import { corrected, RELEASE, termsOf } from './inputs.js';
import { holdCalls, spoilUnit } from './trouble.js';

const NEEDS_A_PERSON = 3;
const PUBLISHED = { jobs: [{ status: 'published' }] };

/** The job is named after its project. */
const translating = (user, simulator, { name, bytes, project }, preset) => [
  user.write(name, bytes),
  ...['--to', 'nl', ...through(simulator, preset), '--project', project, '--job-id', project],
];

/** Commands that open no data folder. */
export async function onFiles({ user, time }, { name, bytes, lines }) {
  await time('inspect', [user.write(name, bytes)]);
  await time('convert', [name, '--format', 'vtt']);
  async function onRows(command, rowOf, expectedOf) {
    const rows = lines.map((line, id) => JSON.stringify({ id, ...rowOf(line) }));
    const { stdout } = await time(command, ['--rows', user.write('rows.jsonl', rows.join('\n'))]);
    const answers = stdout.trim().split('\n');
    confirm(
      `dragoman ${command}`,
      answers.map((answer) => JSON.parse(answer)),
      lines.map(expectedOf),
    );
  }
  const candidatesFor = (source) => [
    { system: 'copy', text: source },
    { system: 'sound', text: invented([source])[0] },
  ];
  await onRows(
    'pick',
    (source) => ({ from: 'en', to: 'nl', source, candidates: candidatesFor(source) }),
    () => ({ system: 'sound' }),
  );
  const heard = (line) => line.split(' ').map((text, i) => ({ text, start: i, end: i + 1 }));
  await onRows(
    'merge',
    (line) => ({
      language: 'en',
      engines: { a: heard(line).toSpliced(1, 1), b: heard(line), c: heard(line) },
    }),
    (line) => ({ words: { length: heard(line).length } }),
  );
}

/** A job that is interrupted, paused, withheld, repaired and released. */
export async function troubledJob({ user, time }, simulator, file) {
  const job = file.project;
  const env = { DRAGOMAN_RELEASE_FOLDER: user.path('site') };
  const waits = (gives) => ({ gives, env, status: NEEDS_A_PERSON });
  /** On a copy of the data folder, as the job still has to go on. */
  async function end(command) {
    const copy = user.path('copy');
    cpSync(user.path('home'), copy, { recursive: true });
    await time(command, [job], { gives: { status: 'cancelled' }, env: { DRAGOMAN_HOME: copy } });
    rmSync(copy, { recursive: true });
  }

  const stopSpoiling = spoilUnit(simulator, file);
  const calls = holdCalls(simulator);
  const release = Object.entries(RELEASE).flatMap(([flag, value]) => [`--${flag}`, value]);
  const running = user.start(['translate', ...translating(user, simulator, file, 'fast'), ...release], env);
  await calls.reached();
  await running.kill();
  calls.open();
  await time('pause', [job], { gives: { status: 'paused' } });
  await end('cancel');
  await time('resume, a paused job', [job], waits({ jobs: [{ units: { rejected: 1 } }] }));
  await end('reject');
  stopSpoiling();
  await time('repair', [job], waits({ jobs: [{ targets: [{ state: 'staged' }] }] }));

  await time('release', [job], waits({ state: 'staged' }));
  await time('release --abort', [job], { gives: { state: 'aborted' }, env });
  const title = 'The Old Harbour';
  const { edition } = (await time('release --title', [title, job], waits({ details: { title } }))).json;
  await time('release --approve', [edition, job], { gives: { state: 'released' }, env });
}

/** The glossary, memory and profiles of a project whose job has been corrected. */
async function inProject({ user, time }, simulator, file) {
  const { name, project } = file;
  const run = (command, words, gives) => time(command, [...words, '--project', project], { gives });
  const terms = termsOf(file);
  const sources = terms.map(({ source }) => source);
  const everyTerm = { count: terms.length };
  const listed = { terms: { length: terms.length } };
  const pair = ['--from', 'en', '--to', 'nl'];
  const tsv = terms.map(({ source, target }) => `${source}\t${target}\n`).join('');

  await run('glossary import', [user.write('terms.tsv', tsv), ...pair], everyTerm);
  await run('glossary list', [], { terms: { length: (count) => count >= terms.length } });
  await run('glossary reject', sources, everyTerm);
  await run('glossary approve', sources, everyTerm);
  await run('glossary export', [`${project}.csv`]);
  confirm('The exported glossary', user.read(`${project}.csv`), (text) => text.includes(sources.at(-1)));
  await run('glossary report', [project], { terms: [{ uses: some }] });

  await run('memory list', [], { entries: { length: some } });
  const [{ id }] = (await run('memory proposals', [], { proposals: { length: some } })).json.proposals;
  await run('memory reject', [id], { status: 'rejected' });
  await run('memory accept', [id], { status: 'approved' });
  await run('memory export', [`${project}.tmx`]);
  await run('memory forget', ['--all'], { count: some });
  await run('memory import', [`${project}.tmx`], { count: (count) => count >= file.lines.length });

  const [folder, kept] = [`prepared/${project}`, `kept-${project}`];
  const naming = ['--out', 'prepared', '--name', project];
  await run('profile prepare', [name, ...pair, ...through(simulator).slice(0, -2), ...naming], {
    name: project,
  });
  // The simulator finds no names in these sentences.
  user.write(`${folder}/terms.yaml`, JSON.stringify(terms.map((term) => ({ ...term, status: 'pending' }))));
  await run('profile import', [folder, '--name', kept]);
  await run('profile list', [], { profiles: (all) => all.some((each) => each.name === kept) });
  await run('profile reject', [kept, '--all'], everyTerm);
  await run('profile approve', [kept, ...sources], everyTerm);
  await run('profile export', [kept, `exported/${project}`]);
  await run('profile report', [`exported/${project}`], listed);
}

/** A job that is published, read in every way, corrected and deleted. */
export async function publishedJob(cli, simulator, file) {
  const { user, time } = cli;
  const job = file.project;
  const [output, xliff] = ['srt', 'xlf'].map((extension) => file.name.replace('srt', `nl.${extension}`));
  // A term for `glossary report` to count.
  const [word] = file.lines[0].match(/\w+/g).sort((a, b) => b.length - a.length);
  const glossary = ['--glossary', user.write('term.tsv', `${word}\t${invented([word])}\n`)];
  await time('translate', [...translating(user, simulator, file, 'standard'), ...glossary], {
    gives: PUBLISHED,
  });
  await time('check', [file.name, output]);
  for (const command of ['status', 'resume', 'report', 'validate', 'history', 'replay', 'export'])
    await time(command, [job]);
  await time('evaluate', [job, '--reference', output], { gives: { scores: [{ chrF: 100 }] } });
  await time('import', [job, user.write(xliff, corrected(user.read(xliff)))], { gives: PUBLISHED });
  await time('review', [job, '--all'], { gives: { reviews: [{ units: { length: file.lines.length } }] } });
  await time('approve', [job], { gives: PUBLISHED });
  await inProject(cli, simulator, file);

  for (const command of ['jobs', 'spending', 'steps']) await time(command);
  const backup = `backup-${job}`;
  const contents = (await time('backup', [backup], { gives: { objects: some } })).json;
  await time('restore', [backup], { gives: contents, env: { DRAGOMAN_HOME: user.path(`restored-${job}`) } });
  await time('prune', ['--days', '0'], { gives: { count: some } });
  await time('delete', [job], { gives: { id: job } });
}

/** To its end, with a client in the browser's place that consents at once. */
async function signIn({ user, record }) {
  const youtube = await startYouTube();
  const env = { ...youtube.settings, DRAGOMAN_YOUTUBE_CREDENTIALS: user.path('youtube.json') };
  const { result, took } = await timed(async () => {
    const running = user.start(['sign-in', 'youtube', '--json'], env);
    await fetch((await running.says(/(http:\S+)\n/))[1]);
    return running.ended;
  }).finally(youtube.close);
  confirm('dragoman sign-in', result, { json: { signedIn: 'youtube' } });
  record('sign-in', took);
}

/** Until it answers. */
async function serve({ user, record }) {
  const { result, took } = await timed(async () => {
    const server = await user.serve();
    confirm('dragoman serve', await fetch(`${server.url}/readyz`), { status: 200 });
    return server;
  });
  await result.kill('SIGTERM');
  record('serve', took);
}

export async function unsized(cli) {
  const { time } = cli;
  for (const command of ['--help', 'help', 'doctor', 'migrate']) await time(command);
  await time('completion', ['bash']);
  await serve(cli);
  await signIn(cli);
  const { id } = (await time('keys create', ['Ana'], { gives: { key: Boolean } })).json;
  await time('keys list', [], { gives: { keys: [{ id }] } });
  await time('keys revoke', [id], { gives: { revokedAt: Boolean } });
}
