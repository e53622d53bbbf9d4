import { expect, it } from '@jest/globals';
import { sentences } from '../support/film.js';
import { scene } from '../support/scene.js';

const paragraphs = (count, seed) => Array.from({ length: count }, (_, i) => sentences(4, seed + i).join(' '));
const sent = ({ requests }) =>
  requests.flatMap(({ body }) => body.messages[1].content.match(/(?<=^\d+\|).*/gm));

async function reader(name, text) {
  const made = await scene();
  made.user.write(name, text);
  return {
    ...made,
    run: (...more) => made.user.run(['translate', name, '--to', 'nl', ...made.engine, '--json', ...more]),
  };
}

it('sends only the edited and the inserted paragraph of a book again', async () => {
  const book = ['# The Harbour', ...paragraphs(40, 1)];
  const { user, simulator, run } = await reader('book.md', book.join('\n\n'));
  await run();
  const [edited, inserted] = paragraphs(2, 100);
  user.write('book.md', book.with(7, edited).toSpliced(9, 0, inserted).join('\n\n'));
  simulator.reset();
  expect((await run()).json.jobs[0].units).toMatchObject({ translatable: 42, exported: 42 });
  expect(sent(simulator).sort()).toEqual([edited, inserted].sort());
});

it('splits a paragraph that is too long for one request, and joins it again', async () => {
  const long = sentences(300).join(' ');
  const { user, simulator, run } = await reader('long.txt', long);
  expect((await run()).json.jobs[0].units.exported).toBe(1);
  expect(sent(simulator).length).toBeGreaterThan(3);
  expect(
    sent(simulator)
      .sort((a, b) => long.indexOf(a) - long.indexOf(b))
      .join(' '),
  ).toBe(long);
  expect(user.read('long.nl.txt').match(/[.!]/g)).toHaveLength(300);
});

it('writes another format, both languages or one chapter, and mends mojibake first', async () => {
  const chapters = [
    '# One',
    'The cafÃ© was *closed* when we came to the town.',
    '# Two',
    'See [the map](https://example.org/map) before you leave the house.',
  ];
  const { user, simulator, run } = await reader('book.md', chapters.join('\n\n'));
  expect((await run('--format', 'HTML')).json.jobs[0].outputs).toEqual([user.path('book.nl.html')]);
  expect(user.read('book.nl.html')).toMatch(/lang="nl"[^]*<h1[^]*<em>[^]*href="https:\/\/example.org\/map"/);
  expect(sent(simulator).join()).toContain('café');

  await run('--bilingual');
  expect(user.read('book.nl.md').match(/example\.org/g)).toHaveLength(2);

  const whole = user.read('book.nl.md');
  expect((await run('--section', '2', '--from', 'en')).json.jobs[0]).toMatchObject({
    units: { exported: 2 },
    outputs: [user.path('book.section-2.nl.md')],
  });
  expect(user.read('book.nl.md')).toBe(whole);
  expect((await run('--format', 'srt')).stderr).toMatch(/cannot become srt/);
});
