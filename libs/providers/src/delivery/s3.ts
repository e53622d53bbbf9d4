import { BadInput, codeOf, messageOf, type Settings } from '#contracts';
import mime from 'mime';
import type { Client } from 'minio';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { unescape } from 'node:querystring';
import { isTrusted } from '../origins.js';
import { faultOfStatus, ProviderError, quoted } from '../provider-error.js';
import { s3Transport } from '../remote/s3-transport.js';
import { transportError } from '../remote/transport-error.js';
import {
  claimPlace,
  fileAddress,
  MANIFEST,
  manifestOf,
  namedFiles,
  publicName,
  verifyFiles,
} from './files.js';
import type { ReleaseFile, ReleaseTarget } from './port.js';
import { isWebUrl, optional } from '../remote/keys.js';
import { required, untrusted, webUrl } from './settings.js';

const ADDRESS = 'DRAGOMAN_RELEASE_S3_URL';
const AMAZON = /^https:\/\/s3([.-][\w-]+)*\.amazonaws\.com$/;
const PART_BYTES = 16 * 2 ** 20;

function keysOf(url: URL, settings: Settings) {
  if (url.username && url.password)
    return { accessKey: unescape(url.username), secretKey: unescape(url.password) };
  const [accessKey, secretKey] = required(settings, 'The release bucket', [
    'AWS_ACCESS_KEY_ID',
    'AWS_SECRET_ACCESS_KEY',
  ]);
  if (!AMAZON.test(url.origin) && !isTrusted(url.origin, settings)) throw untrusted(ADDRESS, url.origin);
  return { accessKey, secretKey, sessionToken: optional(settings, 'AWS_SESSION_TOKEN') };
}

export function bucketOf(settings: Settings) {
  const [address] = required(settings, 'The release bucket', [ADDRESS]);
  const url = isWebUrl(address) ? new URL(address) : undefined;
  const [name, ...prefix] = url?.pathname.split('/').filter(Boolean) ?? [];
  if (!url || !name)
    throw new BadInput(`${ADDRESS} must look like https://ACCESS:SECRET@host/bucket/prefix.`);
  const servedAt =
    webUrl(settings, 'DRAGOMAN_RELEASE_S3_PUBLIC_URL') ?? [url.origin, name, ...prefix].join('/');
  const region = url.searchParams.get('region') ?? optional(settings, 'AWS_REGION');
  return {
    url,
    name,
    region,
    prefix: prefix.map((part) => unescape(part)),
    keys: keysOf(url, settings),
    servedAt,
  };
}

type Bucket = ReturnType<typeof bucketOf>;

function failureOf({ url, name, keys }: Bucket, error: unknown): ProviderError {
  const code = codeOf(error) ?? '';
  // With its retries off, the client reports these statuses only in words.
  const status = Number(/Retryable HTTP status: (\d+)/.exec(messageOf(error))?.[1]);
  if (status)
    return new ProviderError(
      status === 503 ? 'busy' : faultOfStatus(status),
      `${url.origin} answered ${status}.`,
    );
  // Amazon answers these with 400, and asks for another try.
  if (/^(?:RequestTimeout|IncompleteBody|BadDigest)$/.test(code))
    return new ProviderError('passing', `${url.origin} broke off the upload (${code}).`);
  if (/AccessDenied|AccessKey|Signature|Token/.test(code)) {
    return new ProviderError(
      'key',
      `${url.origin} did not accept the keys (${code}); check them, and that they may write to ${name}.`,
    );
  }
  if (!/^(?:S3|Invalid\w+)Error$/.test((error as Error).name)) return transportError(url.origin, error);
  const said = quoted(messageOf(error), Object.values(keys));
  return new ProviderError(
    'rejected',
    `${url.origin} refused the upload to ${name}${said}; check ${ADDRESS}.`,
  );
}

export async function clientOf({ url, keys, region }: Bucket, transportAgent?: HttpAgent): Promise<Client> {
  const minio = await import('minio');
  return new minio.Client({
    endPoint: url.hostname,
    ...(url.port && { port: Number(url.port) }),
    ...keys,
    useSSL: url.protocol === 'https:',
    transport: s3Transport,
    transportAgent,
    region,
    partSize: PART_BYTES,
    retryOptions: { disableRetry: true },
  });
}

async function putOnce(
  client: Client,
  bucket: string,
  key: string,
  file: ReleaseFile,
  signal?: AbortSignal,
): Promise<void> {
  // Keys that may only write cannot look, and then the file is simply sent.
  const stored = await client.statObject(bucket, key).catch(() => undefined);
  signal?.throwIfAborted();
  if (stored?.metaData.sha256 === file.sha256) return;
  const type = mime.getType(key) ?? 'application/octet-stream';
  await client.fPutObject(bucket, key, file.path, { sha256: file.sha256, 'content-type': type });
}

export const s3: ReleaseTarget = {
  id: 's3',
  name: 'S3 bucket',

  check(settings, release) {
    bucketOf(settings);
    if (release) namedFiles(release.files);
  },

  address: async (release, delivery, file) =>
    fileAddress(bucketOf(delivery.settings).servedAt, release, delivery, file),

  async goPublic(release, delivery) {
    const { settings, signal } = delivery;
    const bucket = bucketOf(settings);
    const { url, name, prefix, servedAt } = bucket;
    await verifyFiles(namedFiles(release.files), signal);
    const folder = [...prefix, await claimPlace(release, delivery)].join('/');
    // The client takes no signal, so its sockets are closed instead.
    const transportAgent = new (url.protocol === 'https:' ? HttpsAgent : HttpAgent)();
    const stop = () => transportAgent.destroy();
    signal?.addEventListener('abort', stop);
    try {
      const client = await clientOf(bucket, transportAgent);
      for (const file of release.files) {
        signal?.throwIfAborted();
        await putOnce(client, name, `${folder}/${publicName(file)}`, file, signal);
      }
      await client.putObject(name, `${folder}/${MANIFEST}`, Buffer.from(manifestOf(release)), undefined, {
        'Content-Type': 'application/json',
      });
    } catch (error) {
      signal?.throwIfAborted();
      throw failureOf(bucket, error);
    } finally {
      signal?.removeEventListener('abort', stop);
    }
    return fileAddress(servedAt, release, delivery);
  },
};
