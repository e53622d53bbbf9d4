import { startSimulator } from '../tests/simulator/simulator.js';
import { startServers } from '../tests/support/servers.js';
import { through, workspace } from '../tests/support/workspace.js';
import { measure, median, row, seconds, withUsedFolder } from './harness.js';
import { commandRows } from './timings/commands.js';
import { inputOf } from './timings/inputs.js';
import { commandJobs, httpJobs, libraryJobs } from './timings/jobs.js';
import { mediaRows } from './timings/media.js';
import { routeRows } from './timings/routes.js';
import { emptyProcess, heading, worstRows } from './timings/table.js';

/** A 20-cue file through a simulator that answers at once. */
export async function startUp() {
  const simulator = await startSimulator({ apertium: false });
  const usualTime = async (within) => {
    const times = [];
    for (let run = 0; run < 5; run++) {
      const { name, bytes } = await inputOf('srt', 20);
      times.push(
        await within(
          async (user) =>
            (await measure(user, ['translate', user.write(name, bytes), '--to', 'nl', ...through(simulator)]))
              .took,
        ),
      );
    }
    return median(times);
  };
  const used = await usualTime(withUsedFolder);
  row(
    '20 cues, used data folder',
    seconds(used),
    `goal 1.5 s; floor ${seconds(await emptyProcess())}`,
    used < 1.5,
  );
  const fresh = await usualTime((use) => ((user) => use(user).finally(user.remove))(workspace()));
  row('20 cues, new data folder', seconds(fresh), 'goal 3 s', fresh < 3);
  await simulator.close();
}

async function onSimulator(use) {
  const simulator = await startSimulator({ apertium: false });
  return use(simulator).finally(simulator.close);
}

/** Testing an engine takes its address from the server's settings, not from the request. */
const serverSettings = (user, simulator) => ({
  OPENAI_BASE_URL: simulator.url,
  DRAGOMAN_RELEASE_FOLDER: user.path('site'),
});

async function serverRows(mode, { url }, simulator) {
  heading(`HTTP, ${mode}`);
  await httpJobs(mode, url, simulator);
  await routeRows(mode, url, simulator);
}

async function distributed(simulator) {
  const servers = await startServers();
  const cluster = workspace(servers.settings);
  try {
    const [gateway] = await Promise.all(
      ['gateway', 'ingest', 'translate', 'review', 'publish'].map((name) =>
        cluster.service(name, serverSettings(cluster, simulator)),
      ),
    );
    await serverRows('distributed', gateway, simulator);
  } finally {
    await cluster.remove();
    await servers.stop();
  }
}

const asUser = (use) => () => onSimulator((simulator) => withUsedFolder((user) => use(user, simulator)));

/** Each can be run alone. */
export const TIMING_PARTS = {
  'timings:jobs': asUser(async (user, simulator) => {
    heading('Jobs');
    await commandJobs(user, simulator);
    await libraryJobs(user, simulator);
  }),
  'timings:embedded': asUser(async (user, simulator) =>
    serverRows('embedded', await user.serve([], serverSettings(user, simulator)), simulator),
  ),
  'timings:commands': asUser(commandRows),
  'timings:speech': mediaRows,
  'timings:distributed': () => onSimulator(distributed),
};

/** Every format, preset, command and route, with a simulator that answers at once: seconds, and the floor in brackets. */
export async function timings() {
  for (const part of Object.values(TIMING_PARTS)) await part();
  worstRows(8);
}
