import type { NamedFile } from '#client';
import type { Artifact, JobRequest, JobView } from '#contracts';

export { ApiError, Client, ProjectClient, ReviewClient, Unreachable } from '#client';
export type { Address, Call, NamedFile, SubmitOptions } from '#client';
export type {
  ApprovedPage,
  Artifact,
  CheckedEdit,
  Decision,
  Engine,
  Finding,
  JobPage,
  JobStatus,
  JobView,
  Key,
  KeyRole,
  PreviewView,
  Profile,
  ReviewPage,
  ReviewUnit,
  Term,
} from '#contracts';
export { BadInput } from '#contracts/errors';

/** The flags of `dragoman translate`, in camel case, and a few that only a program has. */
export interface TranslateOptions extends Partial<Omit<JobRequest, 'to'>> {
  to: string | string[];
  /** A path, or a file in memory. */
  glossary?: string | NamedFile;
  /** Laid over the environment, as in `{ DRAGOMAN_HOME: 'data', OPENAI_API_KEY: key }`. */
  settings?: Record<string, string>;
  onProgress?: (job: JobView) => void;
  /** Pauses the job. The same call again resumes it. */
  signal?: AbortSignal;
}

export interface Output extends Artifact {
  bytes: Uint8Array;
}

export interface Translation extends JobView {
  /** One for each language that is published. */
  outputs: Output[];
}

export type Translate = (file: string | NamedFile, options: TranslateOptions) => Promise<Translation>;
