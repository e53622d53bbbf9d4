import type { Transcript } from '#contracts';
import { ProviderError } from '../provider-error.js';
import type { Connection } from '../remote/connection.js';

export interface SpeechRequest {
  /** Detected when absent. */
  language?: string;
  /** The most important first: each engine takes as many as it has room for. */
  keyTerms?: readonly string[];
  signal: AbortSignal;
}

/** The raw reply, which is JSON, or the id of a remote job to poll. Either is to be stored before it is used. */
export type Submission = { reply: unknown } | { jobId: string };

/** A remote job that ended through the service's own fault. Polling cannot revive it, but a new one may succeed. */
export class LostJob extends ProviderError {
  constructor(message: string) {
    super('passing', message);
  }
}

export interface SpeechAdapter {
  submit(connection: Connection, audioPath: string, request: SpeechRequest): Promise<Submission>;
  /** For services that answer with a job id. Undefined means not yet. */
  poll?(connection: Connection, jobId: string, signal: AbortSignal): Promise<{ reply: unknown } | undefined>;
  /** Pure. Throws if the reply has another shape. */
  normalise(reply: unknown): Transcript;
}
