import { expect, it } from '@jest/globals';
import { cueTexts, invented, sentences } from '../support/film.js';
import { scene } from '../support/scene.js';

const DOOMED = 'Nobody <b>may</b> ever speak of what happened at the <script>mill</script> that night.';
const withDoomedCue = sentences(80).with(30, DOOMED);

it.each([
  { drop: 0.15, empty: 0.15, renumber: 0.1 },
  { refuse: 0.1, chatter: 0.1, untranslated: 0.1, refusal: 0.1, filter: 0.05 },
  { cut: 0.15, garbage: 0.15, 429: 0.15, 500: 0.15, html: 0.1 },
  { shift: 0.5 },
])('publishes the right text through %j', async (faults) => {
  const { user, texts, translate } = await scene({ cues: 400, faults });
  expect((await translate()).status).toBe(0);
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
});

it.each(['drop', 'refuse', 'refusal', 'cut'])(
  'withholds a film with a cue that always meets "%s"',
  async (fault) => {
    const { user, translate } = await scene({ cues: withDoomedCue, always: { fault, text: 'mill' } });
    const { status, json, stderr } = await translate();
    expect([status, user.has('film.nl.srt')]).toEqual([3, false]);
    expect(json.jobs[0]).toMatchObject({
      status: 'needs_review',
      outputs: [],
      units: { approved: 79, rejected: 1, exported: 0 },
    });
    expect(stderr).toMatch(/at 0:03:30 "Nobody may ever/);
  },
);

it('reports a withheld job with its evidence, and repairs only what was rejected', async () => {
  const { user, simulator, texts, translate } = await scene({
    cues: withDoomedCue,
    always: { fault: 'markup', text: 'mill' },
  });
  const [{ id, reports }] = (await translate()).json.jobs;
  const report = (name) => user.read(`${reports[0]}/${name}`);
  expect(JSON.parse(report('failed-units.jsonl'))).toMatchObject({
    verdict: 'rejected',
    system: 'openai:simulator',
    prompt: 'translate@1',
  });
  expect(cueTexts(report('quarantined-film.nl.srt'))[30]).toBe(DOOMED);
  expect(report('report.html')).toMatch(
    /Withheld: 1 of 80[^]*href="quarantined-film.nl.srt"[^]*&lt;script&gt;/,
  );
  expect(report('report.html') + report('report.md')).not.toMatch(/(?<!\\)<(script|img)/);
  expect((await user.run(['validate', id])).status).toBe(3);

  delete simulator.options.always;
  simulator.reset();
  expect((await user.run(['repair', id])).status).toBe(0);
  expect(simulator.stats.calls).toBe(1);
  expect(cueTexts(user.read('film.nl.srt')).toSpliced(30, 1)).toEqual(invented(texts).toSpliced(30, 1));
  const { json } = await user.run(['report', id, '--json']);
  expect(json.reports[0].scorecard).toMatchObject({
    verdict: 'published',
    units: { exported: 80, repaired: 1 },
  });
  expect(JSON.parse(report('manifest.json')).units[30].others).toHaveLength(7);
  expect((await user.run(['validate', id])).status).toBe(0);
});

it('hands a cue that the model refuses to the fallback model', async () => {
  const { simulator, translate } = await scene({
    cues: withDoomedCue,
    always: { fault: 'refusal', text: 'mill' },
  });
  simulator.options.onCall = ({ user }) =>
    user.includes('1|Nobody <') && !user.includes('\n2|') && delete simulator.options.always;
  expect((await translate('--fallback-model', 'second')).status).toBe(0);
  const handedOver = simulator.requests.filter(({ body }) => body.model === 'second');
  expect(handedOver.map(({ body }) => body.messages.at(-1).content)).toEqual([
    expect.stringContaining('1|Nobody <'),
  ]);
});

it('stops buying from a model that garbles everything', async () => {
  const { simulator, translate } = await scene({ cues: 64, faults: { garbage: 1 } });
  expect((await translate()).status).toBe(3);
  expect(simulator.stats.calls).toBeLessThan(64 * 2);
});

it('counts a reply that broke off against the budget, since it may have been billed', async () => {
  const { simulator, translate } = await scene({ cues: 20, faults: { broken: 1 } });
  const { status, json } = await translate('--price', '100,100', '--max-cost', '2');
  expect([status, json.jobs[0].halt.cause]).toEqual([4, 'budget']);
  const { promptTokens, completionTokens } = simulator.stats;
  expect(json.jobs[0].cost.usd).toBeGreaterThanOrEqual(((promptTokens + completionTokens) * 100) / 1e6);
  expect(json.jobs[0].cost.usd).toBeLessThanOrEqual(2);
});

it('pauses when the credit runs out', async () => {
  const { simulator, translate } = await scene({ faults: { quota: 1 } });
  expect(await translate()).toMatchObject({ status: 4, stderr: expect.stringContaining('no credit') });
  delete simulator.options.faults;
  expect((await translate()).status).toBe(0);
});

it('fits a server that takes one call at a time and cuts long prompts', async () => {
  const { user, simulator, texts, translate } = await scene({
    cues: 300,
    serial: true,
    context: 4096,
    latency: 200,
  });
  expect((await translate('--engine', 'ollama')).status).toBe(0);
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
  expect(simulator.stats.cutPrompts).toBe(0);
  expect(simulator.stats.mostInFlight).toBeLessThanOrEqual(3);
});
