// Usage: tsx bench/subtitles.ts DATA. Exits 1 if a check fails.
import { BadInput, messageOf, plainText, type Unit, type Word } from '#contracts';
import { decode, detectFormat, formats, readSource, type Source } from '#formats';
import { convertSubtitles } from '#formats/subtitles/index';
import {
  CHECKS,
  cutCues,
  fitTimes,
  layOutCue,
  professionalChecks,
  type TimedCue,
} from '#quality/subtitles/index';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync } from 'node:zlib';

interface Case {
  file: string;
  cues?: { startMs: number; endMs: number; text: string }[];
  refusal?: { mustMatch: string; line?: number };
}

const data = process.argv[2];
if (!data) throw new Error('Give the data folder: tsx bench/subtitles.ts DATA');
const corpus = join(data, 'subtitles');
const subtitleFormats = formats.filter(({ family }) => family === 'subtitles');
const sourceOf = (name: string): Source => ({ name, bytes: readFileSync(join(corpus, name)) });
const jsonOf = <Value>(name: string) => JSON.parse(readFileSync(join(corpus, name), 'utf8')) as Value;
const unitsOf = async (source: Source) => (await readSource(source)).document.units;
const cueOf = ({ start = 0, end = 0, text }: Unit): TimedCue => ({ start, end, text });
const squeeze = (text: string) => plainText(text).replace(/[\s\p{Cf}\p{Cc}]/gu, '');

const tallies = new Map<string, { passed: number; failed: string[] }>();
function check(title: string, subject: string, passed: boolean): void {
  const tally = tallies.get(title) ?? { passed: 0, failed: [] };
  if (passed) tally.passed++;
  else tally.failed.push(subject);
  tallies.set(title, tally);
}

function timed<Result>(work: () => Result): [Result, string] {
  const before = process.cpuUsage();
  return [work(), `${Math.round(process.cpuUsage(before).user / 1000)} ms of CPU`];
}

async function checkCase({ file, cues = [], refusal }: Case): Promise<void> {
  const result = await unitsOf(sourceOf(join('cases', file))).catch(messageOf);
  const wanted = cues.filter(({ text }) => text).map(({ startMs, endMs, text }) => [startMs, endMs, text]);
  const passed =
    typeof result === 'string'
      ? !!refusal &&
        new RegExp(refusal.mustMatch, 'i').test(result) &&
        (!refusal.line || result.includes(`line ${refusal.line}`))
      : !refusal &&
        isDeepStrictEqual(
          result.map(({ start, end, text }) => [start, end, plainText(text)]),
          wanted,
        );
  check('expected.json holds', file, passed);
}

/** The distinct start times that ffmpeg finds, to the hundredth. It merges and sorts cues, so counts would differ. */
function ffmpegStarts(bytes: Uint8Array): number[] {
  const probe = spawnSync(
    'ffprobe',
    '-v error -show_entries packet=pts_time -of default=nw=1:nk=1 -'.split(' '),
    { input: bytes, encoding: 'utf8' },
  );
  if (probe.error) throw probe.error;
  return probe.stdout
    .split('\n')
    .filter(Boolean)
    .map((time) => Number(time) * 1000);
}

async function checkFile(name: string, browserCues: number | undefined): Promise<void> {
  const source = sourceOf(name);
  const codec = await detectFormat(source).load();
  const reading = await codec.read(source).catch((error: unknown) => {
    if (error instanceof BadInput) return error.message;
    throw error;
  });
  if (typeof reading === 'string') {
    // Only the browsers' test files hold damaged timings.
    const expected =
      browserCues === undefined
        ? !/<(\w+:)?p\b|-->.*\d:\d|Dialogue/.test(decode(source).text)
        : /line \d/.test(reading) || browserCues === 0;
    return check('refused for a damaged timing or for having no cues', `${name}: ${reading}`, expected);
  }
  const { units } = reading.document;
  check('reads, with no cue lost', name, units.length >= (browserCues ?? 0));
  const own = Buffer.from(await reading.write(units.map(({ text }) => text))).toString();
  check(
    'own text changes no byte but the encoding',
    name,
    own.replace(/^\ufeff/, '') === decode(source).text || own === Buffer.from(source.bytes).toString(),
  );
  const kept = squeeze([...units, ...reading.document.exclusions].map(({ text }) => text).join(''));
  check(
    'visible text is in units',
    name,
    (reading.visibleText().match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => kept.includes(word)),
  );

  const texts = units.map(({ text }) => layOutCue(text.replace(/e/g, 'ε'), 'el'));
  const ends = new Map(units.map(({ end = 0 }, index) => [index, end + 37]));
  for (const bilingual of [false, true]) {
    const options = { language: 'el', ends, bilingual };
    const written = { name, bytes: await reading.write(texts, options), encoding: 'utf-8' };
    const back = (await unitsOf(written)).map(({ text }) => squeeze(text));
    const same = back.length === texts.length && texts.every((text, at) => back[at]?.endsWith(squeeze(text)));
    check(
      'a translation reads back and validates',
      name,
      same && (await codec.validate?.(written, source, options))?.length === 0,
    );
  }

  for (const { id } of units.length > 0 ? subtitleFormats : []) {
    const bytes = await convertSubtitles(source, id);
    const back = await unitsOf({ name: 'converted', bytes });
    const inOrder = (list: Unit[]) =>
      list
        .toSorted((a, b) => Math.floor((a.start ?? 0) / 10) - Math.floor((b.start ?? 0) / 10))
        .map(({ text }) => squeeze(text))
        .join('');
    check('converts with its text', `${name} to ${id}`, inOrder(back) === inOrder(units));
    if (['ttml', 'json', reading.document.format].includes(id) || name.startsWith('formats')) continue;
    const starts = ffmpegStarts(bytes);
    check(
      'ffmpeg finds every cue',
      `${name} to ${id}`,
      units.every(({ start = 0 }) => starts.some((time) => Math.abs(time - start) < 10)),
    );
  }
}

async function checkFilm(): Promise<void> {
  const english = await unitsOf(sourceOf('film/en.srt'));
  const reading = await readSource(sourceOf('film/nl.srt'));
  const before = reading.document.units.map(cueOf);
  const [texts, layoutTime] = timed(() => before.map(({ text }) => layOutCue(text, 'nl')));
  const [{ ends, condense }, fitTime] = timed(() =>
    fitTimes(
      before.map((cue, at) => ({ ...cue, source: english[at]?.text ?? '' })),
      'en',
      'nl',
    ),
  );
  const after = (await unitsOf({ name: 'nl.srt', bytes: await reading.write(texts, { ends }) })).map(cueOf);
  const [was, is] = [professionalChecks(before, 'nl'), professionalChecks(after, 'nl')];
  console.log(
    `The Dutch film: ${after.length} cues wrapped in ${layoutTime}, fitted in ${fitTime}; ${ends.size} ends extended, ${condense.size} cues left to condense`,
  );
  console.table(
    Object.fromEntries(CHECKS.map((name) => [name, { before: was[name].count, after: is[name].count }])),
  );
  check(
    'the fitted film',
    'a line of several words is too long',
    after.every(({ text }) => text.split('\n').every((line) => line.length <= 42 || !line.includes(' '))),
  );
  check(
    'the fitted film',
    'a start moved',
    after.every(({ start }, at) => start === before[at]?.start),
  );
  check('the fitted film', 'a new overlap', isDeepStrictEqual(is.overlaps, was.overlaps));
}

function checkCutting(folder: string): void {
  const rows: Record<string, { cues: number; withinNorms: number; atPunctuation: number; tooFast: number }> =
    {};
  for (const file of readdirSync(folder)) {
    const { engines } = JSON.parse(gunzipSync(readFileSync(join(folder, file))).toString()) as {
      engines: Record<string, Word[]>;
    };
    for (const [engine, words] of Object.entries(engines).filter(
      ([, each]) => each[0]?.start !== undefined,
    )) {
      const cues = cutCues(words, 'en');
      const { lineLength, lines, shortest, longest, overlaps, gaps, readingSpeed } = professionalChecks(
        cues,
        'en',
      );
      const row = (rows[engine] ??= { cues: 0, withinNorms: 0, atPunctuation: 0, tooFast: 0 });
      row.cues += cues.length;
      row.withinNorms +=
        cues.length -
        new Set([lineLength, lines, shortest, longest, overlaps, gaps].flatMap((each) => each.cues)).size;
      row.atPunctuation += cues.filter(({ text }) => /[.,?!]$/.test(text)).length;
      row.tooFast += readingSpeed.count;
      const joined = (list: { text: string }[]) => squeeze(list.map(({ text }) => text).join(''));
      check('cutting keeps every word', `${file} ${engine}`, joined(cues) === joined(words));
    }
  }
  console.log('Cues cut from timed words');
  console.table(rows);
  for (const [engine, { cues, withinNorms }] of Object.entries(rows))
    check('98% of cut cues are within the norms', engine, withinNorms >= 0.98 * cues);
}

const { cases } = jsonOf<{ cases: Case[] }>('cases/expected.json');
const browserCues = jsonOf<Record<string, number>>('formats/wpt-webvtt/cue-counts.json');
for (const each of cases) await checkCase(each);
for (const name of readdirSync(corpus, { recursive: true, encoding: 'utf8' })) {
  const isSubtitles = subtitleFormats.some(
    ({ id, extensions }) => id !== 'json' && extensions.includes(extname(name).slice(1)),
  );
  if (!isSubtitles || cases.some(({ file, refusal }) => refusal && name.endsWith(file))) continue;
  await checkFile(name, browserCues[name.split(/wpt-webvtt./)[1] ?? '']);
}
await checkFilm();
checkCutting(join(data, 'quality/asr'));

for (const [title, { passed, failed }] of tallies) {
  console.log(`${failed.length > 0 ? 'FAIL' : 'ok  '} ${passed}/${passed + failed.length} ${title}`);
  for (const subject of failed) console.log(`       ${subject}`);
  if (failed.length > 0) process.exitCode = 1;
}
