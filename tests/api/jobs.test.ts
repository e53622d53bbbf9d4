import { approvedPageSchema, jobViewSchema, previewSchema, reviewPageSchema } from '#contracts';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { cueTexts, invented, sentences, srt } from '../support/film.js';
import { doomedFilm, fileOf, film, OPERATOR_KEY, startGateway, statusOf } from './gateway.js';

const EDIT = 'Niemand mag ooit spreken over wat er die nacht bij de <script>molen</script> gebeurde.';

let gateway, operator;
beforeAll(async () => ({ operator } = gateway = await startGateway()));
afterAll(() => gateway.stop());

const get = (path, headers) =>
  fetch(`${gateway.url}/v1/${path}`, { headers: { authorization: `Bearer ${OPERATOR_KEY}`, ...headers } });
const outputOf = async (id) => cueTexts(await (await get(`jobs/${id}/outputs/nl`)).text());

describe('review', () => {
  it('settles a withheld job, with no reviewer overwriting another', async () => {
    const { id, status } = await gateway.finished(doomedFilm());
    const [ana, ben] = await Promise.all(
      ['Ana', 'Ben'].map((name) => gateway.clientWith('review', { name })),
    );
    const review = ana.review(id, 'nl');
    const page = reviewPageSchema.parse(await review.page());
    expect([status, page.counts.blocking]).toEqual(['needs_review', 1]);
    expect(page.units.find(({ verdict }) => verdict === 'rejected')).toMatchObject({
      index: 4,
      before: { index: 3 },
      recommendation: null,
    });
    expect(approvedPageSchema.parse(await review.approved({ offset: 4, limit: 1 }))).toMatchObject({
      total: 11,
      next: 5,
      units: [{ index: 5 }],
    });
    await expect(ana.publish(id)).rejects.toThrow('1 rejected unit with no edit');
    expect(await statusOf(review.accept(4))).toBe(409);

    expect((await review.check(4, '')).publishable).toBe(false);
    await review.save(4, { text: '', revision: 0 });
    await expect(ana.publish(id)).rejects.toThrow('Mend the edit');
    await review.save(4, { text: EDIT, revision: 1 });
    await expect(ben.review(id, 'nl').save(4, { text: 'Anders.', revision: 1 })).rejects.toMatchObject({
      status: 409,
      edit: { by: 'Ana', text: EDIT, revision: 2 },
    });
    expect((await review.page({ search: 'MOLEN' })).units).toMatchObject([{ edit: { text: EDIT } }]);

    await ben.publish(id);
    expect((await ben.watch(id)).status).toBe('published');
    expect((await outputOf(id))[4]).toBe(EDIT);
    expect((await review.page()).counts).toMatchObject({ edited: 1, unpublished: 0 });
    const { decisions } = await ana.decisions(id);
    expect(decisions.map(({ action, by }) => `${action} ${by}`)).toEqual([
      'publish Ben',
      'edit Ana',
      'edit Ana',
    ]);
  });

  it('works from the command line', async () => {
    const run = (...words) => gateway.user.run([...words, '--json']);
    const [{ id }, held] = await Promise.all([
      gateway.finished(doomedFilm(2), { project: 'fresh' }),
      gateway.finished(film(3), { review: 'always' }),
    ]);
    const unit = (await run('review', id)).json.reviews[0].units.find(
      ({ verdict }) => verdict === 'rejected',
    );
    gateway.user.write('edits.json', JSON.stringify([{ id: unit.id, text: EDIT }]));
    expect((await run('approve', id, '--edits', 'edits.json', '--accept')).status).toBe(0);
    expect(cueTexts(gateway.user.read('film.nl.srt'))[4]).toBe(EDIT);
    expect((await run('reject', held.id, '--reason', 'Wrong film.')).json).toMatchObject({
      status: 'cancelled',
      halt: { message: 'Rejected by the local user: Wrong film.' },
    });
    expect(await statusOf(operator.reject(id))).toBe(409);
  });
});

it('makes one job for one Idempotency-Key', async () => {
  const submit = (file) => operator.submit(file, { to: 'nl' }, { idempotencyKey: 'once' });
  const jobs = await Promise.all([submit(film(4)), submit(film(4))]);
  expect(jobViewSchema.parse(jobs[0]).id).toBe(jobs[1].id);
  expect(await statusOf(submit(film(5)))).toBe(422);
});

it('serves ranges, resumes streams, and keeps markup in a name as text', async () => {
  const { id, source } = await gateway.finished({ ...film(6), name: '<img src=x>.html.srt' });
  expect(source).toBe('<img src=x>.html.srt');
  const whole = srt(sentences(12, 6));
  const part = (range) => get(`jobs/${id}/source`, { range });
  const start = await part('bytes=2-9');
  expect([start.status, await start.text()]).toEqual([206, whole.slice(2, 10)]);
  expect(start.headers.get('content-disposition')).toMatch(/^attachment; [^<>]+$/);
  expect(await (await part('bytes=-5')).text()).toBe(whole.slice(-5));
  const beyond = await part(`bytes=${whole.length}-`);
  expect([beyond.status, beyond.headers.get('content-range')]).toEqual([416, `bytes */${whole.length}`]);

  const [, last] = /^id: (.+)/.exec(
    await (await get(`jobs/${id}/events`, { 'last-event-id': 'old' })).text(),
  );
  expect((await get(`jobs/${id}/events`, { 'last-event-id': last })).status).toBe(204);
});

it('keeps a formula in an exported glossary as text', async () => {
  const project = operator.project('sheets');
  await project.addTerms({ from: 'en', to: 'nl', terms: [{ source: 'sum', target: '=SUM(A1)' }] });
  expect(await (await project.export('glossary', { format: 'csv' })).text()).toContain("'=SUM(A1)");
  expect((await operator.projects()).projects).toContainEqual({ name: 'sheets', jobs: 0 });
});

it('previews, converts and checks an upload with no job', async () => {
  expect(previewSchema.parse(await operator.preview(film()))).toMatchObject({
    format: 'srt',
    language: 'en',
    unitCount: 12,
  });
  expect(await (await operator.convert(film(), { format: 'vtt' })).text()).toMatch(/^WEBVTT/);
  const halfDone = fileOf('film.nl.srt', srt(invented(sentences(12)).with(3, sentences(12)[3])));
  expect((await operator.check(film(), halfDone)).findings.map(({ source }) => source)).toContain(
    sentences(12)[3],
  );
});

it('previews an upload that is too large to hold in memory', async () => {
  const long = fileOf('long.en.srt', srt(sentences(5000)));
  expect(long.content.size).toBeGreaterThan(2 ** 18);
  expect(await operator.preview(long)).toMatchObject({ format: 'srt', unitCount: 5000 });
});

it('tells which engines are ready, and tests one', async () => {
  const { engines } = await operator.engines();
  expect(engines.filter(({ kind, ready }) => kind === 'chat' && ready)).toMatchObject([
    { id: 'openai', model: 'simulator', isDefault: true },
  ]);
  expect(await operator.testEngine({ kind: 'chat', id: 'openai' })).toMatchObject({
    ok: true,
    detail: 'simulator answered.',
  });
  expect(await operator.testEngine({ kind: 'speech', id: 'deepgram' })).toMatchObject({
    ok: false,
    detail: expect.stringContaining('DEEPGRAM_API_KEY'),
  });
});
