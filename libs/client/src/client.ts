import type { Artifact, JobPage, JobRequestInput, JobStatus, JobView, Validation } from '#contracts';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { ApiError, path, send, unreachable, type Address, type Call } from './transport.js';

export interface NamedFile {
  name: string;
  content: Blob;
}

function formOf(fields: object, files: Record<string, NamedFile | undefined>): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields) as [string, unknown][]) {
    if (value === undefined) continue;
    form.set(
      name,
      typeof value === 'string' ? value : Array.isArray(value) ? value.join() : JSON.stringify(value),
    );
  }
  for (const [field, file] of Object.entries(files)) if (file) form.set(field, file.content, file.name);
  return form;
}

/** The gateway's API. */
export class Client {
  constructor(readonly address: Address) {}

  /** With `resume`, the same file and settings continue the job that they started before. */
  submit(file: NamedFile, request: JobRequestInput, { resume = false } = {}): Promise<JobView> {
    return this.json('v1/jobs', { query: { resume }, body: formOf(request, { file }) });
  }

  jobs(
    query: { project?: string; status?: JobStatus; after?: string; limit?: number } = {},
  ): Promise<JobPage> {
    return this.json('v1/jobs', { query });
  }

  job(id: string): Promise<JobView> {
    return this.json(path`v1/jobs/${id}`);
  }

  act(id: string, action: 'pause' | 'cancel' | 'repair' | 'attend'): Promise<JobView> {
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

  private async json<T>(route: string, call?: Call): Promise<T> {
    const response = await send(this.address, route, call);
    return response
      .json()
      .catch((error: unknown) => Promise.reject(unreachable(this.address.url, error))) as Promise<T>;
  }
}
