// Orders in which every route has work to do. A route that starts work is timed to its answer, and the work is then checked.
import { until } from '../../tests/support/until.js';
import { some } from './confirm.js';
import { corrected, formOf, RELEASE, requestFor, termsOf } from './inputs.js';
import { overHttp } from './jobs.js';
import { holdCalls, SPOILED_UNIT, spoilUnit } from './trouble.js';

const JOB = '/v1/jobs/{id}';
const PROJECT = '/v1/projects/{project}';
const UNIT = `${JOB}/review/{language}/units/{index}`;
const PAIR = { from: 'en', to: 'nl' };
const EDIT = { text: 'Dit is de zin die een mens schreef.' };
/** Reading routes that need more than a published job. */
const READ_ELSEWHERE = [`GET ${JOB}/differences`, `GET ${JOB}/release`, 'GET /v1/session'];

async function ends(job, expected) {
  await job.ask(`GET ${JOB}/events`);
  await job.ask(`GET ${JOB}`, undefined, expected);
}

/** A job that is paused, withheld, repaired and released, with a twin to cancel and a replay to reject. */
export async function troubledJob(api, simulator, file) {
  const form = (more) => formOf({ file, ...requestFor(simulator, file.project), ...more });
  const jobIn = ({ json }) => api.with({ id: json.id, language: 'nl', index: SPOILED_UNIT });
  const running = { status: 'running' };
  const withheld = { status: 'needs_review', units: { rejected: 1 } };
  const staged = { targets: [{ state: 'staged' }] };
  const stopSpoiling = spoilUnit(simulator, file);

  const calls = holdCalls(simulator);
  const job = jobIn(await api.time('POST /v1/jobs', form(RELEASE), running));
  await calls.reached();
  await job.time(`POST ${JOB}/pause`, undefined, { status: 'paused' });
  await job.time(`POST ${JOB}/resume`, {}, running);
  await job.time(`POST ${JOB}/attend`, undefined, running);
  calls.open();
  await ends(job, withheld);

  const replay = jobIn(await job.time(`POST ${JOB}/replay`));
  await ends(replay, withheld);
  await replay.time(`GET ${JOB}/differences`, undefined, { editions: [{ differences: { length: 0 } }] });
  // The spoiled unit has only refusals, and none is recommended.
  await replay.with({ index: 0 }).time(`POST ${UNIT}/accept`, { revision: 0 }, { revision: 1 });
  await replay.time(`POST ${JOB}/reject`, {}, { status: 'cancelled' });

  stopSpoiling();
  await job.time(`POST ${JOB}/repair`);
  await ends(job, staged);
  await job.time(`POST ${JOB}/release/abort`);
  await job.ask(`GET ${JOB}/events`);
  await job.ask(`GET ${JOB}/release`, undefined, { state: 'aborted' });
  const details = { title: 'The Old Harbour' };
  await job.time(`POST ${JOB}/release/mend`, details);
  await ends(job, staged);
  const { edition } = (await job.time(`GET ${JOB}/release`, undefined, { state: 'staged', details })).json;
  await job.time(`POST ${JOB}/release/approve`, { edition });
  await ends(job, { status: 'published' });
  await job.ask(`GET ${JOB}/release`, undefined, { state: 'released' });

  // Last, so that no row waits while its queued steps are dropped.
  const twinsCalls = holdCalls(simulator);
  const twin = jobIn(await api.ask('POST /v1/jobs', form({ project: `${file.project}-twin` })));
  await twinsCalls.reached();
  await twin.time(`POST ${JOB}/cancel`, undefined, { status: 'cancelled' });
  twinsCalls.open();
}

/** A job that is published, read in every way, corrected and deleted. `routes` names all that there are. */
export async function publishedJob(api, simulator, file, routes) {
  const request = requestFor(simulator, file.project, 'standard');
  const id = await overHttp(api.url, file, request);
  const { artifacts } = (await api.with({ id }).ask(`GET ${JOB}`)).json;
  const { sha256 } = artifacts.find(({ role }) => role === 'output');
  const job = api.with({ id, sha256, project: file.project, language: 'nl', index: 1, name: 'report.html' });
  const project = job.with({ name: 'sea' });
  const download = async (path, name) => ({ name, bytes: (await job.ask(`GET ${path}`)).bytes });
  const target = await download(`${JOB}/outputs/{language}`, 'target.srt');
  const terms = termsOf(file);
  const everyTerm = { count: terms.length };

  await api.time('POST /v1/preview', formOf({ file, ...request }));
  await api.time('POST /v1/convert', formOf({ file, format: 'vtt' }));
  await api.time('POST /v1/check', formOf({ source: file, target, ...PAIR }));
  await job.time(`POST ${JOB}/evaluation`, formOf({ file: target }), { scores: [{ chrF: 100 }] });
  await project.time(`POST ${PROJECT}/glossary`, { ...PAIR, terms }, everyTerm);
  await project.time(`PUT ${PROJECT}/profiles/{name}`, {});

  for (const route of routes.filter((each) => each.startsWith('GET') && !READ_ELSEWHERE.includes(each)))
    await (route.includes(PROJECT) ? project : job).time(route);

  for (const [what, name] of Object.entries({ glossary: 'terms.csv', memory: 'memory.tmx' })) {
    const form = formOf({ file: await download(`${PROJECT}/${what}/export`, name), ...PAIR });
    await project.time(`POST ${PROJECT}/${what}/import`, form, { count: some });
  }
  const sources = terms.map(({ source }) => source);
  await project.time(`POST ${PROJECT}/glossary/status`, { status: 'rejected', sources }, everyTerm);

  await job.time(`POST ${UNIT}/check`, EDIT);
  await job.time(`PUT ${UNIT}`, { ...EDIT, revision: 0 }, EDIT);
  const xliff = await download(`${JOB}/export`, 'edited.xlf');
  const edited = formOf({ file: { ...xliff, bytes: corrected(xliff.bytes.toString()) } });
  await job.time(`POST ${JOB}/import`, edited, { saved: some });
  await job.time(`POST ${JOB}/publish`, {});
  await ends(job, { status: 'published' });
  const proposal = await until(
    async () => (await project.ask(`GET ${PROJECT}/proposals`)).json.proposals[0],
    'a proposal',
  );
  const approved = { status: 'approved' };
  await project.with(proposal).time(`POST ${PROJECT}/proposals/{id}`, approved, approved);

  await api.time('POST /v1/steps/retry');
  await api.time('POST /v1/prune', { days: 0 }, { count: some });
  await project.time(`DELETE ${PROJECT}/profiles/{name}`);
  await project.time(`DELETE ${PROJECT}/memory?all=true`, undefined, { count: some });
  await job.time(`DELETE ${JOB}`, undefined, { id });
}

/** Comes last, since every caller needs a key once one exists. */
export async function unsized(api) {
  await api.time('POST /v1/engines/test', { kind: 'chat', id: 'openai', model: 'simulator' }, { ok: true });
  const user = { name: 'Ana', role: 'admin' };
  const { id, key } = (await api.time('POST /v1/keys', user, user)).json;
  const { headers } = await api.time('POST /v1/session', { key }, { user });
  const browser = api.with({}, { cookie: headers.get('set-cookie').split(';')[0] });
  await browser.time('GET /v1/session', undefined, { user });
  await browser.time('DELETE /v1/session');
  await browser.ask('GET /v1/session', undefined, { user: null });
  const holder = api.with({ key: id }, { authorization: `Bearer ${key}` });
  await holder.time('DELETE /v1/keys/{key}', undefined, { revokedAt: Boolean });
}
