import { codeOf, type Settings } from '#contracts';
import { createReadStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { removePartials, writeAtomically } from '../files.js';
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
      await mkdir(place, { recursive: true });
      for (const file of release.files) {
        await writeAtomically(join(place, publicName(file)), (partial) =>
          writeFile(partial, createReadStream(file.path, { signal, highWaterMark: 2 ** 20 })),
        );
      }
      await writeAtomically(join(place, MANIFEST), (partial) => writeFile(partial, manifestOf(release)));
      await removePartials(place);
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
