import { createHash } from 'node:crypto';
import { startScripted } from './archive-and-youtube.js';

const [ACCESS, SECRET] = ['archive-access', 'archive-secret'];

const failure = (status, code, message) => ({
  status,
  headers: { 'content-type': 'application/xml' },
  body: `<?xml version='1.0' encoding='UTF-8'?><Error><Code>${code}</Code><Message>${message}</Message></Error>`,
});

/** Replies for `answer`. */
export const ARCHIVE_ERRORS = {
  slowDown: failure(503, 'SlowDown', 'Please reduce your request rate.'),
  spam: failure(503, 'SlowDown', 'Your upload appears to be spam.'),
  taken: failure(403, 'AccessDenied', 'Access Denied'),
};

const isLetIn = ({ authorization }) => authorization === `LOW ${ACCESS}:${SECRET}`;
const checkKeys = ({ headers }) => ({
  body: isLetIn(headers) ? { authorized: true, username: 'reader@example.org' } : { authorized: false },
});

function metadataOf(headers) {
  const fields = Object.entries(headers).flatMap(([header, value]) => {
    const name = /^x-archive-meta\d*-(.+)/.exec(header)?.[1].replaceAll('--', '_');
    const encoded = /^uri\((.*)\)$/.exec(value)?.[1];
    return name ? [[name, encoded === undefined ? value : decodeURIComponent(encoded)]] : [];
  });
  return { mediatype: 'data', ...Object.fromEntries(fields) };
}

/**
 * Archive.org's S3-like API. Every upload is first redirected with 307, to `redirectTo` if that is set.
 *
 * - `items`: by identifier, `{metadata, files: Map(name → bytes), derives}`
 * - `everPublic`: `{identifier, file, metadata}` for each upload, as all of them are public
 */
export async function startArchive() {
  const state = { items: new Map(), everPublic: [], redirectTo: undefined };

  function put({ url, headers, body }) {
    if (!isLetIn(headers)) {
      return failure(
        403,
        'InvalidAccessKeyId',
        'The AWS Access Key Id you provided does not exist in our records.',
      );
    }
    if (!headers['content-length']) return { status: 411 };
    if (!url.searchParams.has('node')) {
      return {
        status: 307,
        headers: { location: `${state.redirectTo ?? url.origin}${url.pathname}?node=1` },
      };
    }
    const [identifier, file] = url.pathname.slice(1).split('/').map(decodeURIComponent);
    if (!/^[A-Za-z\d][\w.-]{2,99}$/.test(identifier))
      return failure(400, 'InvalidBucketName', 'The bucket is not valid.');
    const digest = headers['content-md5'];
    if (digest && digest !== createHash('md5').update(body).digest('hex')) {
      return failure(400, 'BadDigest', 'The Content-MD5 you specified did not match what we received.');
    }
    if (!state.items.has(identifier)) {
      if (headers['x-archive-auto-make-bucket'] !== '1')
        return failure(404, 'NoSuchBucket', 'The bucket does not exist.');
      state.items.set(identifier, { metadata: metadataOf(headers), files: new Map(), derives: 0 });
    }
    const item = state.items.get(identifier);
    if (headers['x-archive-ignore-preexisting-bucket'] === '1') {
      item.metadata = { ...metadataOf(headers), mediatype: item.metadata.mediatype };
    }
    item.files.set(file, body);
    if (headers['x-archive-queue-derive'] !== '0') item.derives++;
    state.everPublic.push({ identifier, file, metadata: item.metadata });
    return {};
  }

  const server = await startScripted((request) =>
    request.method === 'PUT'
      ? put(request)
      : request.line === 'GET /?check_auth=1'
        ? checkKeys(request)
        : { status: 405 },
  );
  const settings = {
    IA_ACCESS_KEY_ID: ACCESS,
    IA_SECRET_ACCESS_KEY: SECRET,
    DRAGOMAN_ARCHIVE_BASE_URL: server.url,
    DRAGOMAN_TRUSTED_ORIGINS: server.url,
  };
  return Object.assign(state, server, { settings });
}
