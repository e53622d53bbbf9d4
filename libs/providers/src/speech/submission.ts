import { openAsBlob } from 'node:fs';
import { extname } from 'node:path';
import { ProviderError, quoted } from '../provider-error.js';
import { NO_CREDIT } from '../remote/answered-error.js';
import type { Connection } from '../remote/connection.js';

/** Read from disk as it is sent. The recording's own name stays here. */
export async function audioFile(path: string): Promise<File> {
  return new File([await openAsBlob(path)], `audio${extname(path)}`);
}

/** A remote job that has ended without a transcript. Always `rejected`, as only a new job can help, even after a top-up. */
export function failedJob({ name, key }: Connection, said: string): ProviderError {
  return NO_CREDIT.test(said)
    ? new ProviderError(
        'rejected',
        `${name} says that the account has no credit left; add some, then resume.`,
      )
    : new ProviderError('rejected', `${name} could not transcribe the recording${quoted(said, [key])}.`);
}
