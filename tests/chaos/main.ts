// Usage: npm run chaos -- [--seed N] [--short] [--without inbox|sweeper]
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chaos, FULL, SHORT } from './storm.js';
import { SAFEGUARDS, withoutSafeguard } from './tamper.js';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    short: { type: 'boolean' },
    without: { type: 'string' },
  },
});
if (values.without && !(values.without in SAFEGUARDS)) {
  console.error(`--without takes ${Object.keys(SAFEGUARDS).join(' or ')}.`);
  process.exit(2);
}
const form = { ...(values.short ? SHORT : FULL), seed: Number(values.seed), say: console.error };
const { problems, calls, again, doubled, logs } = await (values.without
  ? withoutSafeguard(values.without, (dist) => chaos({ ...form, dist }))
  : chaos(form));

console.log(
  `Seed ${form.seed}: ${form.jobs} jobs, ${doubled} doubled deliveries, ${again} of ${calls} calls bought again.`,
);
if (problems.length > 0) {
  const path = join(mkdtempSync(join(tmpdir(), 'dragoman-chaos-')), 'services.log');
  writeFileSync(path, logs);
  console.log(`${problems.join('\n')}\nThe services' logs are in ${path}.`);
  process.exitCode = 1;
} else {
  console.log(
    'Every job has the bytes of its undisturbed run, once, and each call bought again was in flight at a fault.',
  );
}
