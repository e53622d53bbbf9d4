import { verifyFiles } from '../files.js';
import type { ReleaseTarget } from '../port.js';
import { remoteOf } from './remote.js';
import { layoutOf } from './site.js';

export const git: ReleaseTarget = {
  id: 'git',
  name: 'Git repository',

  check(settings, release) {
    remoteOf(settings);
    if (release) layoutOf(release);
  },

  address(release, { settings }, file) {
    const { site } = remoteOf(settings);
    const entry = layoutOf(release).entries.find((each) => !file || each.file.name === file.name);
    return Promise.resolve(site && entry && `${site}/${entry.url}`);
  },

  async goPublic(release, delivery) {
    const remote = remoteOf(delivery.settings);
    const layout = layoutOf(release);
    await verifyFiles(
      layout.entries.map(({ file }) => file),
      delivery.signal,
    );
    const { pushRelease } = await import('./commit.js');
    await pushRelease(remote, release.id, layout, delivery.signal);
    return (await git.address(release, delivery)) ?? remote.url;
  },
};
