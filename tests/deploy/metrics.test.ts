import { expect, it } from '@jest/globals';
import { scene } from '../support/scene.js';
import { freePort } from '../support/servers.js';
import { filesIn, ofKind, readYaml } from './files.js';

/** What Prometheus itself provides: the words of its language, and what it adds to a scrape. */
const OF_PROMETHEUS =
  'absent by clamp_min delta histogram_quantile increase max or rate sum vector up job instance deployment'.split(
    ' ',
  );

const QUERIES = [
  ...filesIn('deploy/grafana/dashboards').flatMap((path) =>
    readYaml(path).panels.flatMap(({ targets }) =>
      targets.map(({ expr, legendFormat }) => `${expr} ${legendFormat.match(/\{\{\w+/g) ?? ''}`),
    ),
  ),
  ...readYaml('deploy/prometheus/alerts.yml').groups.flatMap(({ rules }) => rules.map(({ expr }) => expr)),
  ...ofKind('ScaledObject').map(({ spec }) => spec.triggers[0].metadata.query),
];

const namesIn = (text) => text.replace(/"[^"]*"|\[\w+\]/g, '').match(/\b[a-z_]\w*/g);

/** The names in a query that are neither an exported metric nor one of its labels. */
function unknownIn(query, samples) {
  const names = namesIn(query);
  const known = samples.filter(([metric]) => names.includes(metric)).flat();
  return names.filter((name) => !known.includes(name) && !OF_PROMETHEUS.includes(name));
}

it('asks, in every dashboard, alert and scaler, only for metrics and labels that running services export', async () => {
  const { user, translate } = await scene({ cues: 100, faults: { empty: 0.5 } });
  const port = await freePort();
  const { url } = await user.serve([], { DRAGOMAN_PROBE_PORT: port });
  await translate('--server', url);
  const probe = (path) => fetch(`http://127.0.0.1:${port}${path}`);
  expect([(await probe('/healthz')).status, (await probe('/readyz')).status]).toEqual([200, 200]);
  const page = await (await probe('/metrics')).text();
  const samples = page.match(/^\w+(\{.*\})?/gm).map(namesIn);

  expect(QUERIES.length).toBeGreaterThan(20);
  expect(QUERIES.flatMap((query) => unknownIn(query, samples))).toEqual([]);
  expect(unknownIn('sum by (model) (dragoman_jobs + dragoman_nothing)', samples)).toEqual([
    'model',
    'dragoman_nothing',
  ]);
  expect(page).toMatch(/^dragoman_verdicts_total\{state="repair"\}/m);
});
