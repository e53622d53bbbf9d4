/** What the user gave cannot be used. The message is one sentence with the cause and the next step. */
export class BadInput extends Error {
  override readonly name = 'BadInput';
}

/** Work that cannot succeed as it stands, so that trying it again would only waste time. */
export class Hopeless extends Error {
  override readonly name = 'Hopeless';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or driver error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}
