import { afterAll, afterEach, describe, expect, it } from '@jest/globals';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { film, outputOf, withFleet } from '../fleet/fleet.js';
import { cueTexts, invented } from '../support/film.js';
import { describeWith } from '../support/programs.js';
import { holdAfter, scene } from '../support/scene.js';
import { LOCAL_SERVER_PROGRAMS } from '../support/servers.js';
import { until } from '../support/until.js';

const disk = mkdtempSync(join(tmpdir(), 'dragoman-disk-'));
const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=4g', 'tmpfs', disk]).status === 0;
if (!mounted) {
  rmSync(disk, { recursive: true });
  process.stderr.write('Skipped for want of the right to mount a tmpfs: a full disk\n');
}

const resize = (size) => spawnSync('mount', ['-o', `remount,size=${size}`, disk]).status === 0;
const free = () => void resize('4g');

/** Shrinks the disk to what it holds. */
function fill() {
  const used = ({ blocks, bfree, bsize } = statfsSync(disk)) => (blocks - bfree) * bsize;
  return until(() => resize(used()), 'the disk to shrink');
}

(mounted ? describe : describe.skip)('a full disk', () => {
  afterEach(free);
  afterAll(() => {
    execFileSync('umount', ['--lazy', disk]);
    rmSync(disk, { recursive: true });
  });

  it('stops a command with a clear error, and the same command then finishes the job', async () => {
    const settings = { DRAGOMAN_HOME: join(disk, 'home') };
    const { user, simulator, texts, command } = await scene({ cues: 600, settings });
    const words = command('--concurrency', '2');
    const gate = holdAfter(simulator, 6);
    const running = user.start(words);
    await until(() => gate.held() === 2);
    await fill();
    gate.open();
    const saysSo = { status: 1, stderr: expect.stringMatching(/disk is full/) };
    expect(await running.ended).toMatchObject(saysSo);
    expect(await user.run(words)).toMatchObject(saysSo);
    expect(user.has('film.nl.srt')).toBe(false);

    free();
    expect((await user.run(words)).status).toBe(0);
    expect(cueTexts(user.read('film.nl.srt'))).toEqual(invented(texts));
    const different = new Set(simulator.requests.map(({ body }) => JSON.stringify(body))).size;
    expect(simulator.stats.calls - different).toBeLessThanOrEqual(2);
  });

  describeWith(LOCAL_SERVER_PROGRAMS, 'under the servers', () => {
    it('refuses new jobs with a clear error, and keeps the one under way', () =>
      withFleet({ services: ['all'], disk, record: true }, async ({ client, simulator, submit, workers }) => {
        const gate = holdAfter(simulator, 6);
        const source = film(600, 1);
        const { id } = await submit(source, { concurrency: 2 });
        await until(() => gate.held() === 2);
        await fill();
        gate.open();
        await expect(submit(film(10, 2))).rejects.toMatchObject({
          status: 507,
          message: expect.stringMatching(/disk is full/),
        });
        await until(() => /disk is full|No space left/.test(workers[0].log), 'the log to say so');

        free();
        await until(() => submit(film(10, 3)).catch(() => false), 'room for a new job');
        if ((await client.watch(id)).status === 'failed') await client.resume(id);
        expect(cueTexts(await outputOf(client, await client.watch(id)))).toEqual(
          invented(cueTexts(source.text)),
        );
        const different = new Set(simulator.requests.map(({ body }) => JSON.stringify(body))).size;
        expect(simulator.stats.calls - different).toBeLessThanOrEqual(2);
      }));
  });
});
