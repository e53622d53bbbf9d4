import type { Settings } from '#contracts';
import { createReadStream } from 'node:fs';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { isTrusted, sameOrigin } from '../../origins.js';
import { faultOfStatus, ProviderError, quoted, retryAfterMs } from '../../provider-error.js';
import { transportError } from '../../remote/transport-error.js';
import type { Delivery, ReleaseFile } from '../port.js';

const SILENCE_MS = 600_000;
const MOST_REDIRECTS = 3;

export interface Upload {
  url: string;
  file: ReleaseFile;
  headers: Record<string, string>;
  keys: readonly [access: string, secret: string];
}

/** Not through fetch, which keeps a whole body in memory whenever the reply may be a redirect. */
async function put(url: string, { file, headers, keys }: Upload, signal?: AbortSignal) {
  const request = (url.startsWith('https:') ? httpsRequest : httpRequest)(url, {
    method: 'PUT',
    headers: { ...headers, authorization: `LOW ${keys.join(':')}`, 'content-length': file.size },
    timeout: SILENCE_MS,
    signal,
  });
  const content = createReadStream(file.path).on('error', (error) => request.destroy(error));
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on('response', resolve).on('error', reject);
      request.on('timeout', () =>
        request.destroy(Object.assign(new Error('No reply'), { code: 'HEADERS_TIMEOUT' })),
      );
      content.pipe(request);
    });
    return { status: response.statusCode ?? 0, headers: response.headers, body: await text(response) };
  } catch (error) {
    signal?.throwIfAborted();
    throw transportError(url, error);
  } finally {
    content.destroy();
    request.destroy();
  }
}

function failureOf(
  { status, headers, body }: Awaited<ReturnType<typeof put>>,
  { keys }: Upload,
): ProviderError {
  const element = (name: string) => new RegExp(`<${name}>([^<]*)`).exec(body)?.[1];
  const code = element('Code') ?? '';
  const answered = `Archive.org answered ${status}${quoted(element('Message'), keys)}`;
  if (/appears to be spam/i.test(body)) {
    return new ProviderError(
      'rejected',
      'Archive.org took the upload for spam; write to info@archive.org before you try again.',
    );
  }
  if (status === 401 || /AccessKey|Signature/.test(code)) {
    return new ProviderError(
      'key',
      'Archive.org did not accept the keys; copy IA_ACCESS_KEY_ID and IA_SECRET_ACCESS_KEY again from https://archive.org/account/s3.php.',
    );
  }
  if (status === 403)
    return new ProviderError(
      'rejected',
      `${answered}; check that the account may write to this item and collection.`,
    );
  const fault = code === 'SlowDown' ? 'busy' : code === 'BadDigest' ? 'passing' : faultOfStatus(status);
  return new ProviderError(
    fault,
    `${answered}.`,
    retryAfterMs(new Headers({ 'retry-after': headers['retry-after'] ?? '' })),
  );
}

/** The keys follow a redirect only to Archive.org's own hosts, over TLS, or to a trusted origin. */
function redirected(from: string, location: string, settings: Settings): string {
  const url = new URL(location, from);
  if (sameOrigin(url.href, from) || isTrusted(url.href, settings)) return url.href;
  if (url.hostname.endsWith('.archive.org')) return `https://${url.hostname}${url.pathname}${url.search}`;
  throw new ProviderError(
    'rejected',
    `Archive.org redirected the upload to ${url.origin}, which may not be sent credentials; add it to DRAGOMAN_TRUSTED_ORIGINS if you trust it.`,
  );
}

export async function upload(what: Upload, { settings, signal }: Delivery): Promise<void> {
  for (let url = what.url, redirects = 0; ; redirects++) {
    const reply = await put(url, what, signal);
    if (reply.status >= 200 && reply.status < 300) return;
    const { location } = reply.headers;
    if (reply.status !== 307 || !location || redirects === MOST_REDIRECTS) throw failureOf(reply, what);
    url = redirected(url, location, settings);
  }
}
