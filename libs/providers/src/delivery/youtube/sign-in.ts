import { BadInput, type Settings } from '#contracts';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { quoted } from '../../provider-error.js';
import { required, serviceUrl } from '../settings.js';
import {
  credentialsPath,
  readCredentials,
  RENEW,
  requestGrant,
  tokenUrl,
  writeCredentials,
} from './credentials.js';

/** The one scope that covers uploads, captions and deletion. */
const SCOPE = 'https://www.googleapis.com/auth/youtube.force-ssl';
const PATIENCE_MS = 600_000;

export interface SignIn {
  settings: Settings;
  /** By default, where the target reads the credentials. */
  path?: string;
  /** Shows or opens Google's consent page. */
  open: (url: string) => unknown;
  signal?: AbortSignal;
}

/** Google's answer. Whatever else reaches the port, such as a request for an icon, is turned away. */
function redirectTo(server: Server, state: string, signal?: AbortSignal): Promise<URLSearchParams> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new BadInput(`Nobody finished the sign-in in time; ${RENEW} again.`)),
      PATIENCE_MS,
    );
    signal?.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
    server.on('close', () => clearTimeout(timer));
    server.on('request', ({ url = '' }, response) => {
      const answer = new URLSearchParams(url.slice(url.indexOf('?') + 1));
      if (answer.get('state') !== state) return void response.writeHead(400).end();
      response.on('close', () => resolve(answer));
      response
        .writeHead(200, { 'content-type': 'text/plain' })
        .end('You can close this page and go back to Dragoman.');
    });
  });
}

/** Renewing needs no settings, as the old file names the OAuth client. */
function clientOf(settings: Settings, path: string) {
  const old = readCredentials(path);
  const known = { YOUTUBE_CLIENT_ID: old?.client_id, YOUTUBE_CLIENT_SECRET: old?.client_secret };
  const source = settings.YOUTUBE_CLIENT_ID ? settings : known;
  const [client_id, client_secret] = required(source, 'The OAuth client for YouTube', [
    'YOUTUBE_CLIENT_ID',
    'YOUTUBE_CLIENT_SECRET',
  ]);
  return { client_id, client_secret };
}

/** OAuth for an installed app. Resolves to the path of the credentials, which only a whole sign-in replaces. */
export async function signIn({
  settings,
  path = credentialsPath(settings),
  open,
  signal,
}: SignIn): Promise<string> {
  const client = clientOf(settings, path);
  const consent = serviceUrl(
    settings,
    'DRAGOMAN_YOUTUBE_AUTH_URL',
    'https://accounts.google.com/o/oauth2/v2/auth',
  );
  tokenUrl(settings);
  const [state, verifier] = [randomBytes(16).toString('base64url'), randomBytes(48).toString('base64url')];
  const server = createServer().listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    signal?.throwIfAborted();
    const redirect_uri = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const query = new URLSearchParams({
      client_id: client.client_id,
      redirect_uri,
      response_type: 'code',
      scope: SCOPE,
      state,
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
      code_challenge_method: 'S256',
      // Without these two, an account that has consented before gets no refresh token.
      access_type: 'offline',
      prompt: 'consent',
    });
    const redirect = redirectTo(server, state, signal);
    // A program that opens a browser may not end until the browser does.
    const opened = Promise.resolve(`${consent}?${query.toString()}`).then(open);
    const answer = await Promise.race([redirect, opened.then(() => redirect)]);
    const code = answer.get('code');
    if (!code)
      throw new BadInput(
        `Google did not grant access${quoted(answer.get('error') ?? '', [])}; ${RENEW} again and allow it.`,
      );
    const form = { ...client, grant_type: 'authorization_code', code, code_verifier: verifier, redirect_uri };
    const { refresh_token, scope = SCOPE } = await requestGrant(form, settings, signal);
    if (!refresh_token || !scope.split(' ').includes(SCOPE)) {
      throw new BadInput(
        `Google did not grant lasting access to YouTube; ${RENEW} again and allow all that it asks.`,
      );
    }
    await writeCredentials(path, { ...client, refresh_token });
    return path;
  } finally {
    server.close().closeAllConnections();
  }
}
