import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { startSimulator } from '../tests/simulator/simulator.js';
import { through, workspace } from '../tests/support/workspace.js';
import { row, seconds, timed } from './harness.js';

const REFUSED = { 'password.pdf': 'password' };
/** Where the text's own language would mislead, or Spanish is the source. */
const TO_ENGLISH = /quijote|spanish|kusamakura|hebrew|arabic|russian|german/;

function contentOf(path) {
  const bytes = readFileSync(path);
  return (bytes[0] === 0x50 && bytes[1] === 0x4b ? Object.values(unzipSync(bytes)) : [bytes])
    .map((each) => Buffer.from(each).toString())
    .join('\n');
}

/** Every book and document, through the whole product. Each publishes with no person, or is refused as it should be. */
export async function corpus(data) {
  const expected = JSON.parse(readFileSync(join(data, 'books/cases/expected.json'), 'utf8'));
  const files = ['cases', 'text', 'docx', 'pdf', 'epub'].flatMap((kind) =>
    readdirSync(join(data, 'books', kind)).map((name) => ({ name, path: join(data, 'books', kind, name) })),
  );
  const only = new RegExp(process.env.ONLY ?? '');
  const more = process.env.FLAGS?.split(' ') ?? [];
  const [user, simulator] = [workspace(), await startSimulator({ apertium: false })];
  const server = await user.serve();
  for (const { name, path } of files.filter(
    ({ name, path }) => name !== 'expected.json' && only.test(path),
  )) {
    const {
      translate = [],
      keep = [],
      refusal = REFUSED[name],
    } = expected.find(({ file }) => file === name) ?? {};
    const words = [
      'translate',
      path,
      '--to',
      TO_ENGLISH.test(name) ? 'en' : 'es',
      ...through(simulator),
      '--out',
      process.env.OUT ?? 'out',
      '--force',
      '--json',
      ...more,
    ];
    const { result, took } = await timed(() => user.run(words));
    const [job] = result.json.jobs ?? [];
    const content = result.status === 0 && more.length === 0 ? contentOf(job.outputs[0]) : undefined;
    const faults = content
      ? [
          ...translate.filter((text) => content.toLowerCase().includes(text)),
          ...keep.filter((text) => !content.includes(text)),
        ]
      : [];
    const met = refusal
      ? result.status === 2 && result.stderr.includes(refusal)
      : result.status === 0 && faults.length === 0;
    const said =
      result.status === 0
        ? `${job.from}, ${job.units.exported} units, ${job.units.unverified} unverified ${faults.join('; ')}`
        : result.stderr.split('\n').slice(1, 4).join(' ').slice(0, 400);
    row(name, seconds(took), said, met);
  }
  await server.kill('SIGTERM');
  await Promise.all([user.remove(), simulator.close()]);
}
