import { join } from 'node:path';
import { cueTexts } from '../tests/support/film.js';
import {
  bareClient,
  estimateRow,
  linesOfFile,
  percent,
  requestsOf,
  row,
  runJob,
  seconds,
  withSimulator,
} from './harness.js';

const LATENCY = { latency: 500, perToken: 5, maxInFlight: 128, auditFaults: 0.03 };
const INCIDENTS = 100;

const pairsOf = (data) => ['en.srt', 'nl.srt'].map((name) => join(data, 'subtitles/film', name));
const tokens = (stages) => stages.reduce((sum, stage) => sum + stage.inputTokens + stage.outputTokens, 0);

/** The film beside the fastest existing tool's schedule: 20 cues a request, 10 in flight. */
export async function film(data) {
  const pairs = pairsOf(data);
  const lines = await linesOfFile(pairs[0]);
  await withSimulator({ ...LATENCY, pairs }, lines, 'nl', async (simulator) => {
    const baseline = await bareClient(simulator, requestsOf(lines, { most: 20 }), 10, 'nl');
    const floor = await bareClient(
      simulator,
      requestsOf(lines, { most: Math.ceil(lines.length / 64) }),
      64,
      'nl',
    );
    const beside = (took) =>
      `baseline ${seconds(baseline)}, ${(baseline / took).toFixed(2)} times as fast; floor ${seconds(floor)}`;

    const fast = await runJob(simulator, pairs[0], 'nl');
    row('film, fast', seconds(fast.took), beside(fast.took), fast.took <= baseline / 3);
    const ratio = fast.promptTokens / fast.completionTokens;
    row(
      'film, prompt tokens a completion token',
      ratio.toFixed(2),
      `${fast.promptTokens} in, ${fast.completionTokens} out; goal 1.5`,
      ratio <= 1.5,
    );
    const stages = fast.scorecard.cost.byStage;
    const repair =
      tokens(stages.filter(({ stage }) => stage === 'repair')) /
      tokens(stages.filter(({ stage }) => stage === 'translate'));
    row("film, tokens that repair adds to people's Dutch", percent(repair), 'goal 5%', repair <= 0.05);

    const standard = await runJob(simulator, pairs[0], 'nl', { preset: 'standard' });
    row('film, standard', seconds(standard.took), beside(standard.took), standard.took <= baseline);
    for (const run of [fast, standard]) estimateRow('film', run);

    simulator.options.maxInFlight = 4;
    const limited = await runJob(simulator, pairs[0], 'nl');
    const least = limited.latencyMs / 4000;
    row(
      'film, 4 in flight allowed',
      seconds(limited.took),
      `floor ${seconds(least)}, ${percent(limited.took / least - 1)} over`,
      limited.took <= least * 1.25,
    );
  });
}

/** Seeded merges and splits under valid line numbers. One counts as repaired if all its cues are published right. */
export async function shifts(data) {
  const pairs = pairsOf(data);
  const lines = await linesOfFile(pairs[0]);
  await withSimulator({ pairs }, [], 'nl', async (simulator) => {
    const right = cueTexts((await runJob(simulator, pairs[0], 'nl')).output);
    const outcomes = [];
    for (let seed = 1; outcomes.length < INCIDENTS; seed++) {
      Object.assign(simulator.options, { seed, faults: { shift: 0.6 } });
      const run = await runJob(simulator, pairs[0], 'nl');
      const wrong = new Set(cueTexts(run.output).flatMap((text, i) => (text === right[i] ? [] : lines[i])));
      outcomes.push(...run.shifts.map((shifted) => !shifted.some((source) => wrong.has(source))));
    }
    const repaired = outcomes.slice(0, INCIDENTS).filter(Boolean).length;
    row('film, shifts repaired before publishing', `${repaired} of ${INCIDENTS}`, 'goal 90', repaired >= 90);
  });
}
