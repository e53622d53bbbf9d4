import { numberLines, toWire } from '#contracts';
import { readSource } from '#formats';
import { flattenCue } from '#quality/subtitles/index';
import { readFileSync } from 'node:fs';
import { startSimulator } from '../tests/simulator/simulator.js';
import { through, workspace } from '../tests/support/workspace.js';

const NAME_WIDTH = 62;
export const seconds = (value) => `${value.toFixed(value < 10 ? 2 : 1)} s`;
export const percent = (share) => `${(share * 100).toFixed(1)}%`;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** One line of results: the figure, what it stands beside, and whether it meets its goal. */
export function row(name, figure, beside, met) {
  console.log(
    `${name.padEnd(NAME_WIDTH)}${String(figure).padStart(10)}   ${beside}${met === undefined ? '' : met ? '   ok' : '   MISSED'}`,
  );
  if (met === false) process.exitCode = 1;
}

export async function timed(work) {
  const started = performance.now();
  const result = await work();
  return { result, took: (performance.now() - started) / 1000 };
}

export async function linesOfFile(path) {
  const { units } = (await readSource({ name: path, bytes: readFileSync(path) })).document;
  return units.map(({ kind, text }) => (kind === 'cue' ? flattenCue(text) : text));
}

/** Cuts lines into requests of at most so many lines and characters. */
export function requestsOf(lines, { most = Infinity, characters = Infinity }) {
  const requests = [[]];
  for (const line of lines) {
    const last = requests.at(-1);
    if (last.length > 0 && (last.length === most || last.join('').length + line.length > characters))
      requests.push([line]);
    else last.push(line);
  }
  return requests;
}

/** Another tool's schedule, run by a bare client with no start-up and no checks. Returns its seconds. */
export async function bareClient(simulator, requests, inFlight, to) {
  const queue = [...requests];
  const system = { role: 'system', content: `You are an expert translator from (en) into (${to}).` };
  const worker = async () => {
    for (let lines; (lines = queue.shift());) {
      const messages = [system, { role: 'user', content: numberLines(lines.map(toWire)) }];
      const response = await fetch(`${simulator.url}/chat/completions`, {
        method: 'POST',
        body: JSON.stringify({ model: 'simulator', messages }),
      });
      if (!response.ok) throw new Error(await response.text());
      await response.json();
    }
  };
  return (await timed(() => Promise.all(Array.from({ length: inFlight }, worker)))).took;
}

/** Runs `use` with a simulator that has already worked out its answers to these lines. */
export async function withSimulator(options, lines, to, use) {
  const simulator = await startSimulator({ pairs: options.pairs, apertium: options.apertium });
  await bareClient(simulator, requestsOf(lines, { most: 200 }), 64, to);
  Object.assign(simulator.options, options);
  return use(simulator).finally(simulator.close);
}

/** Runs `use` as a user whose data folder has held another job. */
export async function withUsedFolder(use) {
  const user = workspace();
  const simulator = await startSimulator({ apertium: false });
  user.write('earlier.srt', readFileSync('samples/lighthouse.en.srt'));
  await user.run(['translate', 'earlier.srt', '--to', 'de', ...through(simulator)]);
  await simulator.close();
  return use(user).finally(user.remove);
}

/** Of a process or any that it has started, whichever took most. */
function peakMegabytes(pid) {
  try {
    const own = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return Math.max(own, ...children.map(peakMegabytes));
  } catch {
    return 0;
  }
}

/** A command as a whole process: its seconds, its peak memory where the system shows it, and what it printed. */
export async function measure(user, words, { status = 0, env } = {}) {
  let megabytes = 0;
  const { result, took } = await timed(() => {
    const running = user.start(words, env);
    const watch = setInterval(() => (megabytes = Math.max(megabytes, peakMegabytes(running.pid))), 100);
    return running.ended.finally(() => clearInterval(watch));
  });
  if (result.status !== status)
    throw new Error(`dragoman ${words.join(' ')} exited ${result.status}:\n${result.stderr}`);
  return { took, megabytes, result };
}

/** One job on input that is new to the store. */
export function runJob(simulator, file, to, { preset = 'fast', more = [] } = {}) {
  return withUsedFolder(async (user) => {
    simulator.reset();
    const run = await measure(user, [
      'translate',
      file,
      '--to',
      to,
      ...through(simulator, preset),
      '--out',
      'out',
      '--json',
      ...more,
    ]);
    const [job] = run.result.json.jobs;
    const { scorecard } = (await user.run(['report', job.id, '--json'])).json.reports[0];
    return { ...run, ...simulator.stats, job, scorecard, output: user.read(job.outputs[0]) };
  });
}

/** At a usual price, where output costs five times as much as input. */
export function estimateRow(name, { job, promptTokens, completionTokens }) {
  const off =
    (job.estimate.inputTokens + 5 * job.estimate.outputTokens) / (promptTokens + 5 * completionTokens) - 1;
  row(
    `${name}, ${job.preset}: estimate against ledger`,
    percent(off),
    'goal within 25%',
    Math.abs(off) <= 0.25,
  );
}
