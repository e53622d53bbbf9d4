import type { Settings } from '#contracts';
import { mayHoldKey } from '../../origins.js';
import { faultOfStatus, ProviderError, quoted, retryAfterMs } from '../../provider-error.js';
import type { Delivery } from '../port.js';
import { serviceUrl } from '../settings.js';
import { credentialsPath, readCredentials, RENEW, requestGrant } from './credentials.js';
import { exchange, type Reply } from './http.js';

const OFFICIAL = 'https://www.googleapis.com';
/** An access token is renewed this long before it lapses. */
const MARGIN_MS = 300_000;

interface Failure {
  error?: { message?: string; errors?: { reason?: string }[] };
}

export interface Call {
  json?: object;
  body?: Blob | Uint8Array;
  headers?: Record<string, string>;
  /** Statuses and reasons that the caller deals with itself. */
  expected?: (number | string)[];
}

export function baseUrl(settings: Settings): string {
  return serviceUrl(settings, 'DRAGOMAN_YOUTUBE_BASE_URL', OFFICIAL);
}

export function unreadable(): ProviderError {
  return new ProviderError('passing', 'YouTube gave no readable reply.');
}

/** The Data API as one signed-in channel. */
export class YouTubeApi {
  private token: { value: string; renewAt: number; hasWorked: boolean } | undefined;

  constructor(private readonly delivery: Delivery) {}

  /** `address` is a path with its query, or an upload's whole URL. */
  async call<Body>(
    method: string,
    address: string,
    { json, body, headers, expected = [] }: Call = {},
  ): Promise<Reply<Body>> {
    const { settings, signal } = this.delivery;
    const url = address.startsWith('/') ? baseUrl(settings) + address : address;
    if (!mayHoldKey(url, OFFICIAL, settings)) {
      throw new ProviderError(
        'rejected',
        'YouTube named an upload address that may not be sent credentials; check DRAGOMAN_YOUTUBE_BASE_URL.',
      );
    }
    const token = await this.accessToken();
    const init = {
      method,
      headers: {
        authorization: `Bearer ${token.value}`,
        ...(json && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: json ? JSON.stringify(json) : body,
    };
    const reply = await exchange<Body & Failure>(url, init, signal);
    const reason = reply.body?.error?.errors?.[0]?.reason ?? '';
    if (!reply.ok && !expected.includes(reply.status) && !expected.includes(reason))
      throw this.failureOf(reply, reason);
    token.hasWorked = true;
    return reply;
  }

  async list<Item>(resource: string, query: Record<string, string>): Promise<Item[]> {
    const { body } = await this.call<{ items?: Item[] }>(
      'GET',
      `/youtube/v3/${resource}?${new URLSearchParams(query).toString()}`,
      // A channel with no videos has no list of uploads.
      { expected: ['playlistNotFound'] },
    );
    if (!body) throw unreadable();
    return body.items ?? [];
  }

  private async accessToken() {
    if (this.token && Date.now() < this.token.renewAt) return this.token;
    const { settings, signal } = this.delivery;
    const credentials = readCredentials(credentialsPath(settings));
    if (!credentials) throw new ProviderError('key', `Nobody is signed in to YouTube; ${RENEW}.`);
    const grant = await requestGrant({ ...credentials, grant_type: 'refresh_token' }, settings, signal);
    const renewAt = Date.now() + (grant.expires_in ?? 0) * 1000 - MARGIN_MS;
    return (this.token = { value: grant.access_token, renewAt, hasWorked: false });
  }

  private failureOf({ status, headers, body }: Reply<Failure>, reason: string): ProviderError {
    const answered = `YouTube answered ${status}${quoted(body?.error?.message ?? reason, [this.token?.value])}`;
    // The quota of uploads answers as a rate limit, and only its words say that it lasts a day.
    const isDaily = status === 429 && /per day/i.test(body?.error?.message ?? '');
    if (isDaily || /^(?:quota|dailyLimit|uploadLimit)Exceeded$/.test(reason)) {
      return new ProviderError(
        'credit',
        "The day's YouTube quota is spent; resume after midnight Pacific time.",
      );
    }
    if (/rateLimitExceeded/i.test(reason))
      return new ProviderError('busy', `${answered}.`, retryAfterMs(headers));
    if (reason === 'youtubeSignupRequired')
      return new ProviderError('key', `This Google account has no YouTube channel; make one, then ${RENEW}.`);
    if (status === 401 && this.token?.hasWorked)
      return new ProviderError('passing', 'The access token for YouTube lapsed early.', 0);
    if (status === 401 || reason === 'insufficientPermissions')
      return new ProviderError('key', `${answered}; ${RENEW}.`);
    return new ProviderError(
      status === 403 ? 'rejected' : faultOfStatus(status),
      `${answered}.`,
      retryAfterMs(headers),
    );
  }
}
