import type { Settings } from '#contracts';
import {
  claimPlace,
  fileAddress,
  fingerprint,
  namedFiles,
  placeOf,
  publicName,
  verifyFiles,
} from '../files.js';
import type { Release, ReleaseTarget } from '../port.js';
import { checkKey, optional } from '../../remote/keys.js';
import { required, serviceUrl } from '../settings.js';
import { metadataHeaders } from './item.js';
import { upload } from './upload.js';

const SITE = 'https://archive.org';
const KEYS = ['IA_ACCESS_KEY_ID', 'IA_SECRET_ACCESS_KEY'] as const;

export function accountOf(settings: Settings) {
  const keys = required(settings, 'Archive.org', KEYS);
  KEYS.forEach((name, i) => checkKey(name, keys[i]!));
  return { keys, base: serviceUrl(settings, 'DRAGOMAN_ARCHIVE_BASE_URL', 'https://s3.us.archive.org') };
}

function itemOf(release: Release, settings: Settings) {
  return {
    files: namedFiles(release.files.filter(({ role }) => role !== 'post')),
    metadata: metadataHeaders(release, optional(settings, 'DRAGOMAN_ARCHIVE_COLLECTION')),
  };
}

/** Every item is world-readable from its first byte, so there is nothing to stage. */
export const archive: ReleaseTarget = {
  id: 'archive',
  name: 'Archive.org',

  check(settings, release) {
    accountOf(settings);
    if (release) itemOf(release, settings);
  },

  async address(release, delivery, file) {
    if (!file) return `${SITE}/details/${await placeOf(release, delivery)}`;
    return file.role === 'post' ? undefined : fileAddress(`${SITE}/download`, release, delivery, file);
  },

  async goPublic(release, delivery) {
    const { settings, memo, signal, onProgress } = delivery;
    const { keys, base } = accountOf(settings);
    const { files, metadata } = itemOf(release, settings);
    const digests = await verifyFiles(files, signal);
    const place = await claimPlace(release, delivery);
    // The item's own listing shows new files late, so the memo says what has arrived.
    const { sent = {} } = (await memo.get()) as { sent?: Record<string, string> };
    const total = files.reduce((sum, { size }) => sum + size, 0);
    const creation = {
      ...metadata,
      'x-archive-auto-make-bucket': '1',
      'x-archive-ignore-preexisting-bucket': '1',
      'x-archive-size-hint': String(total),
    };
    let done = 0;
    for (const [i, file] of files.entries()) {
      const name = encodeURIComponent(publicName(file));
      const headers = {
        ...(i === 0 && creation),
        'content-md5': digests[i]!,
        'x-archive-queue-derive': i === files.length - 1 ? '1' : '0',
      };
      const receipt = fingerprint(headers);
      if (sent[name] !== receipt) {
        await upload({ url: `${base}/${place}/${name}`, file, headers, keys }, delivery);
        sent[name] = receipt;
        await memo.set({ place, sent });
      }
      onProgress?.((done += file.size), total);
    }
    return `${SITE}/details/${place}`;
  },
};
