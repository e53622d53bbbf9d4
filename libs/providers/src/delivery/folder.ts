import { codeOf, type Settings } from '#contracts';
import { createReadStream } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ProviderError } from '../provider-error.js';
import {
  claimPlace,
  fileAddress,
  MANIFEST,
  manifestOf,
  namedFiles,
  publicName,
  verifyFiles,
} from './files.js';
import type { ReleaseTarget } from './port.js';
import { required, webUrl } from './settings.js';
import { removeDrafts, writeWholeFile } from './whole-file.js';

function folderOf(settings: Settings) {
  const [path] = required(settings, 'The release folder', ['DRAGOMAN_RELEASE_FOLDER']);
  return {
    root: resolve(path.replace(/^~(?=$|[\\/])/, homedir())),
    servedAt: webUrl(settings, 'DRAGOMAN_RELEASE_FOLDER_URL'),
  };
}

export const folder: ReleaseTarget = {
  id: 'folder',
  name: 'Folder',

  check(settings, release) {
    folderOf(settings);
    if (release) namedFiles(release.files);
  },

  async address(release, delivery, file) {
    const { servedAt } = folderOf(delivery.settings);
    return servedAt && fileAddress(servedAt, release, delivery, file);
  },

  async goPublic(release, delivery) {
    const { settings, signal } = delivery;
    const { root } = folderOf(settings);
    await verifyFiles(namedFiles(release.files), signal);
    const place = join(root, await claimPlace(release, delivery));
    try {
      for (const file of release.files) {
        await writeWholeFile(join(place, publicName(file)), () => createReadStream(file.path, { signal }));
      }
      await writeWholeFile(join(place, MANIFEST), () => [manifestOf(release)]);
      await removeDrafts(place);
    } catch (error) {
      signal?.throwIfAborted();
      throw new ProviderError(
        'rejected',
        `${root} cannot be written to (${codeOf(error)}); check DRAGOMAN_RELEASE_FOLDER and its disk.`,
      );
    }
    return (await folder.address(release, delivery)) ?? pathToFileURL(place).href;
  },
};
