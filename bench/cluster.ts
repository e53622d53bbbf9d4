import pg from 'pg';
import { engineSettings, OPERATOR_KEY } from '../tests/api/gateway.js';
import { startSimulator } from '../tests/simulator/simulator.js';
import { startServers } from '../tests/support/servers.js';
import { workspace } from '../tests/support/workspace.js';

/** Runs `use` with a workspace in distributed mode, where no service runs yet, and with its database. */
export async function withCluster(use) {
  const [servers, simulator] = await Promise.all([startServers(), startSimulator({ apertium: false })]);
  const cluster = workspace({
    ...servers.settings,
    ...engineSettings(simulator),
    DRAGOMAN_ADMIN_KEY: OPERATOR_KEY,
  });
  const database = new pg.Pool({ connectionString: servers.settings.DRAGOMAN_DATABASE_URL });
  try {
    await use(cluster, database);
  } finally {
    await database.end();
    await cluster.remove();
    await Promise.all([servers.stop(), simulator.close()]);
  }
}

/** Adds copies of a published job, numbered from `first` to `last`, each with a call in the ledger. */
export function copyJobs(database, first, last) {
  return database.query(
    `with copies as (
       insert into jobs (tenant, project, id, fingerprint, status, settings, source, document, traceparent)
       select tenant, project, 'copy-' || n, fingerprint, status, settings, source, document, traceparent
       from (select * from jobs where status = 'published' limit 1) one, generate_series($1::int, $2::int) n returning *
     ), paid as (
       insert into calls (id, tenant, project, job_id, lease, stage, engine, model, hash, state, reserved, usd)
       select gen_random_uuid(), tenant, project, id, gen_random_uuid(), 'translate', 'openai', 'simulator', id, 'paid', 0, 0.01
       from copies
     ) insert into targets (tenant, project, job_id, language, state) select tenant, project, id, 'nl', 'published' from copies`,
    [first, last],
  );
}
