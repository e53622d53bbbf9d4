import { connect, headers } from '@nats-io/transport-node';
import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_SECONDS } from '#runtime/steps/step-queries';

const OUTAGE_MS = 4000;
const DOWN_MS = 1000;

async function restart(server, whileDown) {
  await server.stop();
  whileDown?.();
  await sleep(DOWN_MS);
  await server.start();
}

/** The worker that the provider next hears from, caught with that call in flight. */
function nextCaller({ simulator, workers }) {
  return new Promise((resolve) => {
    simulator.options.onArrival = ({ key, request }) => {
      const worker = workers.find((each) => each.key === key && each.isReady && !each.frozen);
      if (worker) resolve({ worker, request });
    };
  });
}

async function kill(worker, { record }) {
  record({ key: worker.key, from: Date.now(), to: Date.now() });
  await worker.kill();
}

/** Each takes the fleet and the storm: its `random`, `calls`, `record`, `inBackground`, and `feed`, which submits a job. */
export const FAULTS = {
  async kill({ workers }, storm) {
    const awake = workers.filter(({ frozen }) => !frozen);
    const worker = awake[Math.floor(storm.random() * awake.length)];
    await worker.ready();
    await kill(worker, storm);
  },
  async killCaller(fleet, storm) {
    storm.feed();
    await kill((await nextCaller(fleet)).worker, storm);
  },
  async freeze(fleet, { feed, record, inBackground, calls }) {
    feed();
    const { worker, request } = await nextCaller(fleet);
    const { key } = worker;
    const from = Date.now();
    worker.frozen = worker.signal('SIGSTOP');
    inBackground(async () => {
      // It wakes to find that another worker has taken its step over, unless none could in twice the lease.
      const takenOver = () =>
        calls.some((call) => call.request === request && call.key !== key && call.from > from);
      while (!takenOver() && Date.now() < from + 2 * LEASE_SECONDS * 1000) await sleep(200);
      worker.frozen = !worker.signal('SIGCONT');
      record({ key, from, to: Date.now() });
    });
  },
  async postgres({ servers }, { record }) {
    const from = Date.now();
    await restart(servers.postgres);
    record({ database: true, from, to: Date.now() });
  },
  nats: ({ servers }) => restart(servers.nats),
  minio: ({ servers }) => restart(servers.minio),
  wipe: ({ servers }) => restart(servers.nats, servers.nats.wipe),
  outage({ simulator }, { feed, inBackground }) {
    feed();
    simulator.options.down = true;
    inBackground(() => sleep(OUTAGE_MS).then(() => (simulator.options.down = false)));
  },
};

/** Publishes every message a second time: at once, or up to two seconds later. */
export async function doubleDeliveries({ servers }, random) {
  const address = `127.0.0.1:${servers.nats.port}`;
  const connection = await connect({ servers: address, maxReconnectAttempts: -1, reconnectTimeWait: 200 });
  const mark = headers();
  mark.set('Double', 'yes');
  const doubler = { count: 0, stop: () => connection.close() };
  connection.subscribe('dragoman.>', {
    callback(error, message) {
      if (error || message.headers?.has('Double')) return;
      const again = () => {
        if (connection.isClosed()) return;
        connection.publish(message.subject, message.data, { headers: mark });
        doubler.count++;
      };
      setTimeout(again, Math.max(0, random() * 3000 - 1000)).unref();
    },
  });
  return doubler;
}
