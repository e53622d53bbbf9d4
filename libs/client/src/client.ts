import type { Artifact, JobPage, JobRequestInput, JobStatus, JobView, Validation } from '#contracts';
import type { Evaluation, GlossaryReport, ImportResult, Replay } from '#contracts';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { formOf, type NamedFile } from './form.js';
import { ProjectClient } from './project-client.js';
import { ApiError, path, send, sendForJson, unreachable, type Address, type Call } from './transport.js';

export interface SubmitOptions {
  resume?: boolean;
  glossary?: NamedFile | undefined;
  /** A profile as JSON. A stored one is named in the request instead. */
  profile?: NamedFile | undefined;
}

/** The gateway's API. */
export class Client {
  constructor(readonly address: Address) {}

  /** With `resume`, the same file and settings continue the job that they started before. */
  submit(
    file: NamedFile,
    request: JobRequestInput,
    { resume = false, ...files }: SubmitOptions = {},
  ): Promise<JobView> {
    return this.json('v1/jobs', { query: { resume }, body: formOf(request, { file, ...files }) });
  }

  jobs(
    query: { project?: string; status?: JobStatus; after?: string; limit?: number } = {},
  ): Promise<JobPage> {
    return this.json('v1/jobs', { query });
  }

  job(id: string): Promise<JobView> {
    return this.json(path`v1/jobs/${id}`);
  }

  act(id: string, action: 'pause' | 'cancel' | 'repair' | 'attend' | 'replay'): Promise<JobView> {
    return this.json(path`v1/jobs/${id}/${action}`, { body: {} });
  }

  resume(id: string, body: { maxCost?: number | string } = {}): Promise<JobView> {
    return this.json(path`v1/jobs/${id}/resume`, { body });
  }

  /** Shows each state of a job until it stops running, and returns the last. */
  async watch(id: string, show?: (job: JobView) => void, signal?: AbortSignal): Promise<JobView> {
    const response = await send(this.address, path`v1/jobs/${id}/events`, { signal });
    const events = response
      .body!.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
    for (;;) {
      const event = await events.read().then(
        ({ value }) => value,
        () => undefined,
      );
      signal?.throwIfAborted();
      if (!event) throw unreachable(this.address.url);
      const job = JSON.parse(event.data) as JobView;
      show?.(job);
      if (job.status !== 'running') return job;
    }
  }

  download(id: string, { language, name }: Pick<Artifact, 'language' | 'name'>): Promise<Response> {
    return send(this.address, path`v1/jobs/${id}/files/${language}/${name}`);
  }

  validate(id: string): Promise<Validation> {
    return this.json(path`v1/jobs/${id}/validation`);
  }

  /** Of a replay that has ended. */
  differences(id: string): Promise<Replay> {
    return this.json(path`v1/jobs/${id}/differences`);
  }

  evaluate(id: string, reference: NamedFile, to?: string): Promise<Evaluation> {
    return this.json(path`v1/jobs/${id}/evaluation`, { body: formOf({ to }, { file: reference }) });
  }

  glossaryReport(id: string): Promise<GlossaryReport> {
    return this.json(path`v1/jobs/${id}/glossary`);
  }

  export(id: string, query: { format?: string | undefined; to?: string | undefined }): Promise<Response> {
    return send(this.address, path`v1/jobs/${id}/export`, { query });
  }

  import(id: string, xliff: NamedFile, to?: string): Promise<ImportResult> {
    return this.json(path`v1/jobs/${id}/import`, { body: formOf({ to }, { file: xliff }) });
  }

  /** Makes a new edition with people's edits. */
  publish(id: string, to?: string): Promise<JobView> {
    return this.json(path`v1/jobs/${id}/publish`, { body: { to } });
  }

  project(name = 'default'): ProjectClient {
    return new ProjectClient(this.address, name);
  }

  /** Whether a file with this SHA-256 is an output of some job. */
  isOutput(sha256: string): Promise<boolean> {
    return this.json(path`v1/outputs/${sha256}`).then(
      () => true,
      (error: Error) => (error instanceof ApiError && error.status === 404 ? false : Promise.reject(error)),
    );
  }

  ready(): Promise<{ mode: string }> {
    return this.json('readyz');
  }

  private json<T>(route: string, call?: Call): Promise<T> {
    return sendForJson(this.address, route, call);
  }
}
