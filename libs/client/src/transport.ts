import { BadInput } from '#contracts/errors';
import type { CheckedEdit, Problem } from '#contracts';

/** The gateway answered with a problem document. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly status: number,
    detail: string,
    /** For a save that was refused as stale: the other reviewer's edit. */
    readonly edit?: CheckedEdit,
  ) {
    super(detail);
  }
}

/** The gateway did not answer, or went away in the middle of an answer. */
export class Unreachable extends BadInput {}

export interface Address {
  url: string;
  /** From "dragoman keys create". A browser that has signed in needs none. */
  key?: string | undefined;
  headers?: Record<string, string>;
}

export interface Call {
  method?: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** A form is sent as it is, anything else as JSON. */
  body?: object | undefined;
  headers?: Record<string, string>;
  signal?: AbortSignal | undefined;
}

export function unreachable(url: string, cause?: unknown): Unreachable {
  return new Unreachable(
    `Could not reach Dragoman at ${url}; check that it is running and that the address is right.`,
    { cause },
  );
}

export function urlOf(base: string, path: string): URL {
  return new URL(path, base.endsWith('/') ? base : `${base}/`);
}

export async function send({ url, key, headers }: Address, path: string, call: Call = {}): Promise<Response> {
  const target = urlOf(url, path);
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value !== undefined) target.searchParams.set(name, String(value));
  }
  const asJson = call.body !== undefined && !(call.body instanceof FormData);
  const response = await fetch(target, {
    method: call.method ?? (call.body ? 'POST' : 'GET'),
    headers: {
      ...(key && { authorization: `Bearer ${key}` }),
      ...headers,
      ...call.headers,
      ...(asJson && { 'content-type': 'application/json' }),
    },
    body: asJson ? JSON.stringify(call.body) : (call.body as FormData | undefined),
    signal: call.signal,
    // To follow a redirect, fetch would keep a copy of the whole upload in memory.
    redirect: 'error',
  }).catch((error: unknown) =>
    Promise.reject(call.signal?.aborted ? (error as Error) : unreachable(url, error)),
  );
  if (response.ok) return response;
  const problem = (await response.json().catch(() => undefined)) as
    Partial<Problem & { edit: CheckedEdit }> | undefined;
  throw new ApiError(
    response.status,
    problem?.detail ?? `${url} answered ${response.status}; check that it is Dragoman's address.`,
    problem?.edit,
  );
}

export async function sendForJson<T>(address: Address, path: string, call?: Call): Promise<T> {
  const response = await send(address, path, call);
  return response
    .json()
    .catch((error: unknown) => Promise.reject(unreachable(address.url, error))) as Promise<T>;
}

/** A path with each value encoded. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
