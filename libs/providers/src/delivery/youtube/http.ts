import { transportError } from '../../remote/transport-error.js';

export interface Reply<Body> {
  ok: boolean;
  status: number;
  headers: Headers;
  /** Undefined if it is not JSON. */
  body: Body | undefined;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Follows no redirect: credentials would go with it, and to an upload 308 means "go on". */
export async function exchange<Body>(
  url: string,
  init: RequestInit,
  signal?: AbortSignal,
): Promise<Reply<Body>> {
  try {
    const response = await fetch(url, { ...init, redirect: 'manual', signal });
    const { ok, status, headers } = response;
    return { ok, status, headers, body: parse(await response.text()) as Body | undefined };
  } catch (error) {
    signal?.throwIfAborted();
    throw transportError(url, error);
  }
}
