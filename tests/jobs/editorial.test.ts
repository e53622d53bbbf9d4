import { expect, it } from '@jest/globals';
import { TITLES } from '../simulator/translator-roles.js';
import { cueTexts, invented, sentences, srt } from '../support/film.js';
import { scene } from '../support/scene.js';
import { through } from '../support/workspace.js';

/** Every fourth line speaks of Marlowe, and every ninth of Ines. */
const story = (count, seed) =>
  sentences(count, seed).map((text, i) =>
    i % 4 === 0 ? `${text} Ask Marlowe.` : i % 9 === 0 ? `${text} Tell Ines now.` : text,
  );
const renderings = (text) => new Set(text.match(/\bM(arlowe|ubo|ixel|orlu)\b/g));
const manifestOf = async (user, id) =>
  JSON.parse(user.read(`${(await user.run(['report', id, '--json'])).json.reports[0].folder}/manifest.json`));
const prompts = ({ requests }, role) =>
  requests
    .map(({ body }) => body.messages.map(({ content }) => content).join('\n'))
    .filter((text) => text.startsWith(`You are ${role}`));

it('publishes one rendering, one gender and none of the planted faults, where fast ships them all', async () => {
  const trouble = { driftName: 'Marlowe', flipName: 'Ines', mistranslate: 0.1, faults: { disobey: 0.4 } };
  const { user, simulator, texts, translate } = await scene({
    cues: story(240),
    preset: 'standard',
    ...trouble,
  });
  expect((await translate()).json.jobs[0]).toMatchObject({ status: 'published', units: { unverified: 0 } });
  const right = invented(texts).map((text) => text.replace('Ines', `${TITLES.female} Ines`));
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(right);
  expect(prompts(simulator, 'an expert translator')[0]).toMatch(/Style guide:[^]*Scene: [^]*Glossary: /);

  await translate('--preset', 'fast', '--project', 'other', '--out', 'fast');
  expect(user.read('fast/film.nl.srt')).toContain(TITLES.male);
  expect(
    cueTexts(user.read('fast/film.nl.srt')).filter((text, i) => text !== right[i]).length,
  ).toBeGreaterThan(20);
});

it('asks a stronger model and then a person about a line that stays wrong', async () => {
  const cues = sentences(20).with(7, 'The miller had hidden all of the flour under the floor of the barn.');
  const { user, simulator, translate } = await scene({
    cues,
    preset: 'standard',
    always: { fault: 'mistranslate', text: 'miller' },
  });
  const { status, json } = await translate('--models', 'adjudicator=stronger');
  expect([status, user.has('film.nl.srt')]).toEqual([3, false]);
  const { trail } = JSON.parse(user.read(`${json.jobs[0].reports[0]}/failed-units.jsonl`));
  expect(trail.map((step) => step.split(/[:,]/)[0])).toEqual([
    'Investigated',
    'Asked a stronger model',
    'Investigated',
    'Asked a person',
  ]);
  expect(simulator.requests.filter(({ body }) => body.model === 'stronger')).toHaveLength(2);
});

it('compares engines, polishes, and replays to the same bytes with no call', async () => {
  const { user, simulator, translate } = await scene({
    cues: story(60),
    preset: 'thorough',
    auditFaults: 0.1,
  });
  const [{ id }] = (await translate('--candidates', 'second,third')).json.jobs;
  const { units } = await manifestOf(user, id);
  expect(units.filter(({ origin }) => origin === 'polish')[0]).toMatchObject({
    change: 'flow',
    prompt: 'polish@1',
  });
  expect(new Set([units[1], ...units[1].others].map(({ system }) => system)).size).toBe(3);
  simulator.reset();
  expect((await user.run(['replay', id, '--json'])).json.editions).toEqual([
    { language: 'nl', sameBytes: true, differences: [] },
  ]);
  expect(simulator.stats.calls).toBe(0);

  user.write('reference.srt', srt(invented(story(60))));
  await translate('--preset', 'fast');
  const { scores } = (await user.run(['evaluate', id, '--reference', 'reference.srt', '--json'])).json;
  expect(scores).toMatchObject([
    { preset: 'thorough', glossary: 1 },
    { preset: 'fast', chrF: 100 },
  ]);
  expect(scores[0].chrF).toBeLessThan(100);
});

it('never lets a worse polish replace a better text', async () => {
  const { user, simulator, texts, translate } = await scene({ preset: 'thorough', badPolish: true });
  await translate('--no-fit');
  expect(simulator.stats.roles['the polisher']).toBeGreaterThan(0);
  expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
});

it('keeps a name through a season, and carries what a person settled to the next episode of that project only', async () => {
  const { user, simulator, engine } = await scene({ preset: 'standard', driftName: 'Marlowe' });
  const CATCHPHRASE = 'There is always another door behind the last one.';
  const episode = (n) => user.write(`ep${n}.en.srt`, srt([...story(12, n), CATCHPHRASE]));
  const run = (...words) => user.run(['translate', ...words, '--to', 'nl', ...engine, '--json']);
  const season = await run(...Array.from({ length: 12 }, (_, i) => episode(i + 1)), '--project', 'show');
  expect(renderings(season.json.jobs.map(({ outputs }) => user.read(outputs[0])).join()).size).toBe(1);
  expect(prompts(simulator, 'the director of an edition')).toHaveLength(1);

  const { id } = season.json.jobs[0];
  expect((await user.run(['glossary', 'list', '--project', 'show', '--json'])).json.terms).toContainEqual(
    expect.objectContaining({ source: 'Marlowe', status: 'pending' }),
  );
  await user.run(['glossary', 'approve', 'Marlowe', '--as', 'Morlu', '--project', 'show']);
  const [xliff] = (await user.run(['export', id, '--json'])).json.outputs;
  const CORRECTED = 'Achter de laatste deur zit er altijd nog een.';
  user.write(
    'edited.xlf',
    user.read(xliff).replace(/(the last one\.<\/source>\s*<target[^>]*>)[^<]*/, `$1${CORRECTED}`),
  );
  expect((await user.run(['import', id, 'edited.xlf'])).status).toBe(0);
  expect(cueTexts(user.read('ep1.nl.srt')).at(-1)).toBe(CORRECTED);

  await run(episode(13), '--project', 'show');
  await run('ep13.en.srt', '--project', 'another', '--out', 'another');
  const [same, other] = ['ep13.nl.srt', 'another/ep13.nl.srt'].map(user.read);
  expect([renderings(same), cueTexts(same).at(-1)]).toEqual([new Set(['Morlu']), CORRECTED]);
  expect([renderings(other), cueTexts(other).at(-1)]).toEqual([
    new Set(['Marlowe']),
    invented([CATCHPHRASE])[0],
  ]);
});

it("puts a user's glossary first, and redoes only the units that a changed term is in", async () => {
  const { user, simulator, translate } = await scene({ cues: story(40), preset: 'standard' });
  await translate();
  user.write('terms.csv', '\ufeffEnglish;Dutch\r\nMarlowe;Morlu\r\n');
  simulator.reset();
  await translate('--glossary', 'terms.csv');
  expect(renderings(user.read('film.nl.srt'))).toEqual(new Set(['Morlu']));
  expect(
    prompts(simulator, 'an expert translator')
      .join('\n')
      .match(/^\d+\|/gm),
  ).toHaveLength(10);
  expect(prompts(simulator, 'the director')).toEqual([]);
});

it("redoes, when renewed, a unit whose term has changed in the project's glossary", async () => {
  const { user, translate } = await scene({ cues: story(8) });
  for (const name of ['Morlu', 'Morlú']) {
    await user.run([
      'glossary',
      'import',
      user.write('terms.csv', `en,nl\nMarlowe,${name}`),
      '--from',
      'en',
      '--to',
      'nl',
    ]);
    await translate('--renew');
    expect(new Set(user.read('film.nl.srt').match(/M(arlowe|orl[uú])/g))).toEqual(new Set([name]));
  }
});

it('redoes a unit whose term has gained an accent, or has left the glossary', async () => {
  const { user, translate } = await scene({ cues: story(8) });
  const namesWith = async (terms) => {
    user.write('terms.csv', terms);
    await translate('--glossary', 'terms.csv');
    return new Set(user.read('film.nl.srt').match(/M(arlowe|orl[uú])/g));
  };
  await namesWith('Marlowe,Morlu');
  expect(await namesWith('Marlowe,Morlú')).toEqual(new Set(['Morlú']));
  expect(await namesWith('whale,walvis')).toEqual(new Set(['Marlowe']));
  await namesWith('Marlowe,Morlu\nwhale,walvis');
  expect((await user.run(['memory', 'list', '--json'])).stdout).toContain('Morlu');
});

it("keeps a person's text that departs from a changed term, and counts it as unverified", async () => {
  const { user, translate } = await scene({ cues: story(8) });
  const withName = async (name) =>
    (await translate('--glossary', user.write('terms.csv', `Marlowe,${name}`))).json.jobs[0];
  const { id } = await withName('Morlu');
  const text = `${cueTexts(user.read('film.nl.srt'))[0]} Nu.`;
  await user.run([
    'approve',
    id,
    '--edits',
    user.write('edits.json', JSON.stringify([{ id: 'cue-1', text }])),
  ]);
  expect((await withName('Mixel')).units.unverified).toBe(1);
  expect(cueTexts(user.read('film.nl.srt'))[0]).toBe(text);
});

it('does not accept a refusal unread', async () => {
  const always = { fault: 'refuse', text: 'Ines' };
  const { user, translate } = await scene({ cues: story(12), always });
  const [{ id, status }] = (await translate()).json.jobs;
  expect(status).toBe('needs_review');
  expect(await user.run(['approve', id, '--accept'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('1 rejected unit with no edit'),
  });
  await user.run(['approve', id, '--edits', user.write('edits.json', '[{"id": "cue-10", "text": ""}]')]);
  expect((await user.run(['review', id])).stdout).toContain('1 in need of an edit');
});

it('translates afresh the language that a reviewer has rejected', async () => {
  const { user, simulator, translate } = await scene({ cues: 8 });
  const [{ id }] = (await translate('--review', 'always', '--to', 'nl,de')).json.jobs;
  await user.run(['approve', id, '--to', 'de']);
  await user.run(['reject', id]);
  simulator.reset();
  await translate('--to', 'nl,de');
  expect(
    prompts(simulator, 'an expert translator')
      .join('\n')
      .match(/^\d+\|/gm),
  ).toHaveLength(8);
});

it("keeps the comments in a profile's terms", async () => {
  const { user } = await scene();
  const terms = '# From the map.\n- source: Marlowe # the keeper\n  target: Morlu\n  status: pending\n';
  await user.run(['profile', 'approve', user.write('p/terms.yaml', terms).split('/')[0], '--all']);
  expect(user.read('p/terms.yaml')).toBe(terms.replace('pending', 'approved'));
});

it('turns a recurring correction into a proposal that does nothing until it is accepted', async () => {
  const { user, simulator, translate } = await scene({ cues: sentences(8) });
  const [{ id }] = (await translate()).json.jobs;
  const [xliff] = (await user.run(['export', id, '--json'])).json.outputs;
  user.write('edited.xlf', user.read(xliff).replace(/(<target[^>]*>[^<]*?)\bzijn\b/g, '$1wezen'));
  await user.run(['import', id, 'edited.xlf']);
  const [proposal] = (await user.run(['memory', 'proposals', '--json'])).json.proposals;
  expect(proposal).toMatchObject({ status: 'pending', rule: 'Write "wezen" where you would write "zijn".' });
  const nextPrompt = async (seed) => {
    user.write('film.en.srt', srt(sentences(8, seed)));
    await translate();
    return prompts(simulator, 'an expert translator').at(-1);
  };
  expect(await nextPrompt(2)).not.toContain(proposal.rule);
  await user.run(['memory', 'accept', proposal.id]);
  expect(await nextPrompt(3)).toContain(proposal.rule);
});

it('moves memory between projects as TMX, shows near matches, and forgets', async () => {
  const { user, simulator, texts, translate } = await scene({ cues: sentences(8) });
  await translate();
  await user.run(['memory', 'export', 'memory.tmx']);
  expect((await user.run(['memory', 'import', 'memory.tmx', '--project', 'new', '--json'])).json.count).toBe(
    8,
  );
  const longest = texts.toSorted((a, b) => b.length - a.length)[0];
  user.write('film.en.srt', srt([...texts, `Well. ${longest}`]));
  simulator.reset();
  await translate('--project', 'new', '--model', 'another');
  expect(prompts(simulator, 'an expert translator')).toEqual([
    expect.stringContaining(`Translated before: ${longest}`),
  ]);
  await user.run(['memory', 'forget', '--all', '--project', 'new']);
  expect((await user.run(['memory', 'list', '--project', 'new', '--json'])).json.entries).toEqual([]);
  expect((await user.run(['memory', 'list', '--json'])).json.entries).toHaveLength(8);
});

it('hands each batch the story so far when it works in order', async () => {
  const { simulator, translate } = await scene({ cues: 100 });
  expect((await translate('--sequential')).status).toBe(0);
  const [first, ...rest] = prompts(simulator, 'an expert translator');
  expect([first.includes('The story so far'), rest.length > 0]).toEqual([false, true]);
  for (const prompt of rest)
    expect(prompt).toMatch(/The story so far: Up to[^]*Your translation so far ends/);
});

it('prepares a profile, and modernises with it', async () => {
  const { user, simulator } = await scene();
  const paragraphs = [
    'Pues sepa que agora vive Lázaro en la plaça de Salamanca, y que su madre era de la mesma tierra.',
    'Mi padre tenía cargo de un molino que está en la ribera de aquel río.',
    'Y por eso dicen que Lázaro es hijo del río, y con razón lo dicen en Salamanca.',
  ];
  user.write('viejo.txt', paragraphs.join('\n\n'));
  const engine = through(simulator, 'standard');
  const { profile, folder } = (
    await user.run([
      'profile',
      'prepare',
      'viejo.txt',
      '--goal',
      'modernise',
      ...engine.slice(0, -2),
      '--json',
    ])
  ).json;
  expect(profile).toMatchObject({ extends: 'common', defaults: { goal: 'modernise' } });
  expect(profile.terms).toContainEqual(expect.objectContaining({ source: 'Salamanca', status: 'approved' }));

  user.write(
    'home/profiles/viejo/profile.yaml',
    user
      .read(`${folder}/profile.yaml`)
      .replace('audit: []', 'audit: [a proverb explained away]')
      .replace('detectors: []', 'detectors: [{avoid: [molino], message: Too rustic., severity: warning}]'),
  );
  const { status, json } = await user.run([
    'translate',
    'viejo.txt',
    '--profile',
    'viejo',
    ...engine,
    '--json',
  ]);
  expect(status).toBe(0);
  expect(user.read('viejo.es.txt')).toBe(
    paragraphs.join('\n\n').replace('agora', 'ahora').replace('plaça', 'plaza').replace('mesma', 'misma'),
  );
  expect(prompts(simulator, 'the auditor')[0]).toMatch(
    /archaic word[^]*a proverb explained away[^]*Keep wordplay/,
  );
  expect((await manifestOf(user, json.jobs[0].id)).units[1].findings).toMatchObject([{ code: 'profile' }]);
});
