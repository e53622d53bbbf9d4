import { BadInput, type Settings } from '#contracts';
import { readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { writeAtomically } from '../../files.js';
import { faultOfStatus, ProviderError, quoted, retryAfterMs } from '../../provider-error.js';
import { optional } from '../../remote/keys.js';
import { serviceUrl } from '../settings.js';
import { exchange } from './http.js';

export const RENEW = 'run `dragoman sign-in youtube`';

/** Google's own `authorized_user` file. */
const credentialsFile = z.object({
  client_id: z.string().min(1),
  client_secret: z.string().min(1),
  refresh_token: z.string().min(1),
});
export type Credentials = z.infer<typeof credentialsFile>;

interface Grant {
  access_token: string;
  expires_in?: number;
  refresh_token?: string;
  scope?: string;
}

export function credentialsPath(settings: Settings): string {
  const home = optional(settings, 'DRAGOMAN_HOME');
  const path = optional(settings, 'DRAGOMAN_YOUTUBE_CREDENTIALS') ?? (home && join(home, 'youtube.json'));
  if (!path)
    throw new BadInput(
      'YouTube is not set up; set DRAGOMAN_YOUTUBE_CREDENTIALS to the file that holds the sign-in.',
    );
  return path;
}

/** Undefined if the file is missing or holds something else. */
export function readCredentials(path: string): Credentials | undefined {
  try {
    return credentialsFile.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch {
    return undefined;
  }
}

/** The only code that changes the file, and it takes nothing but whole credentials. */
export async function writeCredentials(path: string, credentials: Credentials): Promise<void> {
  const content = { type: 'authorized_user', ...credentialsFile.parse(credentials) };
  await mkdir(dirname(path), { recursive: true });
  await writeAtomically(path, (partial) =>
    writeFile(partial, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 }),
  );
}

export function tokenUrl(settings: Settings): string {
  return serviceUrl(settings, 'DRAGOMAN_YOUTUBE_TOKEN_URL', 'https://oauth2.googleapis.com/token');
}

export async function requestGrant(
  form: Record<string, string>,
  settings: Settings,
  signal?: AbortSignal,
): Promise<Grant> {
  const init = { method: 'POST', body: new URLSearchParams(form) };
  const { ok, status, headers, body } = await exchange<Partial<Grant> & { error?: unknown }>(
    tokenUrl(settings),
    init,
    signal,
  );
  if (ok && body?.access_token) return body as Grant;
  const error = typeof body?.error === 'string' ? body.error : '';
  if (error === 'invalid_grant')
    throw new ProviderError('key', `The YouTube sign-in has expired or was revoked; ${RENEW}.`);
  if (status === 400 || status === 401) {
    const said = quoted(error, [form.client_secret, form.refresh_token]);
    throw new ProviderError(
      'key',
      `Google did not accept the OAuth client${said}; check YOUTUBE_CLIENT_ID and YOUTUBE_CLIENT_SECRET, then ${RENEW}.`,
    );
  }
  throw new ProviderError(
    ok ? 'passing' : faultOfStatus(status),
    `Google answered ${status} with no access token.`,
    retryAfterMs(headers),
  );
}
