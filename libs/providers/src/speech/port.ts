import type { Transcript } from '#contracts';

export interface SpeechRequest {
  /** Detected when absent. */
  language?: string;
  /** The most important first: each engine takes as many as it has room for. */
  keyTerms?: readonly string[];
  signal: AbortSignal;
}

/** The raw reply, which is JSON, or the id of a remote job to poll. Either is to be stored before it is used. */
export type Submission = { reply: unknown } | { jobId: string };

/** What an adapter needs from the settings. */
export interface Connection {
  name: string;
  /** A base URL, or for a local engine the program. */
  address: string;
  key: string | undefined;
  /** What to tell the user if the service turns the call away. */
  keyAdvice: string;
  model: string;
}

export interface SpeechAdapter {
  submit(connection: Connection, audioPath: string, request: SpeechRequest): Promise<Submission>;
  /** For services that answer with a job id. Undefined means not yet. */
  poll?(connection: Connection, jobId: string, signal: AbortSignal): Promise<{ reply: unknown } | undefined>;
  /** Pure. Throws if the reply has another shape. */
  normalise(reply: unknown): Transcript;
}
