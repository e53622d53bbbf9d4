import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Client } from '#client';
import { describeWith } from '../support/programs.js';
import { scene } from '../support/scene.js';
import { LOCAL_SERVER_PROGRAMS, startServers } from '../support/servers.js';
import { workspace } from '../support/workspace.js';
import { outputOf } from './fleet.js';

describeWith([...LOCAL_SERVER_PROGRAMS, 'openssl'], 'servers that ask for TLS and a password', () => {
  let servers, cluster;
  beforeAll(async () => {
    servers = await startServers({ secure: true });
    cluster = workspace(servers.settings);
  });
  afterAll(() => cluster.remove().then(servers.stop));

  it('take over the backup of an embedded installation, and buy nothing again', async () => {
    const { user, simulator, translate } = await scene({ preset: 'standard' });
    const [job] = (await translate()).json.jobs;
    const output = user.read('film.nl.srt');
    expect((await user.run(['backup', 'saved'])).status).toBe(0);
    const restore = () => cluster.run(['restore', user.path('saved')]);
    expect(await restore()).toMatchObject({ status: 0, stderr: '' });
    expect(await restore()).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already holds data'),
    });

    const { url } = await cluster.serve();
    const client = new Client({ url });
    expect(await outputOf(client, await client.job(job.id))).toBe(output);
    simulator.reset();
    const again = await translate('--server', url, '--job-id', 'again', '--out', 'again');
    expect(again.json.jobs[0]).toMatchObject({ id: 'again', status: 'published' });
    expect([user.read('again/film.nl.srt'), simulator.stats.calls]).toEqual([output, 0]);
  });

  it.each(['DRAGOMAN_DATABASE_URL', 'DRAGOMAN_NATS_URL', 'DRAGOMAN_S3_URL'])(
    'refuse a wrong password in %s, which is not shown',
    async (name) => {
      const address = Object.assign(new URL(servers.settings[name]), { password: 'mistyped-secret' });
      const { status, stderr } = await cluster.run(['serve', '--port', '0'], { [name]: address.href });
      expect([status, stderr]).toEqual([2, expect.stringContaining(name)]);
      expect(stderr).not.toContain('mistyped-secret');
    },
  );

  it('are not trusted without their authority', async () => {
    const { status, stderr } = await cluster.run(['migrate'], { NODE_EXTRA_CA_CERTS: undefined });
    expect([status, stderr]).toEqual([2, expect.stringContaining('certificate')]);
  });
});
