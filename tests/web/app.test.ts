import { Client } from '#client';
import { writeTmx } from '#formats/interchange/index';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { cueTexts, invented, sentences, srt } from '../support/film.js';
import { describeWith } from '../support/programs.js';
import { holdAfter } from '../support/scene.js';
import { expectAccessible } from './accessible.js';
import { DESKTOP, PHONE, visit } from './browser.js';
import { openOffice } from './office.js';
import { startProxy } from './proxy.js';

const DOOMED = ['The lighthouse keeper counted 12 ships.', 'Nobody has climbed the lighthouse since then.'];
const MENDED = ['De vuurtorenwachter telde 12 schepen.', 'Sindsdien heeft niemand de vuurtoren beklommen.'];
const film = (seed, cues = 10) => sentences(cues, seed).toSpliced(3, 0, DOOMED[0]).toSpliced(7, 0, DOOMED[1]);
const upload = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

describeWith(['chromium'], 'the web app', () => {
  let office;
  let visitors = [];
  const open = async (hash = '', device = DESKTOP, url = office.url) => {
    visitors.push(await visit(office.browser, `${url}#/${hash}`, device));
    return visitors.at(-1);
  };
  const withheld = (name, seed, fault = 'untranslated', request = {}) => {
    office.simulator.options.always = { fault, text: 'lighthouse' };
    return office.translated(name, film(seed), { project: `p${seed}`, ...request });
  };

  beforeAll(async () => (office = await openOffice({ DRAGOMAN_RELEASE_FOLDER: 'site' })));
  afterAll(() => office.close());
  afterEach(async () => {
    const left = visitors;
    visitors = [];
    Object.assign(office.simulator.options, { always: undefined, onCall: undefined });
    await Promise.all(left.map(({ page }) => page.context().close()));
    expect(left.flatMap(({ troubles }) => troubles)).toEqual([]);
  });

  it.each([
    ['a desktop', DESKTOP, 1],
    ['a phone', PHONE, 2],
  ])('takes a film from upload through review to download on %s', async (name, device, seed) => {
    const { page, press, follow, sees } = await open('', device);
    await page.getByLabel('Project').selectOption('New project…');
    await page.getByLabel('Name').fill(name);
    await press('Create');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await press('Test openai');
    await page.locator('.notice.good').waitFor();
    await expectAccessible(page, 'first-run');

    const texts = film(seed, 130);
    await follow('New translation');
    await page.locator('.drop [type=file]').setInputFiles(upload('harbour.en.srt', srt(texts)));
    await page.getByLabel('Into').fill('Dutch');
    await sees(/132 passages · about .* · \$0\.\d+/);
    await expectAccessible(page, 'start');

    office.simulator.options.always = { fault: 'untranslated', text: 'lighthouse' };
    const calls = holdAfter(office.simulator, 1);
    await press('Start translating');
    await page.locator('.pairs li').first().waitFor();
    await press('Pause');
    await sees('Paused');
    await press('Resume');
    await sees('Translating');
    await expectAccessible(page, 'job-running');
    calls.open();

    await follow('Review');
    const editor = page.getByLabel('Your translation');
    await sees('0 of 2 flagged settled');
    expect(await page.getByRole('region', { name: 'Source' }).locator('p').allTextContents()).toEqual(
      texts.slice(2, 5),
    );
    expect(await page.getByRole('button', { name: 'Publish' }).isDisabled()).toBe(true);
    await editor.fill(MENDED[0].replace('12', '21'));
    await page.locator('.editor .findings').getByText('12').waitFor();
    await expectAccessible(page, 'review');

    await editor.fill(MENDED[0]);
    await page.reload();
    await sees('Passes every check.');
    expect(await editor.inputValue()).toBe(MENDED[0]);
    await press(/Accept and go on/);
    await page.getByRole('region', { name: 'Source' }).getByText(DOOMED[1]).waitFor();
    await editor.fill(MENDED[1]);
    await press(/Accept and go on/);
    await page.getByRole('dialog').getByRole('button', { name: 'Publish' }).click();

    const [download] = await Promise.all([page.waitForEvent('download'), follow(/^harbour\.nl\.srt/)]);
    expect(cueTexts(readFileSync(await download.path(), 'utf8'))).toEqual(
      invented(texts).with(3, MENDED[0]).with(7, MENDED[1]),
    );
    await expectAccessible(page, 'job-published');
    await follow('Jobs');
    await sees('132 of 132 approved');
    await expectAccessible(page, 'jobs');
  });

  it('lets neither of two reviewers overwrite the other', async () => {
    const { id } = await withheld('shared.en.srt', 3);
    const [first, second] = [await open(`jobs/${id}/review/nl`), await open(`jobs/${id}/review/nl`, PHONE)];
    const saved = async () => (await office.client.review(id, 'nl').page()).units[0].edit.text;
    await second.sees('0 of 2 flagged settled');
    await first.page.getByLabel('Your translation').fill(MENDED[0]);
    await first.sees('Saved by');

    const rival = 'De wachter van de vuurtoren telde 12 schepen.';
    await second.page.getByLabel('Your translation').fill(rival);
    await second.sees('has changed this passage to');
    expect(await saved()).toBe(MENDED[0]);
    await expectAccessible(second.page, 'conflict');
    await second.press('Replace with mine');
    await second.sees('Saved by');
    expect(await saved()).toBe(rival);

    await first.page.getByLabel('Your translation').fill('Hij telde 12 schepen.');
    await first.press('Take theirs');
    expect([await first.page.getByLabel('Your translation').inputValue(), await saved()]).toEqual([
      rival,
      rival,
    ]);

    await first.press('Reject');
    await first.press('Reject the job');
    await first.sees('Cancelled');
  });

  it('searches and corrects a published job from the keyboard', async () => {
    const { id } = await office.translated(
      'page.md',
      `# Harbour\n\nThe keeper counted **12 ships** that night.\n\n${sentences(60, 4).join('\n\n')}`,
      { to: 'ar', from: 'en', project: 'p4' },
    );
    const { page, sees } = await open(`jobs/${id}/review/ar`);
    await sees('Every passage passed');
    await page.keyboard.press('?');
    await expectAccessible(page, 'shortcuts');
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.keyboard.press('/');
    await page.keyboard.insertText('KEEPER');
    await page.locator('.source .placeholder').first().waitFor();
    await page.keyboard.press('Escape');
    await page.keyboard.press('e');
    await page.keyboard.type(' <1>');
    await sees('cannot be published until');
    await expectAccessible(page, 'review-arabic');
    await page.keyboard.press('Escape');
    await page.keyboard.press('1');
    await page.keyboard.press('e');
    await page.keyboard.type(' حقا');
    await page.keyboard.press('Control+Enter');
    await page.getByRole('dialog').waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await sees('Take in edits');
    const job = await office.client.watch(id);
    const output = await office.client.download(
      id,
      job.artifacts.find(({ role }) => role === 'output'),
    );
    expect(await output.text()).toContain(' حقا\n');
  });

  it('shows markup in file names and replies as text', async () => {
    const name = '<img src=x onerror=alert(3)>.srt';
    const { source } = await withheld(name, 5, 'markup', { project: 'default' });
    expect(source).toContain('<img');
    const { page, follow, sees } = await open();
    await follow(source);
    await page.getByRole('heading', { name: source }).waitFor();
    await expectAccessible(page, 'job-withheld');
    await follow('Review');
    await sees('<script>alert(1)</script><img src=x onerror=alert(2)>');
    expect(await page.locator('main :is(img, script)').count()).toBe(0);
  });

  it('approves an estimate, shows the spending, and deletes the job', async () => {
    const { id } = await office.translated('dear.en.srt', sentences(10, 6), { maxCost: 0.00001 });
    const { page, press, follow, sees } = await open(`jobs/${id}`);
    await sees('It waits until that is approved.');
    await press('Approve the estimate');
    await page.getByLabel('Budget in US dollars').fill('2');
    await expectAccessible(page, 'budget');
    await press('Approve and start');
    await sees('Report and downloads');
    await follow('Spending');
    await page.getByRole('row', { name: id }).getByText('$0.00').waitFor();
    await expectAccessible(page, 'spending');
    await follow('dear.en.srt');
    await press('Delete');
    await press('Delete the job');
    await page.getByRole('link', { name: 'New translation' }).waitFor();
    await expect(office.client.job(id)).rejects.toMatchObject({ status: 404 });
    await follow('Spending');
    await page.getByRole('row', { name: id }).getByText('A deleted job').waitFor();
  });

  it('repairs one withheld job, and cancels another', async () => {
    const [mended, dropped] = [await withheld('mended.en.srt', 9), await withheld('dropped.en.srt', 10)];
    office.simulator.options.always = undefined;
    const { page, press, sees } = await open(`jobs/${mended.id}`);
    await press('Repair again');
    await page.getByRole('link', { name: 'Read and correct' }).waitFor();
    await page.goto(`${office.url}#/jobs/${dropped.id}`);
    await sees('dropped.en.srt');
    await press('Cancel');
    await press('Cancel the job');
    await sees('Cancelled');
    expect([await office.client.watch(mended.id), await office.client.job(dropped.id)]).toMatchObject([
      { status: 'published', units: { exported: 12 } },
      { status: 'cancelled' },
    ]);
  });

  it('stages a release from the form, and aborts it', async () => {
    const { page, press, follow, sees } = await open('new', PHONE);
    await page.locator('.drop [type=file]').setInputFiles(upload('essay.md', sentences(4, 11).join('\n\n')));
    await page.getByLabel('Into').fill('Dutch');
    await page.getByText('Narration and release').click();
    await page.getByLabel('Folder').check();
    await sees('give “Title” and “Author”.');
    await page.getByLabel('Title').fill('On Harbours');
    await page.getByLabel('Author').fill('Julia Nauta');
    await expectAccessible(page, 'start-release');
    await press('Start translating');
    await follow('Open the release');
    await press('Abort');
    await press('Abort the release');
    await sees('Aborted');
    const [{ id }] = (await office.client.jobs({ limit: 1 })).jobs;
    expect(await office.client.request(`v1/jobs/${id}/release`)).toMatchObject({
      state: 'aborted',
      details: { title: 'On Harbours', author: 'Julia Nauta' },
      targets: [{ id: 'folder' }],
    });
    expect(office.user.has('site')).toBe(false);
  });

  it('imports and exports a glossary and a memory', async () => {
    const { page, press, follow, sees } = await open('glossary');
    const exported = async () => {
      const [download] = await Promise.all([page.waitForEvent('download'), press('Export')]);
      return readFileSync(await download.path(), 'utf8');
    };
    await page.locator('[type=file]').setInputFiles(upload('terms.csv', 'source,target\nquay,kade\n'));
    await page.getByLabel('From').fill('English');
    await page.getByLabel('Into').fill('Dutch');
    await press('Import');
    await sees('kade');
    expect(await exported()).toContain('quay,kade');

    await follow('Memory');
    await page.getByRole('heading', { name: 'Memory', exact: true }).waitFor();
    const tmx = writeTmx([{ from: 'en', to: 'nl', source: 'The tide turns.', target: 'Het tij keert.' }]);
    await page.locator('[type=file]').setInputFiles(upload('old.tmx', tmx));
    await sees('Imported 1 pair.');
    expect(await exported()).toContain('Het tij keert.');
  });

  it.each([
    ['a desktop', DESKTOP, 7],
    ['a phone', PHONE, 8],
  ])('keeps the glossary, memory and profiles on %s', async (_, device, seed) => {
    const [term, profile] = [`Harbour ${seed}`, `Series ${seed}`];
    const [sentence] = sentences(1, seed);
    await office.translated(`short${seed}.en.srt`, sentences(4, seed), { from: 'en' });
    const project = office.client.project();
    const { page, press, follow, sees } = await open('glossary', device);
    await press('Add a term');
    for (const [label, text] of Object.entries({
      Term: term,
      Translation: 'Haven',
      From: 'English',
      Into: 'Dutch',
    }))
      await page.getByRole('dialog').getByLabel(label).fill(text);
    await press('Save');
    const row = page.getByRole('row', { name: term });
    await row.getByRole('button', { name: 'Reject' }).click();
    await row.getByText('Rejected').waitFor();
    expect((await project.terms({ status: 'rejected' })).terms).toContainEqual(
      expect.objectContaining({ source: term, to: 'nl' }),
    );
    await expectAccessible(page, 'glossary');

    await follow('Memory');
    await sees(sentence);
    await expectAccessible(page, 'memory');
    await follow('Proposals');
    await sees('No proposals');
    await expectAccessible(page, 'proposals');

    await follow('Profiles');
    await expectAccessible(page, 'profiles');
    await press('New profile');
    await page.getByLabel('Name').fill(profile);
    await press('Create');
    await page.getByLabel('Forms of address').fill('The crew say u to the captain.\n');
    await press('Save');
    await sees('Saved');
    expect((await project.profile(profile)).address).toEqual(['The crew say u to the captain.']);
    await expectAccessible(page, 'profile');
  });

  // These come last, since the first key closes the server to those without one.
  let admin;
  const newKey = async (name, role) => {
    admin ??= new Client({
      url: office.url,
      key: (await office.client.createKey({ name: 'Root', role: 'admin' })).key,
    });
    return (await admin.createKey({ name, role })).key;
  };

  it('offers a key only what its role may do', async () => {
    const { id } = await withheld('roles.en.srt', 12);
    const offered = {};
    for (const role of ['submit', 'review', 'admin']) {
      const key = await newKey(role, role);
      const { page, press, follow, sees } = await open(`jobs/${id}`);
      const controls = () =>
        page.locator('main :is(.page-head, .notice) :is(button, .button)').allTextContents();
      await page.getByLabel('Key').fill(key);
      await press('Sign in');
      await sees('is withheld');
      offered[role] = await controls();
      await follow('Library');
      await follow('Profiles');
      await sees('Built in');
      offered[role].push(...(await controls()));
    }
    expect(offered).toEqual({
      submit: ['Repair again', 'Cancel'],
      review: ['Repair again', 'Cancel', 'Review', 'New profile'],
      admin: ['Repair again', 'Cancel', 'Delete', 'Review', 'New profile'],
    });
  });

  it('signs in with a key behind a proxy with a sub-path, and out again', async () => {
    const key = await newKey('Ada', 'admin');
    const proxy = await startProxy(office.url, '/tools/dragoman');
    const { page, press } = await open('', PHONE, proxy.url);
    await page.getByLabel('Key').fill('not a key');
    await press('Sign in');
    await page.getByRole('alert').waitFor();
    await expectAccessible(page, 'sign-in');
    await page.getByLabel('Key').fill(key);
    await press('Sign in');
    await page.getByRole('link', { name: 'New translation' }).waitFor();
    await page.reload();
    await press('Sign out Ada');
    await page.getByLabel('Key').waitFor();
    proxy.close();
    expect(proxy.strays).toEqual([]);
  });
});
