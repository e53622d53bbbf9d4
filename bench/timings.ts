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

async function serverRows(mode, { url }, simulator) {
  heading(`HTTP, ${mode}`);
  await httpJobs(mode, url, simulator);
  await routeRows(mode, url, simulator);
}

/** Every format, preset, command and route, with a simulator that answers at once: seconds, and the floor in brackets. */
export async function timings() {
  const simulator = await startSimulator({ apertium: false });
  await withUsedFolder(async (user) => {
    heading('Jobs');
    await commandJobs(user, simulator);
    await libraryJobs(user, simulator);
    await serverRows('embedded', await user.serve(), simulator);
  });
  heading('Commands');
  await withUsedFolder((user) => commandRows(user, simulator));
  await mediaRows();

  const servers = await startServers();
  const cluster = workspace(servers.settings);
  try {
    const [gateway] = await Promise.all(
      ['gateway', 'ingest', 'translate', 'review', 'publish'].map((name) => cluster.service(name)),
    );
    await serverRows('distributed', gateway, simulator);
  } finally {
    await cluster.remove();
    await Promise.all([servers.stop(), simulator.close()]);
  }
  worstRows(8);
}
